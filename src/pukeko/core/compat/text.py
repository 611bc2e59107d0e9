"""Numbers and labels spelled as Weka spells them."""

import math
import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal

import numpy as np

_ESCAPES = str.maketrans(
    {"\\": "\\\\", "'": "\\'", '"': '\\"', "%": "\\%", "\t": "\\t", "\n": "\\n", "\r": "\\r"}
)
_NEEDS_QUOTES = re.compile(r"""[\x00-\x20,{}\\'"%]|^\??$""")
_WIDE = Context(prec=400)  # room for every digit of the largest double


def format_number(value: float, decimals: int = 6) -> str:
    """At most `decimals` decimals, with no exponent and no trailing zeros.

    >>> format_number(0.125, 2), format_number(2.675, 2), format_number(3.0)
    ('0.13', '2.67', '3')
    """
    if not math.isfinite(value):
        return java_number(value)
    shortest = repr(float(value))
    if "e" not in shortest and len(shortest.partition(".")[2]) <= decimals:
        return shortest.removesuffix(".0")
    digits = Decimal(shortest)
    if int(digits.as_tuple().exponent) < -decimals:
        digits = Decimal(float(value)).quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP, _WIDE)
    text = f"{digits:f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def aligned(value: float, width: int, decimals: int) -> str:
    """`format_number`, padded with blanks so that the points of a column line up.

    >>> aligned(2.5, 8, 3), aligned(12, 8, 3)
    ('   2.5  ', '  12    ')
    """
    text = format_number(value, decimals)
    whole, point, fraction = text.partition(".")
    room = width - decimals - len(".") if decimals else width
    return text if len(whole) > room else f"{whole:>{room}}{point}{fraction}".ljust(width)


def fixed(value: float, decimals: int) -> str:
    """Exactly `decimals` decimals, the shortest spelling being rounded half up, as by Java."""
    digits = Decimal(repr(float(value)))
    return f"{digits.quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP, _WIDE):f}"


def java_number(value: float) -> str:
    """Full precision, as Java prints a double.

    >>> java_number(2.45), java_number(50), java_number(0.00012)
    ('2.45', '50.0', '1.2E-4')
    """
    if math.isnan(value):
        return "NaN"
    if math.isinf(value):
        return "Infinity" if value > 0 else "-Infinity"
    if value == 0 or 1e-3 <= abs(value) < 1e7:
        return repr(float(value))
    mantissa, exponent = np.format_float_scientific(float(value), trim="0").split("e")
    return f"{mantissa}E{int(exponent)}"


def label_text(label: object) -> str:
    """The text by which a label is shown and matched, so that 1, 1.0 and "1" are one label."""
    if isinstance(label, float | np.floating) and float(label).is_integer():
        return str(int(label))
    return str(label)


def escape(text: str) -> str:
    """Put a backslash before what is special inside quotes."""
    return text.translate(_ESCAPES)


def quote(text: str) -> str:
    """The text as one ARFF token."""
    return f"'{escape(text)}'" if _NEEDS_QUOTES.search(text) else text


def grid(rows: Sequence[Sequence[str]]) -> str:
    """Rows of cells in columns: the first flush left, the others flush right."""
    widths = [max(map(len, cells)) for cells in zip(*rows)]
    lines = (
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    )
    return "\n".join(line.rstrip() for line in lines)


def java_order(text: str) -> bytes:
    """A key that sorts as Java sorts strings."""
    return text.encode("utf-16-be", "surrogatepass")
