"""Rows that are no data, though they stand among it: rules of dashes, and notes at the foot."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from pukeko.io.options import DAY_FIRST, MONTH_FIRST
from pukeko.io.sheets.cells import MARKS
from pukeko.io.sheets.dates import dates_in
from pukeko.io.sheets.numbers import numbers_in
from pukeko.io.sheets.sheet import Record

_DASHES = re.compile(r":?[-=_–—]*:?")
_NOTE = re.compile(r"(?i)[*†‡©#]+ ?\w+ |(?:sources?|notes?|footnotes?|quelle)\b ?:|\(\d+ rows?\b")


def is_value(text: str) -> bool:
    """Whether it is a number or a date."""
    readings = numbers_in([text], ".,") | dates_in([text], [DAY_FIRST, MONTH_FIRST]).by_order
    return not np.isnan(list(readings.values())).all()


def holds_values(texts: Sequence[str]) -> bool:
    """Whether the first few cells of a column, but for missing ones, are numbers or dates."""
    known = [text for text in texts if text and text not in MARKS][:5]
    return bool(known) and all(map(is_value, known))


def may_be_note(text: str) -> bool:
    return bool(_NOTE.match(text)) or (len(text.split()) >= 3 and not is_value(text))


def is_rule(record: Record, others: Sequence[Record]) -> bool:
    """Whether its cells are dashes that cannot be labels, as "-" is beside "+"."""
    if not all(map(_DASHES.fullmatch, record.cells)):
        return False
    columns = ([other.cells[place] for other in others] for place in range(len(record.cells)))
    return any(
        (len(cell) >= 3 and cell not in column) or (cell != "" and holds_values(column))
        for cell, column in zip(record.cells, columns)
    )


def footnotes(
    last: Sequence[Record], first: Sequence[Record], totals: Collection[int]
) -> list[int]:
    """The lines at the end that hold only a note or a rule. `first` shows what data looks like."""
    found: list[int] = []
    for record in reversed(last):
        filled = [(place, cell) for place, cell in enumerate(record.cells) if cell]
        above = [other for other in first if other.line < record.line and all(other.cells[-2:])]
        if record.line in totals or not filled:
            continue
        is_lone = (
            len(filled) == 1 and len(record.cells) > 1 and filled[0][0] < len(record.cells) - 1
        )
        is_under_total = any(other.line in totals and other.line < record.line for other in last)
        if is_rule(record, above) or (is_lone and (is_under_total or _is_note(*filled[0], above))):
            found.append(record.line)
        else:
            break
    return found[::-1]


def _is_note(place: int, text: str, above: Sequence[Record]) -> bool:
    """It says that it is one, or has far more words than its column's cells."""
    most_words = max((len(other.cells[place].split()) for other in above), default=np.inf)
    return bool(_NOTE.match(text)) or (
        may_be_note(text) and len(text.split()) >= 2 * most_words + 1
    )
