"""Dates in their usual spellings. pandas parses them; this settles what looks like one."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats
from pukeko.io.options import DAY_FIRST, MONTH_FIRST

_TIME = r"(?:,?[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt|[+-]\d\d:?\d\d)?)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_CERTAIN = re.compile(
    rf"(?i)(?:\d{{4}}([-/.])\d\d?\1\d\d?|{_WEEKDAY}{_DAY}[ -]{_MONTH},?[ -]\d\d(?:\d\d)?"
    rf"|{_WEEKDAY}{_MONTH} {_DAY},? \d{{4}}){_TIME}"
)
# With dots, 1.2.10 is a version, and 01.02.10 a date.
_EITHER_ORDER = re.compile(
    rf"(?i)(?!\d\.\d\d?\.\d\d$|\d\d\.\d\.\d\d$)(\d\d?)([-/.])(\d\d?)\2(\d\d(?:\d\d)?)({_TIME})"
)


def dates_in(texts: Sequence[str], orders: Sequence[str]) -> dict[str, Floats]:
    """For each order of day and month, each text's milliseconds since 1970, or NaN.

    >>> [days / 864e5 for days in dates_in(["02/01/1970"], [DAY_FIRST, MONTH_FIRST]).values()]
    [array([1.]), array([31.])]
    """
    certain = [text if _CERTAIN.fullmatch(text) else None for text in texts]
    doubtful = [_EITHER_ORDER.fullmatch(text) for text in texts]
    if not any(doubtful):
        return dict.fromkeys(orders, _milliseconds(certain))
    return {
        order: _milliseconds([_iso(d, order) if d else c for c, d in zip(certain, doubtful)])
        for order in orders
    }


def _iso(found: re.Match[str], order: str) -> str | None:
    day, mark, month, year, time = found.groups()
    if order == MONTH_FIRST:
        day, month = month, day
    if int(month) > 12 or (mark == "." and order != DAY_FIRST):
        return None
    if len(year) == 2:
        year = ("20" if int(year) < 69 else "19") + year  # as POSIX has it
    return f"{year}-{month:0>2}-{day:0>2}{time}"


def _milliseconds(texts: list[str | None]) -> Floats:
    if not any(texts):
        return np.full(len(texts), np.nan)
    moments = pd.to_datetime(texts, errors="coerce", format="mixed", utc=True).as_unit("ms")
    return np.where(moments.isna(), np.nan, moments.asi8)
