"""Telling numbers, dates and labels apart, and stopping where that is in doubt."""

import shlex
from typing import Literal

from pukeko.core.errors import FileError
from pukeko.io.files import excerpt
from pukeko.io.request import Request
from pukeko.io.sheets.cells import OFTEN_LABELS, Cell
from pukeko.io.sheets.evidence import Evidence, Fit
from pukeko.io.sheets.names import may_name_a_counter, names_a_date, names_an_id
from pukeko.io.sheets.sheet import Sheet

Kind = Literal["numbers", "dates", "labels", "verbatim", "stored"]
"""A verbatim column is one that a model does not use. A stored one has a type of its own."""

_SURELY = 8  # with so many different numbers for each word, the words are mistakes
_AMONG_FRACTIONS = 2
_FEW_NUMBERS = 4  # among fewer, as in None, 1, 2, a word is as likely to be a label
_FEW_ROWS = 8  # among fewer, any column may happen to have no value twice


def kind_of(name: str, evidence: Evidence, is_target: bool, sheet: Sheet, request: Request) -> Kind:
    """For a column that neither an option nor a model settles."""
    numbers, dates = evidence.numbers, evidence.dates
    in_full = evidence.date_forms == {"day"}
    if dates.n_rows and dates.stray is None:
        is_hinted = len(evidence.date_forms) == 1 and not (is_target or request.literal)
        if in_full or (is_hinted and (evidence.date_forms != {"digits"} or names_a_date(name))):
            return "dates"
    if numbers.stray is None:
        return "labels" if _are_codes(name, evidence, sheet, request) else "numbers"
    is_dated = "day" in evidence.date_forms and dates.n_rows > numbers.n_rows
    fit, what = (dates, "date") if is_dated else (numbers, "number")
    if fit.stray and _are_mistakes(fit, evidence):
        advice = stray_advice(name, fit.stray, what)
        problem = f"{advice}, or {_as_labels(name)}."
        if fit.stray.line == sheet.header.line + 1 and not sheet.has_types:
            problem += " If this row gives the columns' units, delete it."
        raise FileError(sheet.at([fit.stray.line], problem))
    return "labels"


def stray_advice(name: str, stray: Cell, what: str) -> str:
    return (
        f"{name!r} holds {what}s, but {excerpt(stray.text)} is none. Correct it, or give "
        f"--missing {shlex.quote(stray.text)} if it means no value"
    )


def is_id(name: str, evidence: Evidence) -> bool:
    """Whether it has an id's name, and all but no value twice. `name` is "" if it has none."""
    counts = [count for text, count in evidence.texts.items() if text not in evidence.marks]
    is_number = evidence.numbers.stray is None
    if (is_number and evidence.has_fractions) or len(counts) < 0.95 * sum(counts):
        return False
    if names_an_id(name):
        return len(counts) >= _FEW_ROWS
    if not (is_number and may_name_a_counter(name)):
        return False
    return bool(counts) if name == "" else len(counts) >= _FEW_ROWS and counts_rows(evidence)


def counts_rows(evidence: Evidence) -> bool:
    """Whether distinct whole numbers leave no gap."""
    return evidence.greatest - evidence.least + 1 == evidence.n_values


def _are_codes(name: str, evidence: Evidence, sheet: Sheet, request: Request) -> bool:
    """Whether cells that could all be read as numbers are meant as labels."""
    if evidence.leading_zero or evidence.rounded_together:
        return True
    if evidence.rounded and request.is_for_writing:
        return True
    doubtful = request.conventions.missing is None and not evidence.marks.isdisjoint(OFTEN_LABELS)
    if doubtful and evidence.numbers.n_values < _FEW_NUMBERS and not evidence.has_fractions:
        return True
    if "%" in evidence.units and request.literal:
        return True
    if sheet.has_types and evidence.is_text and not evidence.has_fractions:
        return True
    units = [unit for unit in evidence.units if unit or "%" in evidence.units]
    if len(units) > 1:
        one, other = (evidence.units[unit] for unit in units[:2])
        problem = (
            f"{name!r} has {excerpt(one.text)} and {excerpt(other.text)}, which are not in the "
            f"same unit. Write them alike, or give {_as_labels(name)}."
        )
        raise FileError(sheet.at([max(one.line, other.line)], problem))
    return False


def _are_mistakes(fit: Fit, evidence: Evidence) -> bool:
    """Whether the few words among many values must be slips, or marks of a missing value."""
    per_word = _AMONG_FRACTIONS if evidence.has_fractions else _SURELY
    if fit.n_values >= per_word * max(len(evidence.words), 1):
        return True
    return fit.n_rows > 0.9 * evidence.n_values and fit.n_values > 20


def _as_labels(name: str) -> str:
    return f"--labels {shlex.quote(name)} if the column holds labels"
