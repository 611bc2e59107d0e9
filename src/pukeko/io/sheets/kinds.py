"""Telling numbers, dates and labels apart, and speaking up where that is in doubt."""

import re
import shlex

import numpy as np

from pukeko.core.arrays import Bools, Floats
from pukeko.core.data.schema import Kind
from pukeko.io.files import excerpt
from pukeko.io.sheets.cells import OFTEN_LABELS, Cells

_SURELY = 8  # with so many different numbers for each word, the words are mistakes
_PERHAPS = 2
_FEW_NUMBERS = 4  # among fewer, as in None, 1, 2, a word is as likely to be a label
_CODE = re.compile(r"^0[0-9]+$", re.MULTILINE)
_WITH_SIGN = re.compile(r"[-+(]?[$€£¥₹]? ?[0-9][0-9., ]*[%$€£¥₹]?\)?")


def kind_of(cells: Cells) -> Kind:
    if cells.name in cells.options.labels:
        return "nominal"
    if cells.name in cells.options.numbers:
        return "numeric"
    doubtful = sorted(cells.marks & OFTEN_LABELS) if cells.options.missing is None else []
    if (is_number := _readable(cells.as_numbers)).all():
        return _numbers_unless_codes(cells, doubtful)
    if (is_date := _readable(cells.as_dates)).all():
        return "date"
    if is_date.sum() > is_number.sum():
        _report_strays(cells, is_date, "date")
    else:
        _report_strays(cells, is_number, "number")
    return "nominal"


def stray_advice(cells: Cells, text: str, what: str) -> str:
    return (
        f"{cells.name!r} holds {what}s, but {excerpt(text)} is none. Correct it, or give "
        f"--missing {shlex.quote(text[:40])} if it means no value"
    )


def _readable(readings: dict[str, Floats]) -> Bools:
    return ~np.isnan(np.fmax.reduce(list(readings.values())))


def _numbers_unless_codes(cells: Cells, doubtful: list[str]) -> Kind:
    remedy = f"If they are numbers, give --numbers {shlex.quote(cells.name)}."
    if code := _CODE.search("\n".join(cells.values)):
        cells.warn(code[0], f"{cells.name!r} is read as labels, for the 0 in {code[0]}. {remedy}")
        return "nominal"
    if doubtful and len(cells.values) < _FEW_NUMBERS:
        if cells.values:
            problem = f"{cells.name!r} is read as labels, of which {doubtful[0]!r} is one."
            cells.warn(doubtful[0], f"{problem} {remedy}")
        return "nominal"
    return "numeric"


def _report_strays(cells: Cells, fits: Bools, what: str) -> None:
    strays = [text for text, fit in zip(cells.values, fits) if not fit]
    advice = stray_advice(cells, strays[0], what)
    as_labels = f"--labels {shlex.quote(cells.name)} if the column holds labels"
    if fits.sum() >= _SURELY * len(strays):
        raise cells.error(strays[0], f"{advice}, or {as_labels}.")
    share = np.nanmean(cells.by_row(fits.astype(np.float64)))
    if fits.sum() >= _PERHAPS * len(strays) or share > 0.9:
        cells.warn(strays[0], f"{advice}, or {as_labels}. For now it is read as labels.")
    elif all(map(_WITH_SIGN.fullmatch, strays)) and not set("%$€£¥₹").isdisjoint(strays[0]):
        problem = f"{cells.name!r} is read as labels, because of the sign in {excerpt(strays[0])}."
        cells.warn(strays[0], f"{problem} Write plain numbers, or give {as_labels}.")
