"""What REPTree and RandomTree share as estimators."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Bools, Floats
from pukeko.core.compat.impurity import SQUARES, SUM, WEIGHT
from pukeko.core.compat.sorting import index_sort
from pukeko.core.compat.text import format_number
from pukeko.core.data.statistics import total
from pukeko.core.distributions import normalise
from pukeko.core.options import real
from pukeko.core.table import Table
from pukeko.trees._growing.base import TreeLearner, node_weights
from pukeko.trees._growing.column_gain import ANY_ORDER, ROOT_ORDER, Work
from pukeko.trees._growing.growth import grow
from pukeko.trees._growing.information_gain import Draws, Limits, grow_by_gain
from pukeko.trees._growing.ordering import Ordered, blank_tally
from pukeko.trees._growing.ranks import predictors_of
from pukeko.trees._growing.tree import Tree

_UNLIMITED = 2**31


def min_variance() -> Any:
    help = "Least variance of a node that splits, as a share of the root's."
    return real("-V", help, default=0.001, at_least=0)


class GainTree(TreeLearner):
    _reseedable = True

    min_variance: float = min_variance()

    def _grow(
        self, table: Table, order: int, draws: Draws, min_weight: float, max_depth: int | None
    ) -> Tree:
        """`order` is how rows are sorted if sums depend on it, which whole numbers do not."""
        y, weights, variance = table.y, table.weights, 0.0
        if not table.target.is_nominal and (weight := total(weights)) > 0:
            variance = (total(y * y * weights) - total(y * weights) ** 2 / weight) / weight
        elif (weights == np.rint(weights)).all() and not table.whole.has_missing.any():
            order = ANY_ORDER
        places = np.empty((table.n_columns, len(table) * (order == ROOT_ORDER)), np.int32)
        for j in np.flatnonzero(~table.schema.is_nominal) if order == ROOT_ORDER else ():
            places[j, index_sort(table.whole.columns[j, table.rows])] = np.arange(len(table))
        tally = blank_tally(table)
        work = Work(
            order, places, Ordered.for_table(table), tally, np.empty(len(tally)), tally[:1].copy()
        )
        depth = _UNLIMITED if max_depth is None else int(max_depth)
        limits = Limits(float(min_weight), self.min_variance * variance, depth, draws.n_tried == 0)
        return grow(table, grow_by_gain, predictors_of(table), work, limits, draws).tree()

    def _settle(self, tree: Tree, tally: Floats, table: Table, extra_count: float = 0.0) -> Bools:
        """Keep the tree, with the answers of this tally. Returns which nodes are empty."""
        weights = node_weights(tally, table.target)
        if table.target.is_nominal:
            answers = normalise(np.maximum(tally, 0) + extra_count)
        else:
            answers = (tally[:, SUM] / np.where(weights > 0, weights, 1))[:, None]
        self._keep(tree, answers, weights <= 0)
        return weights <= 0

    def _estimates(self, table: Table) -> Floats:
        """Each node's class, or its number."""
        answers = self._answers
        return answers.argmax(axis=1) * 1.0 if table.target.is_nominal else answers[:, 0].copy()

    def _figures(self, tally: Floats, estimate: float | None = None) -> str:
        """A line's weight, and its errors or its mean squared error."""
        if self._target.is_nominal:
            weight = tally.sum()
            error = weight - (tally.max() if estimate is None else tally[int(estimate)])
        elif (weight := tally[WEIGHT]) > 0:
            mean = tally[SUM] / weight
            error = (
                tally[SQUARES] / weight
                - mean**2
                + (0 if estimate is None else estimate - mean) ** 2
            )
        else:
            error = 0.0
        return f"{format_number(max(0.0, weight), 2)}/{format_number(max(0.0, error), 2)}"
