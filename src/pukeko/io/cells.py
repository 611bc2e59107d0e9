"""Columns of a frame spelled as text, for any format to write."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_float_dtype, is_integer_dtype

from pukeko.core.compat.text import label_text


def holds_numbers(column: pd.Series) -> bool:
    return bool(is_float_dtype(column.dtype) or is_integer_dtype(column.dtype))


def number_text(number: float) -> str:
    """The shortest spelling that Python and Java both read back as the same number.

    >>> number_text(3.0), number_text(0.1 + 0.2), number_text(float("-inf"))
    ('3', '0.30000000000000004', '-Infinity')
    """
    return repr(number).removesuffix(".0").replace("inf", "Infinity")


def moments(column: pd.Series) -> np.ndarray:
    """A column of dates with no time zone: those that had one are given in UTC."""
    return (column if column.dt.tz is None else column.dt.tz_convert(None)).to_numpy()


def spell(
    column: pd.Series,
    *,
    missing: str,
    protect: Callable[[str], str],
    date_unit: str = "auto",
    number: Callable[[float], str] = number_text,
) -> list[str]:
    """The text of each cell. Labels and strings go through `protect`."""
    known = column.notna().to_numpy()
    texts = np.full(len(column), missing, dtype=object)
    if holds_numbers(column):
        texts[known] = list(map(number, column[known].tolist()))
    elif is_datetime64_any_dtype(column.dtype):
        texts[known] = np.datetime_as_string(moments(column)[known], date_unit)  # type: ignore[call-overload]
    else:
        texts[known] = [protect(label_text(label)) for label in column[known].tolist()]
    return texts.tolist()
