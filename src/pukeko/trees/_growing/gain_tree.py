"""What REPTree and RandomTree share as estimators."""

from typing import Any, ClassVar

import numpy as np

from pukeko.core.arrays import Bools, Floats
from pukeko.core.compat.impurity import SQUARES, SUM, WEIGHT
from pukeko.core.compat.text import format_number
from pukeko.core.data.statistics import total
from pukeko.core.distributions import normalise
from pukeko.core.options import real
from pukeko.core.table import Table
from pukeko.trees._growing.base import TreeLearner, node_weights
from pukeko.trees._growing.growth import grow
from pukeko.trees._growing.information_gain import Draws, Rules, grow_by_gain
from pukeko.trees._growing.ranks import predictors_of
from pukeko.trees._growing.tree import Tree
from pukeko.trees._growing.trial import ANY_ORDER, Branches, Work

_UNLIMITED = 2**31


def min_variance() -> Any:
    help = "Least variance of a node that splits, as a share of the root's."
    return real("-V", help, default=0.001, at_least=0)


class GainTree(TreeLearner):
    _reseedable = True
    _needs_two_large_branches: ClassVar[bool] = False

    min_variance: float = min_variance()

    def _grow(
        self, table: Table, order: int, draws: Draws, min_weight: float, max_depth: int | None
    ) -> Tree:
        """`order` is how rows are sorted if sums depend on it, which whole numbers do not."""
        numeric = not table.target.is_nominal
        if not numeric and _counts_are_whole(table):
            order = ANY_ORDER
        rules = Rules(
            numeric=numeric,
            min_weight=float(min_weight),
            min_variance=self.min_variance * _variance(table) if numeric else 0.0,
            max_depth=_UNLIMITED if max_depth is None else int(max_depth),
            two_large_branches=self._needs_two_large_branches,
        )
        data, work = predictors_of(table), Work.for_table(table, order)
        trial, best = Branches.for_table(table), Branches.for_table(table)
        growth, _ = grow(table, grow_by_gain, data, rules, draws, work, trial, best)
        return growth.tree()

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
        if table.target.is_nominal:
            return self._answers.argmax(axis=1).astype(np.float64)
        return self._answers[:, 0].copy()

    def _figures(self, tally: Floats, estimate: float | None = None) -> str:
        """A line's weight, and its errors or its mean squared error."""
        if self._target.is_nominal:
            weight = tally.sum()
            error = weight - (tally.max() if estimate is None else tally[int(estimate)])
        elif (weight := tally[WEIGHT]) > 0:
            mean = tally[SUM] / weight
            error = tally[SQUARES] / weight - mean**2
            if estimate is not None:
                error += (estimate - mean) ** 2
        else:
            error = 0.0
        return f"{format_number(max(0.0, weight), 2)}/{format_number(max(0.0, error), 2)}"


def _counts_are_whole(table: Table) -> bool:
    """A missing value would cut a row into fractions."""
    return (table.weights == np.rint(table.weights)).all() and not table.whole.has_missing.any()


def _variance(table: Table) -> float:
    y, weights = table.y, table.weights
    if not (weight := total(weights)) > 0:
        return 0.0
    return (total(y * y * weights) - total(y * weights) ** 2 / weight) / weight
