"""The one decision on how a sheet is read, taken on the evidence of all its rows.

What one column proves about the file, such as its decimal mark, settles the columns that could be
read either way. Failing that, the training file does. If nothing does, that is an error.
"""

import shlex
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pukeko.core.data.conventions import Conventions
from pukeko.core.data.free_text import is_free_text
from pukeko.core.data.schema import Column
from pukeko.core.data.spellings import usual_spellings
from pukeko.core.errors import DataWarning, FileError, listing
from pukeko.io.contents import as_known
from pukeko.io.files import excerpt
from pukeko.io.options import DAY_FIRST, MONTH_FIRST
from pukeko.io.request import Request
from pukeko.io.sheets.cells import NEVER_LABELS, SELDOM_LABELS, Cell
from pukeko.io.sheets.evidence import Evidence, Fit
from pukeko.io.sheets.kinds import Kind, counts_rows, is_id, kind_of, stray_advice
from pukeko.io.sheets.numbers import numbers_in
from pukeko.io.sheets.sheet import Sheet

_KINDS: dict[str, Kind] = {"numeric": "numbers", "date": "dates"}
_REMEDIES = {
    "numbers": "Give --decimal . or --decimal , to say which is the decimal mark.",
    "dates": f"Give --dates {DAY_FIRST} or --dates {MONTH_FIRST}.",
}


@dataclass(frozen=True)
class Plan:
    """How one column is read."""

    kind: Kind
    way: str = ""
    """The decimal mark of numbers, or the order of dates."""
    is_whole: bool = False
    spellings: Mapping[str, str | None] = field(default_factory=dict)
    """The label, or None for a missing one, of each text that does not stand for itself."""
    known: Column | None = None
    """The column of a model, whose labels these are."""
    is_free_text: bool = False


@dataclass(frozen=True)
class Decision:
    plans: dict[str, Plan]
    """A column that has none is left out."""
    target: str | None
    conventions: Conventions


class Judge:
    def __init__(self, sheet: Sheet, evidence: dict[str, Evidence], request: Request) -> None:
        self._sheet, self._evidence, self._request = sheet, evidence, request
        self._options = request.options
        self._given_names = dict(zip(evidence, sheet.header.cells))
        roles = (self._options.weight, self._options.group, self._options.time)
        self._weight, self._group, self._time = as_known([name or "" for name in roles], evidence)

    def decide(self) -> Decision:
        names = [
            name
            for name, evidence in self._evidence.items()
            if name not in self._request.conventions.omitted
            and (self._given_names[name] or evidence.n_values)
        ]
        target = self._target_among(names)
        ids = [name for name in names if name != target and self._is_left_out_as_id(name)]
        kinds = {name: self._kind_of(name, name == target) for name in names if name not in ids}
        if nameless := [name for name in kinds if not self._given_names[name]]:
            self._say(f"a column has no name, and is called {nameless[0]!r}.")
        proven = {kind: self._proven(kind, kinds) for kind in _REMEDIES}
        among_values = {
            mark
            for name in kinds
            if kinds[name] in _REMEDIES
            for mark in self._evidence[name].marks
        }
        plans = {}
        for name, kind in kinds.items():
            if kind in _REMEDIES:
                way = self._way(name, kind, proven[kind])
                plans[name] = Plan(kind, way, is_whole=not self._evidence[name].has_fractions)
            elif kind == "labels":
                plans[name] = self._plan_of_labels(name, name == target, among_values)
            else:
                plans[name] = Plan(kind)
        decimal, dates = (next(iter(ways)) if len(ways) == 1 else None for ways in proven.values())
        conventions = replace(
            self._request.conventions,
            omitted=(*self._request.conventions.omitted, *ids),
            separator=self._sheet.separator if decimal == "," else None,
            decimal=self._options.decimal or decimal,
            dates=self._options.dates or dates,
            marks=tuple(sorted((among_values | _marks_among_labels(plans)) - {""})),
        )
        return Decision(plans, target, conventions)

    def _target_among(self, names: list[str]) -> str | None:
        if self._request.target is not None:
            return as_known([self._request.target], names)[0]
        names = [name for name in names if name not in (self._weight, self._group)]
        return None if self._request.is_scoring or not names else names[-1]

    def _is_left_out_as_id(self, name: str) -> bool:
        given, evidence, like = self._given_names[name], self._evidence[name], self._request.like
        roles = (self._weight, self._group, self._time)
        is_wanted = name in (*self._options.labels, *self._options.numbers, *roles)
        if is_wanted or self._request.is_for_writing or (like is not None and name in like.columns):
            return False
        if not given and name != next(iter(self._evidence)):
            return False
        if not is_id(given, evidence):
            return False
        if not given and evidence.least in (0, 1) and counts_rows(evidence):
            return True  # the row numbers that R and pandas write
        if self._request.literal or like is not None:
            return False
        option = "--numbers" if evidence.numbers.stray is None else "--labels"
        self._say(
            f"{name!r} is an id, from which nothing general follows, so it is left out. "
            f"To learn from it, give {option} {shlex.quote(name)}."
        )
        return True

    def _kind_of(self, name: str, is_target: bool) -> Kind:
        evidence, like, blank = self._evidence[name], self._request.like, self._options.blank
        if evidence.is_readable and name == self._weight:
            return "numbers"
        if like is not None and name not in like.columns:
            return "verbatim" if evidence.is_text else "stored"
        if like is not None and like.columns[name].is_nominal:
            return "labels" if evidence.has_texts else "stored"
        if not evidence.is_readable:
            return "stored"
        if like is not None:
            return _KINDS[like.columns[name].kind]
        if name in self._options.labels:
            return "labels"
        if name in self._options.numbers:
            return "numbers"
        if is_target and blank is not None and not numbers_in([blank], ".")["."] >= -float("inf"):
            return "labels"
        kind = kind_of(name, evidence, is_target, self._sheet, self._request)
        if kind == "labels" and evidence.numbers.stray is None:
            self._say_why_labels(name, evidence)
        return kind

    def _say_why_labels(self, name: str, evidence: Evidence) -> None:
        remedy = f"If they are amounts, give --numbers {shlex.quote(name)}."
        if code := evidence.leading_zero:
            self._say(f"{name!r} is read as labels, for the 0 in {code.text}. {remedy}", code)
        elif key := evidence.rounded_together or evidence.rounded:
            self._say(
                f"{name!r} is read as labels, to keep all digits of {key.text}. {remedy}", key
            )
        elif evidence.n_values and (marks := sorted(evidence.marks - {"", *NEVER_LABELS})):
            self._say(f"{name!r} is read as labels, of which {marks[0]!r} is one. {remedy}")

    def _fit(self, name: str, kind: str) -> Fit:
        return self._evidence[name].numbers if kind == "numbers" else self._evidence[name].dates

    def _proven(self, kind: str, kinds: dict[str, Kind]) -> set[str]:
        """The ways that some column can only be read in. Those that a model ignores count too."""
        fits = [self._fit(name, kind) for name in kinds if kinds[name] in (kind, "verbatim")]
        return {fit.ways[0] for fit in fits if len(fit.ways) == 1 and fit.n_rows and not fit.stray}

    def _way(self, name: str, kind: str, proven: set[str]) -> str:
        fit = self._fit(name, kind)
        if fit.stray:
            raise self._error(stray_advice(name, fit.stray, kind[:-1]) + ".", fit.stray)
        if fit.clash and not fit.ways:
            problem = f"{excerpt(fit.clash.text)} is not written as other {kind} of {name!r} are."
            raise self._error(f"{problem} Write them all in one way.", fit.clash)
        if len(fit.ways) == 1 or fit.doubt is None:
            return fit.ways[0]
        if len(proven) == 1:
            return next(iter(proven))
        if not proven and (way := self._likely_way(kind, fit.doubt.text)):
            return way
        problem = f"{excerpt(fit.doubt.text)} in {name!r} can be read in two ways."
        raise self._error(f"{problem} {_REMEDIES[kind]}", fit.doubt)

    def _likely_way(self, kind: str, text: str) -> str | None:
        """Where no cell of the file proves one."""
        training, separator = self._request.conventions, self._sheet.separator
        if kind == "dates":
            return training.dates
        if "." in text and separator == "," and training.separator != ",":
            return "."  # commas between cells all but rule out decimal commas
        return training.decimal or ("." if "." in text and separator != ";" else None)

    def _plan_of_labels(self, name: str, is_target: bool, among_values: set[str]) -> Plan:
        evidence, request = self._evidence[name], self._request
        if request.like is not None:
            return Plan("labels", known=request.like.columns[name])
        missing = evidence.marks
        if request.conventions.missing is None:
            missing = missing & {"", *NEVER_LABELS, *(SELDOM_LABELS & among_values)}
            for mark in sorted(evidence.marks & SELDOM_LABELS):
                self._say_what_mark_is(name, mark, mark in missing)
        spellings: dict[str, str | None] = dict.fromkeys(missing)
        if request.literal or name in self._options.labels:
            return Plan("labels", spellings=spellings)
        counts = {text: count for text, count in evidence.texts.items() if text not in missing}
        if not is_target and is_free_text(counts, sum(counts.values())):
            return Plan("labels", spellings=spellings, is_free_text=True)
        if usual := usual_spellings(counts):
            self._say(
                f"in {name!r}, {listing(usual)} count as {listing(dict.fromkeys(usual.values()))}. "
                f"To keep them apart, give --labels {shlex.quote(name)}."
            )
        return Plan("labels", spellings={**spellings, **usual})

    def _say_what_mark_is(self, name: str, mark: str, is_missing: bool) -> None:
        if is_missing:
            self._say(
                f"{mark!r} is read as missing among labels, as it is among the numbers. "
                "If it is a label, list the marks that do mean no value with --missing."
            )
        elif name not in self._options.labels:
            remedy = f"If it means no value, give --missing {shlex.quote(mark)}."
            self._say(f"{mark!r} in {name!r} is read as a label. {remedy}")

    def _say(self, note: str, cell: Cell | None = None) -> None:
        located = self._sheet.at([cell.line], note) if cell else f"{self._sheet.path}: {note}"
        warnings.warn(located, DataWarning, stacklevel=2)

    def _error(self, problem: str, cell: Cell) -> FileError:
        return FileError(self._sheet.at([cell.line], problem))


def _marks_among_labels(plans: dict[str, Plan]) -> set[str]:
    spellings = (item for plan in plans.values() for item in plan.spellings.items())
    return {text for text, label in spellings if label is None}
