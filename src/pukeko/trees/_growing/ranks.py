"""The predictors as a tree reads them, worked out once for all folds, bags and rounds."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Indices, Ints
from pukeko.core.compat.sorting import sort_within, sorting_space
from pukeko.core.runtime.jit import kernel, unsigned
from pukeko.core.runtime.threads import run_each
from pukeko.core.table import Table, shared

_SORTING_COST = 0.1  # of a cell, beside what `run_each` counts as one
_MANY_ROWS = 1000


class Predictors(NamedTuple):
    is_nominal: Bools
    ranks: Indices
    """Each cell's label, or its position among the column's distinct values. Missing comes last."""
    n_ranks: Ints
    """For each column, the number of labels or distinct values, and so the rank of missing."""
    distinct: Floats
    """For each numeric column, the value of each rank."""
    places: Indices = np.empty((0, 0), np.int32)
    """If they were asked for, where Weka's sort puts each row in each numeric column."""
    n_places: int = 0

    def of_rows(self, rows: Ints) -> "Predictors":
        """With just these rows, side by side, which suits the processor's caches."""
        rows = rows.astype(np.int64, copy=False)
        places = self.places.take(rows, axis=1) if len(self.places) else self.places
        return self._replace(ranks=self.ranks.take(rows, axis=1), places=places)

    def with_places(self) -> "Predictors":
        places = np.empty_like(self.ranks)
        positions = np.arange(places.shape[1], dtype=np.int32)

        def place(j: int) -> None:
            order = positions.copy()
            sort_within(self.ranks[j].copy(), order, sorting_space(len(order)))
            places[j, order] = positions

        run_each(place, np.flatnonzero(~self.is_nominal).tolist(), cells=places.size)
        return self._replace(places=places, n_places=len(positions))


def predictors_of(table: Table) -> Predictors:
    """Those of the whole table, in which the view's rows are `table.rows`.

    Other rows than the view's only leave gaps among the ranks, so nothing is learned from them.
    """
    return _ranked(table.whole)


@shared
def _ranked(table: Table) -> Predictors:
    columns, schema = table.columns, table.schema
    ranks, n_ranks = np.empty(columns.shape, np.int32), schema.n_labels.copy()
    distinct = np.empty(columns.shape)

    def rank_column(j: int) -> None:
        values = columns[j]
        if schema.is_nominal[j]:
            ranks[j] = np.where(np.isnan(values), n_ranks[j], values)
        elif len(values) >= _MANY_ROWS and (count := _rank_on_grid(values, ranks[j], distinct[j])):
            n_ranks[j] = count
        else:
            n_ranks[j] = rank(values, _ascending(values), ranks[j], distinct[j])

    run_each(rank_column, range(len(columns)), cells=_SORTING_COST * columns.size)
    return Predictors(schema.is_nominal, ranks, n_ranks, distinct)


def _ascending(values: Floats) -> Ints:
    """For `rank`. A NaN would make NumPy fall back on a sort that is several times slower."""
    return np.where(np.isnan(values), np.inf, values).argsort()


@kernel
def rank(values: Floats, order: Ints, ranks: Indices, distinct: Floats) -> int:
    """Number the distinct values from 0, missing ones last, and return how many are known."""
    n_known, previous = 0, -np.inf
    for row in order:
        if values[row] > previous:
            previous = distinct[n_known] = values[row]
            n_known += 1
        ranks[row] = n_known if np.isnan(values[row]) else n_known - 1
    return n_known


@kernel
def _rank_on_grid(values: Floats, ranks: Indices, distinct: Floats) -> int:
    """Like `rank` without a sort, for values such as counts or rounded measurements.

    Their range is cut into as many cells as there are rows. If two differ in one, it returns 0.
    """
    low, high, cells = np.inf, -np.inf, np.empty(len(values))
    for row in range(len(values)):
        value, cells[row] = values[row], np.nan
        low, high = value if value < low else low, value if value > high else high
    scale = (len(values) - 1) / (high - low)
    if not 0 < scale < np.inf:
        return 0
    for value in values:
        if not np.isnan(value):
            cell = unsigned(int((value - low) * scale))
            if (cells[cell] < value) | (cells[cell] > value):
                return 0
            cells[cell] = value
    rank_of, n_known = np.empty(len(values), np.int32), 0
    for place in range(len(values)):
        value = cells[place]
        rank_of[place], distinct[unsigned(n_known)] = n_known, value
        n_known += not np.isnan(value)
    for row in range(len(values)):
        value = values[row]
        ranks[row] = n_known if np.isnan(value) else rank_of[unsigned(int((value - low) * scale))]
    return n_known
