"""What M5P and M5Rules share as estimators: their options, their filters and their tree."""

from itertools import pairwise

import numpy as np

from pukeko.core.arrays import Ints, Records
from pukeko.core.compat.random import JavaRandom
from pukeko.core.data.schema import Column, Schema
from pukeko.core.data.statistics import total
from pukeko.core.learner import Regressor
from pukeko.core.options import real, switch
from pukeko.core.runtime.threads import run_each
from pukeko.core.table import Table
from pukeko.filters.columns.nominal_to_binary import SupervisedNominalToBinary
from pukeko.filters.columns.remove_useless import RemoveUseless
from pukeko.filters.columns.replace_missing import ReplaceMissingValues
from pukeko.functions._solvers.least_squares import Sample
from pukeko.functions.linear import FunctionLearner
from pukeko.trees._growing import model_tree
from pukeko.trees._growing.growth import Growth, grow
from pukeko.trees._growing.ordering import Resorter
from pukeko.trees._growing.radix import Sorter
from pukeko.trees._growing.ranks import predictors_of
from pukeko.trees._growing.space import Space

_CELLS_PER_JOB = 100_000


class M5(FunctionLearner, Regressor):
    _weights_unlike_copies = "as in Weka, it also counts rows"
    _takes_weights = False

    min_rows: float = real("-M", "Rows that a node needs to split.", default=4.0, at_least=0)
    prune: bool = switch("-N", "Prune the tree.", default=True)
    smooth: bool = switch("-U", "Blend each model with those above it.", default=True)
    linear_leaves: bool = switch("-R", "Fit linear models, and not just means.", default=True)

    def _as_numbers(self, table: Table) -> Table:
        """A whole table without labels, missing values or constant columns, shuffled as in Weka."""
        table = self._prepare(
            table, ReplaceMissingValues(), SupervisedNominalToBinary(), RemoveUseless()
        )
        table = table.take(JavaRandom(1).permutation(len(table)))
        return table.with_predictors(table.columns.T)

    def _model_tree(self, table: Table) -> tuple[Growth, model_tree.Fits]:
        """The pruned tree and its unsmoothed models, for some of the rows of `_as_numbers`."""
        deviation = model_tree.deviation_of(len(table), total(table.y), total(table.y * table.y))
        min_rows, least_deviation = max(4.0, self.min_rows), 0.05 * deviation
        # Unless sums are exact, the order among equal values counts, and must be Weka's.
        sums_are_exact = bool((table.y % 1 == 0).all() and np.square(table.y).sum() < 2**53)
        n = len(table)
        sorter = (Sorter if sums_are_exact else Resorter).for_rows(n)
        tools = predictors_of(table), Space.for_table(table, n), sorter, (np.empty(n), np.empty(n))
        growth = grow(table, model_tree.grow_by_deviation, *tools, min_rows, least_deviation)
        nodes = growth.grown_nodes()
        fits = self._fit_nodes(nodes, growth.entries["row"][:n].astype(np.int64), table.whole)
        if self.prune:
            model_tree.prune(nodes, fits, 1e-5 * deviation)
        return growth, fits

    def _fit_nodes(self, nodes: Records, rows: Ints, table: Table) -> model_tree.Fits:
        """Give each node a model of the columns that are tested at or below it."""
        if self.linear_leaves:
            candidates = model_tree.columns_tested(nodes, table.n_columns)
        else:
            candidates = np.zeros((len(nodes), table.n_columns), np.bool_)
        whole = Sample(table.columns, table.y, table.weights, rows)
        fits = model_tree.Fits(np.zeros((len(nodes), table.n_columns + 1)), np.empty(len(nodes)))
        cells = np.cumsum(nodes["stop"] - nodes["start"]) * table.n_columns
        starts = np.flatnonzero(np.diff(cells // _CELLS_PER_JOB, prepend=-1)).tolist()

        def fit(run: tuple[int, int]) -> None:
            model_tree.fit_nodes(nodes, *run, whole, candidates, fits)

        run_each(fit, pairwise([*starts, len(nodes)]))
        return fits

    def _tested_schema(self) -> Schema:
        return Schema(tuple(map(Column, self._term_names)))

    def _heading(self, noun: str) -> str:
        pruned = "pruned" if self.prune else "unpruned"
        return f"M5 {pruned} {'model' if self.linear_leaves else 'regression'} {noun}"
