"""The fast way through lines that hold nothing but one value between each pair of commas."""

import math
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.io.arff.attributes import Attribute, Numeric
from pukeko.io.arff.tokens import MISSING, WHOLE_VALUE
from pukeko.io.files import require_decoded

_NAN = "+nan"  # what ? becomes for NumPy; the sign makes it no number when joined to anything


def parse_plain(lines: list[str], attributes: list[Attribute]) -> Floats | None:
    """The rows as NumPy's parser reads them, or None if they need the tokenizer or are at fault."""
    rows = [line for line in lines if line.lstrip(" \t\r\n")[:1] not in ("", "%")]
    if not rows:
        return None
    missing = "".join(rows).count(MISSING)
    if missing:
        rows = [row.replace(MISSING, _NAN) for row in rows]
    converters: dict[int | str, Callable[[str], float]] = {
        place: cache(partial(_value, attribute))
        for place, attribute in enumerate(attributes)
        if not isinstance(attribute, Numeric)
    }
    try:
        values = np.loadtxt(rows, delimiter=",", comments=None, converters=converters, ndmin=2)
    except ValueError:
        return None
    # NumPy also takes words such as `inf` for numbers, which ARFF does not.
    only_numbers = np.count_nonzero(~np.isfinite(values)) == missing
    return values if only_numbers and values.shape == (len(rows), len(attributes)) else None


def _value(attribute: Attribute, field: str) -> float:
    token = field.strip(" \t")
    if token == _NAN:
        return math.nan
    if _NAN in token or not WHOLE_VALUE.fullmatch(token):
        raise ValueError("not a plain value")
    require_decoded(token)
    return attribute.value(token)
