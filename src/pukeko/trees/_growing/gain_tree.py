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
from pukeko.trees._growing.counting import Counting, without_copies
from pukeko.trees._growing.growth import planted
from pukeko.trees._growing.information_gain import Draws, Rules, grow_by_gain
from pukeko.trees._growing.ordering import Resorter
from pukeko.trees._growing.parts import Grower, grow_in_one_piece, grow_in_parts
from pukeko.trees._growing.radix import Sorter
from pukeko.trees._growing.ranks import predictors_of
from pukeko.trees._growing.space import Branches
from pukeko.trees._growing.tree import Tree
from pukeko.trees._growing.variance_gain import Summing
from pukeko.trees._growing.weighing import Weighing

_UNLIMITED = 2**31


def min_variance() -> Any:
    help = "Least variance of a node that splits, as a share of the root's."
    return real("-V", help, default=0.001, at_least=0)


class GainTree(TreeLearner):
    _reseedable = True
    _needs_two_large_branches: ClassVar[bool] = False

    min_variance: float = min_variance()

    def _grow(
        self,
        table: Table,
        draws: Draws,
        min_weight: float,
        max_depth: int | None,
        omits_empty_leaves: bool = False,
    ) -> Tree:
        """Unless counts are whole, sums depend on the order of the rows, which must be Weka's.

        Its trees sort at every node if they draw columns at random, and otherwise at the root.
        """
        numeric = not table.target.is_nominal
        rules = Rules(
            numeric=numeric,
            min_weight=float(min_weight),
            min_variance=self.min_variance * _variance(table) if numeric else 0.0,
            max_depth=_UNLIMITED if max_depth is None else int(max_depth),
            two_large_branches=self._needs_two_large_branches,
            omits_empty_leaves=omits_empty_leaves,
        )
        data, rows, is_counted = predictors_of(table), table.rows, Counting.suits(table)
        if is_counted:
            table = without_copies(table)
            rows = table.rows
        elif not draws.at_random:
            data, rows = data.of_rows(rows).with_places(), np.arange(len(table))
        weight = table.weights.sum()

        def tools_for(n_rows: int) -> tuple[Any, ...]:
            way: Any
            if is_counted:
                way = Counting.for_table(table, data, weight, n_rows)
            else:
                sorter = (Resorter if draws.at_random else Sorter).for_rows(n_rows)
                way = (Summing if numeric else Weighing).for_table(table, sorter, n_rows)
            return way, rules, draws, Branches.for_table(table)

        # A node's draws follow from those of all the nodes before it.
        grow = grow_in_one_piece if draws.at_random else grow_in_parts
        return grow(planted(table, rows), data, Grower(grow_by_gain, tools_for)).tree()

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


def _variance(table: Table) -> float:
    y, weights = table.y, table.weights
    if not (weight := total(weights)) > 0:
        return 0.0
    return (total(y * y * weights) - total(y * weights) ** 2 / weight) / weight
