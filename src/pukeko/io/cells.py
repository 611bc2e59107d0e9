"""Columns of a frame spelled as text, for any format to write."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_datetime64_any_dtype, is_float_dtype, is_integer_dtype

from pukeko.core.compat.text import label_text

DATE_UNITS = ("D", "s", "ms", "us", "ns")


def typed(column: pd.Series) -> pd.Series:
    """With dates, numbers and booleans in dtypes that say so. Parquet gives some as objects."""
    if isinstance(column.dtype, pd.SparseDtype):
        column = column.sparse.to_dense()
    if isinstance(column.dtype, pd.ArrowDtype):
        column = _from_arrow(column)
    if column.dtype != object:
        return column
    content = infer_dtype(column.dropna())
    if content in ("date", "datetime", "datetime64"):
        dates = pd.Series([pd.Timestamp(cell) for cell in column], column.index, name=column.name)
        return _in_utc(dates) if dates.dtype == object else dates
    if content == "boolean":
        return column.convert_dtypes()
    if content == "integer":  # with gaps in it, pandas would round it to floats
        whole = pd.Series(column.to_numpy(na_value=0).tolist(), column.index, name=column.name)
        return whole.convert_dtypes().mask(column.isna())
    if content in ("floating", "mixed-integer-float"):
        return column.astype("Float64")
    return column


def _from_arrow(column: pd.Series) -> pd.Series:
    cells = column.array.__arrow_array__().to_pandas(integer_object_nulls=True)
    return cells.set_axis(column.index).rename(column.name)


def _in_utc(stamps: pd.Series) -> pd.Series:
    """Dates in several zones, or beyond the years that pandas 2 can count in nanoseconds."""
    instants = np.array([stamp.to_datetime64() for stamp in stamps], "datetime64[us]")
    dates = pd.Series(instants, stamps.index, name=stamps.name)
    return dates.dt.tz_localize("UTC") if any(s.tzinfo for s in stamps.dropna()) else dates


def holds_dates(column: pd.Series) -> bool:
    return bool(is_datetime64_any_dtype(column.dtype))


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


def coarsest_unit(column: pd.Series) -> str:
    """The first of `DATE_UNITS` in which every date of the column can be given exactly."""
    known = moments(column.dropna())
    return next(unit for unit in DATE_UNITS if (known.astype(f"datetime64[{unit}]") == known).all())


def spell(
    column: pd.Series,
    *,
    missing: str,
    protect: Callable[[str], str],
    date_unit: str | None = None,
    zone_mark: str = "",
    number: Callable[[float], str] = number_text,
) -> list[str]:
    """The text of each cell. Labels and strings go through `protect`.

    `zone_mark` follows each date that had a time zone, and so is given in UTC.
    """
    known = column.notna().to_numpy()
    texts = np.full(len(column), missing, dtype=object)
    if holds_numbers(column):
        texts[known] = list(map(number, column[known].tolist()))
    elif holds_dates(column):
        unit, mark = date_unit or coarsest_unit(column), zone_mark if column.dt.tz else ""
        unit = "s" if mark and unit == "D" else unit
        dates = np.datetime_as_string(moments(column)[known], unit)  # type: ignore[call-overload]
        texts[known] = np.strings.add(dates, mark)
    else:
        texts[known] = [protect(label_text(label)) for label in column[known].tolist()]
    return texts.tolist()
