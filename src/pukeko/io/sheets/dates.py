"""Dates in their usual spellings. pandas parses them; this settles what looks like one."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats
from pukeko.core.data.conventions import FIRST_YEAR
from pukeko.io.options import DAY_FIRST, MONTH_FIRST

Form = Literal["day", "month", "quarter", "digits"]
"""Only a day in full is surely a date. The others might be codes or numbers."""

_ZONE = r"z|utc|gmt|[+-]\d\d(?::?\d\d)?"
_TIME = rf"(?:,?[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:{_ZONE})?)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_YEAR = r"(?:1[6-9]|2[01])\d\d"

_IN_FULL = re.compile(
    rf"(?i)(?:\d{{4}}([-/.])\d\d?\1\d\d?|{_WEEKDAY}{_DAY}[ -]{_MONTH},?[ -]\d{{4}}"
    rf"|{_WEEKDAY}{_MONTH} {_DAY},? \d{{4}}){_TIME}"
)
_SHORT_YEAR = re.compile(rf"(?i)({_WEEKDAY}{_DAY}[ -]{_MONTH},?[ -])(\d\d)({_TIME})")
# With dots, 1.2.10 is a version, and 01.02.10 a date.
_EITHER_ORDER = re.compile(
    rf"(?i)(?!\d\.\d\d?\.\d\d$|\d\d\.\d\.\d\d$)(\d\d?)([-/.])(\d\d?)\2(\d\d(?:\d\d)?)({_TIME})"
)
_DIGITS = re.compile(rf"({_YEAR})(\d\d)(\d\d)")
_NUMBERED_MONTH = re.compile(rf"({_YEAR})[-/M](0[1-9]|1[0-2])")
_NAMED_MONTH = re.compile(rf"(?i)({_MONTH}),?[ -]({_YEAR})")
_QUARTER = re.compile(rf"(?i)({_YEAR})[ -]?Q([1-4])|Q([1-4])[ /-]({_YEAR})")
_ZONED = re.compile(rf"(?i):\d\d(?:\.\d+)? ?(?:[ap]m)? ?(?:{_ZONE})$")
_PERHAPS = re.compile(r"(?=.*\d\d).{6,60}")


class Dates(NamedTuple):
    by_order: dict[str, Floats]
    """For each order of day and month, each text's milliseconds since 1970, or NaN."""
    forms: set[Form]
    has_zones: bool = False


def dates_in(texts: Sequence[str], orders: Sequence[str], first_year: int = FIRST_YEAR) -> Dates:
    """A month or a quarter stands for its first day.

    >>> found = dates_in(["02/01/1970", "1970Q2"], [DAY_FIRST, MONTH_FIRST])
    >>> [(moments / 864e5).tolist() for moments in found.by_order.values()]
    [[1.0, 90.0], [31.0, 90.0]]
    """
    certain: dict[int, str] = {}
    doubtful: dict[int, re.Match[str]] = {}
    forms: set[Form] = set()
    for place, text in enumerate(texts):
        if not _PERHAPS.fullmatch(text):
            continue
        if found := _EITHER_ORDER.fullmatch(text):
            doubtful[place] = found
            forms.add("day")
        elif spelled := _spelled_out(text, first_year):
            certain[place], form = spelled
            forms.add(form)
    has_zones = any(_ZONED.search(texts[place]) for place in (*certain, *doubtful))
    if not doubtful:
        return Dates(dict.fromkeys(orders, _milliseconds(certain, len(texts))), forms, has_zones)
    by_order = {}
    for order in orders:
        ordered = {place: iso for place, found in doubtful.items() if (iso := _iso(found, order))}
        by_order[order] = _milliseconds(certain | ordered, len(texts))
    return Dates(by_order, forms, has_zones)


def _spelled_out(text: str, first_year: int) -> tuple[str, Form] | None:
    """As a whole date that can be read in only one way."""
    if _IN_FULL.fullmatch(text):
        return text, "day"
    if found := _SHORT_YEAR.fullmatch(text):
        return f"{found[1]}{_in_century(found[2], first_year)}{found[3]}", "day"
    if found := _DIGITS.fullmatch(text):
        return ("-".join(found.groups()), "digits") if int(found[2]) <= 12 else None
    if found := _NUMBERED_MONTH.fullmatch(text):
        return f"{found[1]}-{found[2]}-01", "month"
    if found := _NAMED_MONTH.fullmatch(text):
        return f"1 {found[1]} {found[2]}", "month"
    if found := _QUARTER.fullmatch(text):
        year, quarter = found[1] or found[4], int(found[2] or found[3])
        return f"{year}-{3 * quarter - 2:02}-01", "quarter"
    return None


def _iso(found: re.Match[str], order: str) -> str | None:
    day, mark, month, year, time = found.groups()
    if order == MONTH_FIRST:
        day, month = month, day
    if int(month) > 12 or (mark == "." and order != DAY_FIRST):
        return None
    if len(year) == 2:
        year = str(_in_century(year, FIRST_YEAR))
    return f"{year}-{month:0>2}-{day:0>2}{time}"


def _in_century(two_digits: str, first_year: int) -> int:
    return first_year + (int(two_digits) - first_year) % 100


def _milliseconds(texts: dict[int, str], count: int) -> Floats:
    moments = np.full(count, np.nan)
    if texts:
        parsed = pd.to_datetime(list(texts.values()), errors="coerce", format="mixed", utc=True)
        moments[list(texts)] = np.where(parsed.isna(), np.nan, parsed.as_unit("ms").asi8)
    return moments
