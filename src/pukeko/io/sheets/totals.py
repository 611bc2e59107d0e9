"""Finding the rows that sum up others: totals, subtotals and means, above or below their rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints, Labels
from pukeko.core.runtime.threads import run_each
from pukeko.io.sheets.cells import Cells

_SUM = r"(?:sub|grand)?totaa?l[est]?|suma?|(?:zwischen)?summe|gesamt\w*|итого|合计|合計"
_NAME = re.compile(rf"(?i)(?:.{{0,40}}\W)?(?:{_SUM})(?:\W.{{0,40}})?|all|overall|average|avg|mean")

_ROUNDING = 1e-3  # a total is made from more digits than its rows show
_FEWEST_ROWS = 3
_MANY_VALUES = 5
_MOST_ROWS, _MOST_CELLS, _LAST_ROWS = 10_000, 1_000_000, 10
_MOST_GROUPS = 200


class Entries(NamedTuple):
    """Rows, and runs of rows that have been added up."""

    lines: Ints
    """0 for a run."""
    numbers: Floats
    counts: Ints
    """The rows in each that have any number but 0."""
    names: Labels
    """The cell that calls it a total, or ""."""

    def take(self, wanted: Any) -> Self:
        return type(self)(*(field[wanted] for field in self))


class Ledger:
    """Keeps the first rows, the last and those named as totals, so that its size is bounded."""

    def __init__(self, usual_mark: str) -> None:
        self._usual_mark = usual_mark
        self._parts: list[Entries] = []
        self._n_rows = 0

    def add(self, columns: Sequence[Cells]) -> None:
        lines = columns[0].lines
        numbers = [self._likeliest(cells) for cells in columns]
        names = np.full(len(lines), "", dtype=object)
        for cells in columns:
            if cells.is_readable and cells.plain is None:
                texts, codes = cells.distinct
                for code in [code for code, text in enumerate(texts) if _NAME.fullmatch(text)]:
                    names[codes == code] = texts[code]
        stays = names != ""
        stays[: max(0, min(_MOST_ROWS, _MOST_CELLS // len(columns)) - self._n_rows)] = True
        stays[-_LAST_ROWS:] = True
        self._n_rows += len(lines)
        self._parts.append(_folded(lines, numbers, names, stays))

    def totals(self, places: Sequence[int], n_values: Sequence[int]) -> list[int]:
        """Their lines, judged by the columns at `places`, which have so many distinct values."""
        entries = Entries(*map(np.concatenate, zip(*self._parts)))
        entries = entries._replace(numbers=entries.numbers[:, places])
        entries = entries.take((entries.counts > 0) | (entries.lines == 0))
        with np.errstate(all="ignore"):
            found = _Search(entries, np.array(n_values)).at_the_ends()
            for step in (1, -1):  # from the last row up, a total above its rows is one below them
                rest = entries.take(~np.isin(entries.lines, found)).take(slice(None, None, step))
                found += _Search(rest, np.array(n_values)).below_their_rows()
        return sorted(found)

    def _likeliest(self, cells: Cells) -> Floats:
        if not cells.is_readable:
            return np.full(len(cells.lines), np.nan)
        if len(readings := cells.numbers) == 1:
            return next(iter(readings.values()))
        failures = {mark: np.isnan(numbers).sum() for mark, numbers in readings.items()}
        return readings[min(readings, key=lambda mark: (failures[mark], mark != self._usual_mark))]


def _folded(lines: Ints, columns: list[Floats], names: Labels, stays: Bools) -> Entries:
    """Each run of rows that do not stay becomes one entry."""
    starts = np.flatnonzero(stays | np.roll(stays, 1))  # the last row stays, so the first starts
    is_run = ~stays[starts]
    has_number = np.zeros(len(lines), np.bool_)
    for column in columns:
        if not has_number.all():
            has_number |= np.abs(column) > 0

    def folded(column: Floats) -> Floats:
        with np.errstate(all="ignore"):
            sums = np.add.reduceat(np.where(np.isnan(column), 0, column), starts)
        return np.where(is_run, sums, column[starts])

    numbers = run_each(folded, columns, cells=len(lines) * len(columns))
    counts = np.add.reduceat(has_number, starts, dtype=np.int64)
    return Entries(np.where(is_run, 0, lines[starts]), np.array(numbers).T, counts, names[starts])


@dataclass(frozen=True)
class _Search:
    entries: Entries
    n_values: Ints

    def at_the_ends(self) -> list[int]:
        """Named rows before or after all the others, which give their sum or their mean."""
        entries = self.entries
        plain = np.flatnonzero(entries.names == "")
        if len(plain) in (0, len(entries.lines)):
            return []
        ends = np.r_[: plain[0], plain[-1] + 1 : len(entries.lines)]
        sums, count = np.nansum(entries.numbers[plain], axis=0), entries.counts[plain].sum()
        is_mean = np.isin(
            [name.lower() for name in entries.names[ends]], ["average", "avg", "mean"]
        )
        stated = entries.numbers[ends]
        is_near = np.abs(stated - sums / count) <= 10 * _ROUNDING * np.abs(stated)
        found = is_mean & (is_near.sum(axis=1) > (~np.isnan(stated)).sum(axis=1) / 2)
        for times_counted in (1, 2):  # twice, if there are subtotals that have no name
            found |= self._are_totals(ends, sums / times_counted, count)
        return entries.lines[ends[found]].tolist()

    def below_their_rows(self) -> list[int]:
        """Each sums the rows since the total before it or, right after a total, since any."""
        sums, counts = self._running
        found: list[int] = []
        group_sums, group_counts, start = [sums[0]], [0], 0  # of the rows before each group
        while (row := self._next_total(start)) is not None:
            found.append(row)
            group_sums.append(group_sums[-1] + sums[row] - sums[start])
            group_counts.append(group_counts[-1] + counts[row] - counts[start])
            start = row + 1
            since = group_sums[-1] - np.array([sums[0], *group_sums[-_MOST_GROUPS:]])
            n_since = group_counts[-1] - np.array([0, *group_counts[-_MOST_GROUPS:]])
            while start < len(counts) - 1 and self._are_totals([start], since, n_since).any():
                found.append(start)
                start += 1
        return self.entries.lines[found].tolist() if self._is_no_accident(found) else []

    @cached_property
    def _running(self) -> tuple[Floats, Ints]:
        """The sums and the counts of the entries before each place."""
        numbers, counts = self.entries.numbers, self.entries.counts
        sums = np.zeros((len(numbers) + 1, numbers.shape[1]))
        np.nancumsum(numbers, axis=0, out=sums[1:])
        return sums, np.r_[0, np.cumsum(counts)]

    def _next_total(self, start: int) -> int | None:
        sums, counts = self._running
        first, size = start, 16
        while first < len(self.entries.lines):  # in growing windows, since the next is often near
            rows = slice(first, min(first + size, len(self.entries.lines)))
            hits = self._are_totals(rows, sums[rows] - sums[start], counts[rows] - counts[start])
            if hits.any():
                return first + int(hits.argmax())
            first, size = first + size, 2 * size
        return None

    def _are_totals(self, rows: Any, sums: Floats, counts: Any) -> Bools:
        stated = self.entries.numbers[rows]
        agrees = np.abs(stated - sums) <= _ROUNDING * np.abs(stated) + 1e-9
        all_agree = (agrees | np.isnan(stated)).all(axis=1)
        telling = agrees & (stated != 0)
        by_name = (self.entries.names[rows] != "") & (
            ((counts >= 1) & all_agree)
            | ((counts >= 2) & telling[:, self.n_values >= _FEWEST_ROWS].any(axis=1))
        )
        n_witnesses = telling[:, self.n_values >= _MANY_VALUES].sum(axis=1)
        by_numbers = (counts >= _FEWEST_ROWS) & all_agree & (n_witnesses >= 2)
        return (by_name | by_numbers) & (self.entries.lines[rows] > 0)

    def _is_no_accident(self, found: list[int]) -> bool:
        """Small sums may agree by chance. So one alone must be near the end, or add many rows."""
        names, (_, counts) = self.entries.names, self._running
        in_all, in_found = Counter(names.tolist()), Counter(names[found].tolist())
        if any(name and 2 * count < in_all[name] for name, count in in_found.items()):
            return False  # "Total" is a label like any other
        if len(found) != 1:
            return bool(found)
        return bool(counts[-1] - counts[found[0] + 1] <= 2 or counts[found[0]] >= 10 * _FEWEST_ROWS)
