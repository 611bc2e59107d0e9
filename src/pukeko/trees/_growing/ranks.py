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
        elif len(values) >= _MANY_ROWS and (
            count := _rank_whole_numbers(values, ranks[j], distinct[j])
        ):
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
def _rank_whole_numbers(values: Floats, ranks: Indices, distinct: Floats) -> int:
    """Like `rank` without a sort, for whole numbers in a short range. For others it returns 0."""
    low = high = values[0]
    for value in values:
        if value != np.floor(value):
            return 0
        low, high = value if value < low else low, value if value > high else high
    if high - low >= len(values):
        return 0
    rank_of, n_ranks = np.zeros(int(high - low) + 1, np.int32), 0
    for value in values:
        rank_of[unsigned(int(value - low))] = 1
    for step in range(len(rank_of)):
        if rank_of[step]:
            rank_of[step], distinct[n_ranks] = n_ranks, low + step
            n_ranks += 1
    for row in range(len(values)):
        ranks[row] = rank_of[unsigned(int(values[row] - low))]
    return n_ranks
