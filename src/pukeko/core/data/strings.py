"""A frame's strings that are plainly measurements or ISO dates."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats
from pukeko.core.data.schema import Kind

NO_VALUE = {"", "?", "na", "n/a", "nan", "<na>", "nat", "none", "null"}
"""What stands for a missing number or date, in lower case. `astype(str)` writes most of these."""

_PLAIN_NUMBER = re.compile(r"[-+]?((0|[1-9][0-9]*)(\.[0-9]+)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
_TIME = r"[T ][0-9]{2}:[0-9]{2}(:[0-9]{2}(\.[0-9]+)?)?(Z|[-+][0-9]{2}(:?[0-9]{2})?)?"
_ISO_DATE = re.compile(rf"[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}({_TIME})?|(19|20)[0-9]{{2}}-[0-9]{{2}}")
_EPOCH = pd.Timestamp(0, unit="ms", tz="UTC")
_MILLISECOND = pd.Timedelta(1, "ms").as_unit("ms")


def plain_kind(texts: Sequence[str]) -> Kind:
    """What a column with these texts holds. All must parse, and different ones stay different.

    Whole numbers may be codes, so it takes a fraction to prove a measurement.

    >>> [plain_kind(texts) for texts in (["1.5", "2", " "], ["1", "2"], ["1.1", "1.10"])]
    ['numeric', 'text', 'text']
    """
    if _all_match(_PLAIN_NUMBER, texts):
        numbers = as_numbers(known := _known(texts))
        if _stay_different(numbers, known) and (numbers % 1).any():
            return "numeric"
    elif _all_match(_ISO_DATE, texts):
        known = _known(texts)
        if _stay_different(as_dates(known), known):
            return "date"
    return "text"


def means_no_value(text: str) -> bool:
    return text.strip().lower() in NO_VALUE


def as_numbers(texts: Sequence[str]) -> Floats:
    """NaN for a text that is none."""
    return np.array([_number(text) for text in texts], np.float64)


def as_dates(texts: Sequence[str]) -> Floats:
    """From ISO 8601 to milliseconds; NaN for a text that is no date."""
    stripped = pd.Series([text.strip() for text in texts], dtype=object)
    return milliseconds(pd.to_datetime(stripped, errors="coerce", format="ISO8601", utc=True))


def milliseconds(moments: pd.Series) -> Floats:
    """Since 1970, in UTC."""
    if pd.api.types.infer_dtype(moments) == "date":  # pandas 2 would hold them as nanoseconds
        days = moments.astype(object).where(moments.notna(), None).to_numpy()
        moments = pd.Series(days.astype("datetime64[ms]"))
    return in_milliseconds(pd.to_datetime(moments, utc=True) - _EPOCH)


def in_milliseconds(durations: pd.Series) -> Floats:
    return (durations / _MILLISECOND).to_numpy(np.float64, na_value=np.nan, copy=True)


def _all_match(pattern: re.Pattern[str], texts: Sequence[str]) -> bool:
    return all(pattern.fullmatch(text.strip()) or means_no_value(text) for text in texts)


def _known(texts: Sequence[str]) -> list[str]:
    return list({text.strip() for text in texts if not means_no_value(text)})


def _stay_different(values: Floats, texts: list[str]) -> bool:
    return bool(np.isfinite(values).all()) and len(np.unique(values)) == len(texts)


def _number(text: str) -> float:
    try:
        return np.nan if "_" in text else float(text)
    except ValueError:
        return np.nan
