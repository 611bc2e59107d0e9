"""Finding the row that names the columns."""

import warnings
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pukeko.core.errors import DataWarning, FileError
from pukeko.io.files import at_line, excerpt
from pukeko.io.sheets.cells import OFTEN_LABELS, tidy
from pukeko.io.sheets.numbers import numbers_in

FIRST_ROWS = 60
"""So many rows are looked at, to find the header and the separator."""


class Record(NamedTuple):
    line: int
    cells: list[str]


def header_position(records: Sequence[Record]) -> int:
    """The first row that fills most of the table's width. Titles and notes fill less."""
    filled = [[j for j, cell in enumerate(cells) if cell.strip()] for _, cells in records]
    spans = sorted(places[-1] - places[0] + 1 for places in filled)
    width = spans[len(spans) * 2 // 3]
    return next((i for i, places in enumerate(filled) if 2 * len(places) > width), 0)


def take_header(records: list[Record], line: int | None, path: Path) -> Record:
    """Remove the header, and whatever stands above it, from the first records."""
    if line == 0:
        return Record(0, [f"att{j + 1}" for j in range(len(records[0].cells))])
    position = header_position(records) if line is None else 0
    header = records[position]
    if line is None:
        _check_names(header, path)
        if position:
            title = excerpt(" ".join(records[0].cells).strip())
            problem = (
                f"this is taken as the header, and what stands above it ({title}) is left out. "
                "If that is wrong, give the header's line with --header."
            )
            warnings.warn(at_line(path, header.line, problem), DataWarning, stacklevel=2)
    del records[: position + 1]
    if line is None and records and {"", *OFTEN_LABELS}.issuperset(map(tidy, records[0].cells)):
        problem = "this row has no values. If it gives the columns' units, delete it."
        warnings.warn(at_line(path, records[0].line, problem), DataWarning, stacklevel=2)
    return Record(header.line, list(map(tidy, header.cells)))


def distinct_names(header: Record, path: Path) -> list[str]:
    """A repeated name is numbered, and an empty one becomes "column N"."""
    names: list[str] = []
    taken, counts = set(header.cells), Counter[str]()
    for j, given in enumerate(header.cells):
        counts[given] += 1
        name = given
        if not given or counts[given] > 1:
            name = f"{given} ({counts[given]})" if given else f"column {j + 1}"
            while name in taken:
                name += "'"
            taken.add(name)
        if given and name != given:
            problem = f"{given!r} names several columns, so column {j + 1} is called {name!r}."
            warnings.warn(at_line(path, header.line, problem), DataWarning, stacklevel=2)
        names.append(name)
    return names


def _check_names(header: Record, path: Path) -> None:
    """Numbers as names are data, unless they count upwards, as years or wavelengths do."""
    names = [tidy(cell) for cell in header.cells if cell.strip()]
    numbers = np.fmax.reduce(list(numbers_in(names, ".,").values()))
    numbers = numbers[~np.isnan(numbers)]
    if not len(numbers) or np.array_equal(numbers, np.arange(max(len(numbers), 2))):
        return
    problem = (
        "the header has numbers in it. If it is a row of data, give --header 0; "
        f"if they are names, give --header {header.line}."
    )
    counts_up = len(numbers) > 2 and (np.diff(numbers) > 0).all()
    if 2 * len(numbers) >= len(names) and not counts_up:
        raise FileError(at_line(path, header.line, problem))
    warnings.warn(at_line(path, header.line, problem), DataWarning, stacklevel=2)
