"""From columns of text to numbers, dates and labels.

What one column proves about the file, such as its decimal mark, settles the columns that could be
read either way. If nothing does, that is an error: nothing is guessed.
"""

import shlex
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.schema import Column
from pukeko.io.files import excerpt
from pukeko.io.options import DAY_FIRST, MONTH_FIRST, Expected
from pukeko.io.sheets.cells import NEVER_LABELS, SELDOM_LABELS, Cells, tidy
from pukeko.io.sheets.kinds import kind_of, stray_advice
from pukeko.io.sheets.numbers import numbers_in

_REMEDIES = {
    "numeric": "Give --decimal . or --decimal , to say which is the decimal mark.",
    "date": f"Give --dates {DAY_FIRST} or --dates {MONTH_FIRST}.",
}


class ColumnReader:
    """Reads one chunk of rows after another. Unless kinds are expected, the first settles them."""

    def __init__(self, expected: Expected | None, points_are_usual: bool) -> None:
        self._expected, self._points_are_usual = expected, points_are_usual
        self._kinds: dict[str, str] = {}
        self._proven: dict[str, set[str]] = defaultdict(set)
        self._marks_among_numbers: set[str] = set()
        self._has_warned: set[str] = set()

    def read(self, cells: Cells) -> dict[str, Any]:
        """The ways in which a column can be read. `settle` chooses, once all have been seen."""
        if cells.name not in self._kinds:
            self._kinds[cells.name] = self._kind_of(cells)
        if (kind := self._kinds[cells.name]) not in _REMEDIES:
            return {}
        readings = cells.as_numbers if kind == "numeric" else cells.as_dates
        possible = {way: x for way, x in readings.items() if not np.isnan(x).any()}
        if not possible:
            best = min(readings.values(), key=lambda x: np.isnan(x).sum())
            text = cells.values[np.isnan(best).argmax()]
            raise cells.error(text, stray_advice(cells, text, kind.replace("eric", "ber")) + ".")
        self._marks_among_numbers |= cells.marks
        if len(possible) == 1:
            self._proven[kind] |= possible.keys()
        return possible

    def is_certain(self, readings: dict[str, Floats]) -> bool:
        ways = list(readings.values())
        return bool(ways) and np.array_equal(ways[0], ways[-1])

    def settle(self, cells: Cells, readings: dict[str, Floats]) -> Any:
        kind = self._kinds[cells.name]
        if kind not in _REMEDIES:
            return cells.categorical(self._labels(cells))
        way = next(iter(readings)) if self.is_certain(readings) else self._way(cells, readings)
        numbers = cells.by_row(readings[way])
        if kind == "date":
            return numbers.astype("datetime64[ms]")
        is_whole = (np.abs(numbers) < 2**53).all() and (numbers % 1 == 0).all()
        return numbers.astype(np.int64) if is_whole else numbers

    def _kind_of(self, cells: Cells) -> str:
        if self._expected is None:
            return kind_of(cells)
        return self._expected[cells.name].kind if cells.name in self._expected else "verbatim"

    def _way(self, cells: Cells, readings: dict[str, Floats]) -> str:
        kind = self._kinds[cells.name]
        text = cells.values[np.not_equal(*readings.values()).argmax()]
        proven = self._proven[kind]
        if kind == "numeric" and "." in text and self._points_are_usual:
            proven = proven | {"."}
        if len(proven) != 1:
            problem = f"{excerpt(text)} in {cells.name!r} can be read in two ways."
            raise cells.error(text, f"{problem} {_REMEDIES[kind]}")
        return next(iter(proven))

    def _labels(self, cells: Cells) -> Sequence[str | None]:
        if self._kinds[cells.name] == "verbatim":
            return [text or None for text in cells.texts]
        if self._expected is not None:
            return _known_labels(cells, self._expected[cells.name])
        missing = cells.marks
        if cells.options.missing is None:
            missing = missing & {"", *NEVER_LABELS, *(SELDOM_LABELS & self._marks_among_numbers)}
            for text in sorted(cells.marks & SELDOM_LABELS):
                self._report_mark(cells, text, text in missing)
        return [None if text in missing else text for text in cells.texts]

    def _report_mark(self, cells: Cells, text: str, is_missing: bool) -> None:
        if text in self._has_warned or (cells.name in cells.options.labels and not is_missing):
            return
        self._has_warned.add(text)
        how = f"a label. If it means no value, give --missing {shlex.quote(text)}."
        if is_missing:
            how = "missing, as it is among the numbers. If it is a label, list the marks that "
            how += "do mean no value with --missing."
        cells.warn(text, f"{text!r} in {cells.name!r} is read as {how}")


def _known_labels(cells: Cells, column: Column) -> list[str | None]:
    """Each text as the label that it stands for, though a program may have spelled it anew."""
    known: dict[Any, str | None] = dict.fromkeys(cells.marks)
    known |= {text: text for text in set(column.texts).intersection(cells.texts) - {""}}
    if strangers := [text for text in cells.texts if text not in known]:
        spellings: dict[Any, str | None] = {}
        for key, label in zip(_meanings(list(map(tidy, column.texts))), column.texts):
            spellings[key] = None if key in spellings else label
        known |= {t: spellings.get(key) or t for t, key in zip(strangers, _meanings(strangers))}
    return [known[text] for text in cells.texts]


def _meanings(texts: list[str]) -> list[Any]:
    """1.0 means 1, and TRUE means True. Long numbers are ids, which rounding would confuse."""
    numbers = numbers_in(texts, ".")["."].tolist()
    return [
        x if abs(x) < 1e15 else text.lower() if text.lower() in ("true", "false") else text
        for x, text in zip(numbers, texts)
    ]
