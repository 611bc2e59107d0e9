"""Judging a subset of the columns by cross-validating its decision table."""

from collections.abc import Callable
from itertools import accumulate

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.data.statistics import total
from pukeko.core.runtime.threads import checkpoint, run_each
from pukeko.core.table import Table
from pukeko.evaluation.curves import threshold_curve
from pukeko.evaluation.folds import stratified
from pukeko.rules._lookup import held_out
from pukeko.rules._lookup.cells import (
    Cells,
    by_all,
    by_each_column,
    codes_of,
    crossed,
    tallies_of,
)
from pukeko.selection._base import Merits, flipped
from pukeko.selection._cache import MeritCache, key_of
from pukeko.simple.zero_r import prior

_CELLS_PER_THREAD = 20_000  # a smaller table is scored sooner than the job is handed over


class TableMerits(Merits):
    """For a table of labels. It serves a search as its evaluator, too.

    With folds, each scoring shuffles the rows anew, so a merit depends on when it is computed.
    """

    def __init__(self, table: Table, measure: str, n_folds: int) -> None:
        self._table, self._measure, n = table, measure, len(table)
        self._columns = by_each_column(codes_of(table), table.schema.n_labels)
        self._n_folds, self._random = min(n_folds, n), JavaRandom(1)
        size, spare = divmod(n, self._n_folds)
        sizes = [size + 1] * spare + [size] * (self._n_folds - spare)
        self._ends = np.cumsum(sizes) if self._n_folds > 1 else np.arange(1, n + 1)
        self._prior = table.class_weights() + 1 if table.target.is_nominal else prior(table)
        self._weight = total(table.weights)
        self.cache = MeritCache()
        self.order = np.arange(n)
        """Of the rows, as the last scoring left it."""
        self.of_result = 0.0

    def _merits(self, table: Table) -> Merits:
        return self

    def limit_cache(self, capacity: int) -> None:
        self.cache.capacity = capacity

    def of(self, subset: Bools) -> float:
        merit = self._merit(self.cells(subset))
        self.cache.start(subset, merit)
        return merit

    def of_neighbours(self, subset: Bools, columns: Ints) -> Floats:
        cells_after = self._neighbourhood(subset, bool(subset[columns].any()))
        keys = {j: key_of(flipped(subset, j)) for j in columns.tolist()}
        ready = {}
        if self._n_folds == 1 and len(self._table) * len(self._prior.flat) > _CELLS_PER_THREAD:
            new = [j for j, key in keys.items() if key not in self.cache]
            ready = dict(zip(new, run_each(lambda j: self._merit(cells_after(j)), new)))

        merits = []
        for j, key in keys.items():
            checkpoint()
            if key in self.cache:
                merits.append(self.cache[key])
            else:
                merits.append(ready[j] if j in ready else self._merit(cells_after(j)))
                self.cache.store(key, merits[-1])
        return np.array(merits)

    def completed(self, chosen: Ints, merit: float) -> Ints:
        self.of_result = float(merit)
        return chosen

    def cells(self, subset: Bools) -> Cells:
        return by_all((self._columns[j] for j in np.flatnonzero(subset)), len(self._table))

    def _neighbourhood(self, subset: Bools, with_removals: bool) -> Callable[[int], Cells]:
        """What gives the cells after a column is added or taken out, in one pass over the rows."""
        if not with_removals:
            own = self.cells(subset)
            return lambda j: crossed(own, self._columns[j])
        members, whole = np.flatnonzero(subset).tolist(), by_all([], len(self._table))
        parts = [self._columns[j] for j in members]
        heads = list(accumulate(parts, crossed, initial=whole))
        tails = list(accumulate(reversed(parts), crossed, initial=whole))[::-1]

        def cells_after(j: int) -> Cells:
            if subset[j]:
                return crossed(heads[members.index(j)], tails[members.index(j) + 1])
            return crossed(heads[-1], self._columns[j])

        return cells_after

    def _merit(self, cells: Cells) -> float:
        table, numbers = self._table, cells.numbers
        if self._n_folds == 1:
            tallies = tallies_of(cells, table)
        else:
            tallies = tallies_of(Cells(numbers[self.order], cells.size), table.take(self.order))
            self.order = stratified(table, self._random.shuffled(self.order), self._n_folds)
            table, numbers = table.take(self.order), numbers[self.order]
        rows = table.y, table.weights, self._ends
        if table.target.is_nominal:
            answers = held_out.held_out_classes(numbers, tallies, self._prior.copy(), *rows)
        else:
            answers = held_out.held_out_numbers(numbers, tallies, float(self._prior), *rows)
        return self._score(answers, table)

    def _score(self, answers: Floats, table: Table) -> float:
        """Higher is better. Accuracy is in percent, the scale on which the search compares."""
        if self._measure == "accuracy":
            return 100 * held_out.weight_right(answers, table.y, table.weights) / self._weight
        if self._measure == "roc_area":
            areas = [
                threshold_curve(scores, table.y == k, table.weights).roc_area()
                for k, scores in enumerate(answers.T)
            ]
            return total(np.nan_to_num(self._prior / total(self._prior) * areas))
        squared = self._measure == "rmse"
        if table.target.is_nominal:
            error = held_out.probability_error(answers, table.y, table.weights, squared)
        else:
            error = total(table.weights * np.abs(answers - table.y) ** (2 if squared else 1))
        return -float(np.sqrt(error / self._weight) if squared else error / self._weight)
