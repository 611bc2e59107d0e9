"""Small matrices as Weka writes them in a flag: `[0 1; 5 0]`."""

import math
from typing import Any

from pukeko.core.arrays import Floats
from pukeko.core.errors import OptionError
from pukeko.io.cells import number_text
from pukeko.io.files import excerpt


def matrix_rows(text: str, what: str) -> list[list[float]]:
    """The rows, which may differ in length.

    >>> matrix_rows("[0 1; 5]", "cost")
    [[0.0, 1.0], [5.0]]
    """
    text = text.strip()
    if not (text.startswith("[") and text.endswith("]")) or "," in text or "[" in text[1:]:
        raise OptionError(
            f"{excerpt(text)} is not a {what} matrix. Put spaces between cells and ; between "
            "rows, as in [0 1; 5 0]."
        )
    rows = filter(None, (row.split() for row in text[1:-1].split(";")))
    return [[number_in(cell, what) for cell in row] for row in rows]


def matrix_text(matrix: Floats) -> str:
    return "[" + "; ".join(" ".join(map(number_text, row)) for row in matrix.tolist()) + "]"


def number_in(cell: Any, what: str) -> float:
    try:
        number = float(cell)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not math.isfinite(number):
        raise OptionError(
            f"The {what} {excerpt(str(cell))} is not a finite number. Write a number: "
            "Weka's expressions over attributes are not supported."
        )
    return number
