"""ReliefF: a good column tells near rows of different classes apart, and not those of one class."""

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.data.statistics import total
from pukeko.core.options import integer, seed, switch
from pukeko.core.runtime.jit import kernel
from pukeko.core.table import Table
from pukeko.selection._base import ColumnEvaluator
from pukeko.selection._near_rows import (
    EMPTY,
    Space,
    difference,
    neighbours_of,
    space_of,
    to_unit_range,
)

_DEFAULT_SIGMA = 2


class ReliefFAttributeEval(ColumnEvaluator):
    """How much more a column differs between near rows of other classes than of the same class.

    Since rows are compared in all columns at once, it also finds columns that matter only together.
    The time grows with the rows times the probes, so limit the probes on a large table.

    References
    ----------
    .. [1] I. Kononenko, "Estimating attributes: analysis and extensions of RELIEF", ECML,
       171-182, 1994.
    .. [2] M. Robnik-Šikonja and I. Kononenko, "An adaptation of Relief for attribute estimation in
       regression", ICML, 296-304, 1997.

    Examples
    --------
    >>> import pukeko
    >>> from pukeko.selection import AttributeSelection
    >>> iris, evaluator = pukeko.sample("iris"), ReliefFAttributeEval()
    >>> AttributeSelection(evaluator).fit(iris.X, iris.y).scores_.head(2).round(3).to_dict()
    {'petal width (cm)': 0.375, 'petal length (cm)': 0.359}
    """

    _weka_name = "weka.attributeSelection.ReliefFAttributeEval"
    _keeps_unlabelled = True
    _takes_weights = False

    n_probes: int | None = integer(
        "-M", "Rows to draw as probes; None for all.", default=None, at_least=1, none=-1
    )
    n_neighbours: int = integer("-K", "Neighbours in each class.", default=10, at_least=1)
    by_rank: bool = switch("-W", "Give the r-th nearest an influence of exp(−(r / sigma)²).")
    sigma: int | None = integer(
        "-A", "If given, it implies by_rank. Otherwise it is 2.", default=None, at_least=1, none=0
    )
    random_state: int = seed("-D")

    @property
    def _sigma(self) -> int:
        """0 if all neighbours have the same influence."""
        return self.sigma or (_DEFAULT_SIGMA if self.by_rank else 0)

    def _scores(self, table: Table) -> Floats:
        drawn = self._probes(len(table))
        probes = drawn[~np.isnan(table.y[drawn])]
        n_slots = min(self.n_neighbours, len(table))
        by_rank = np.exp(-((np.arange(n_slots) / self._sigma) ** 2)) if self._sigma else np.empty(0)
        score = _for_classes if table.target.is_nominal else _for_numbers
        return score(table, probes, len(drawn), n_slots, by_rank)

    def _probes(self, n_rows: int) -> Ints:
        if self.n_probes is None or self.n_probes >= n_rows:
            return np.arange(n_rows)
        random = JavaRandom(self.random_state)
        return np.array([abs(random.next_int()) % n_rows for _ in range(self.n_probes)], np.int64)

    def _summary(self, table: Table) -> list[str]:
        influence = ["Equal influence nearest neighbours"]
        if self._sigma:
            influence = [
                "Exponentially decreasing (with distance) influence for",
                f"nearest neighbours. Sigma: {self._sigma}",
            ]
        return [
            "ReliefF Ranking Filter",
            f"Instances sampled: {self.n_probes or 'all'}",
            f"Number of nearest neighbours (k): {self.n_neighbours}",
            *influence,
        ]


def _for_classes(table: Table, probes: Ints, n_drawn: int, n_slots: int, by_rank: Floats) -> Floats:
    space, classes = space_of(table), np.nan_to_num(table.y, nan=EMPTY).astype(np.int64)
    shares = np.bincount(classes[classes != EMPTY], minlength=table.n_classes) / len(table)
    sums = np.zeros(table.n_columns)
    for batch, near in neighbours_of(space, probes, classes, n_slots, len(by_rank) > 0):
        _add_hits_and_misses(space, batch, near, classes, shares, by_rank, sums)
    return sums * (1 / n_drawn)


def _for_numbers(table: Table, probes: Ints, n_drawn: int, n_slots: int, by_rank: Floats) -> Floats:
    """P(the column differs | the target differs) − P(the column differs | the target does not)."""
    space, targets = space_of(table), to_unit_range(table.y[None])[0]
    one_group = np.zeros(len(table), np.int64)
    in_target, (in_column, in_both) = 0.0, np.zeros((2, table.n_columns))
    for batch, near in neighbours_of(space, probes, one_group, n_slots, len(by_rank) > 0):
        in_target += _add_differences(space, batch, near, targets, by_rank, in_column, in_both)
    if not 0 < in_target < n_drawn:
        return np.zeros(table.n_columns)
    return in_both / in_target - (in_column - in_both) / (n_drawn - in_target)


@kernel
def _add_hits_and_misses(
    space: Space,
    probes: Ints,
    near: Ints,
    classes: Ints,
    shares: Floats,
    by_rank: Floats,
    sums: Floats,
) -> None:
    """In Weka's order, since rounding decides between columns that are equally good."""
    for i, probe in enumerate(probes):
        own = classes[probe]
        _add_neighbours(space, probe, near[i, own], by_rank, -1.0, sums)
        for other in range(near.shape[1]):
            if other != own:
                factor = 1.0 if len(shares) == 2 else shares[other] / (1 - shares[own])
                _add_neighbours(space, probe, near[i, other], by_rank, factor, sums)


@kernel
def _add_differences(
    space: Space,
    probes: Ints,
    near: Ints,
    targets: Floats,
    by_rank: Floats,
    in_column: Floats,
    in_both: Floats,
) -> float:
    """Add to the differences in each column, and in it and the target. Returns the target's."""
    in_target = 0.0
    for i, probe in enumerate(probes):
        slots = near[i, 0]
        n_filled = _count_filled(slots)
        for rank in range(n_filled):
            row = slots[rank]
            gap = difference(targets[probe], targets[row], np.nan)
            influence = _influence(rank, n_filled, by_rank)
            in_target += gap * influence
            for j, unknown in enumerate(space.unknown):
                own = difference(space.by_row[probe, j], space.by_row[row, j], unknown)
                in_column[j] += own * influence
                in_both[j] += gap * own * influence
    return in_target


@kernel
def _add_neighbours(
    space: Space, probe: int, slots: Ints, by_rank: Floats, factor: float, sums: Floats
) -> None:
    n_filled = _count_filled(slots)
    for rank in range(n_filled):
        here, there = space.by_row[probe], space.by_row[slots[rank]]
        influence = _influence(rank, n_filled, by_rank)
        for j, unknown in enumerate(space.unknown):
            gap = difference(here[j], there[j], unknown)
            sums[j] += factor * (gap * influence if len(by_rank) else gap / n_filled)


@kernel
def _count_filled(slots: Ints) -> int:
    count = 0
    while count < len(slots) and slots[count] != EMPTY:
        count += 1
    return count


@kernel
def _influence(rank: int, n_filled: int, by_rank: Floats) -> float:
    return by_rank[rank] / total(by_rank[:n_filled]) if len(by_rank) else 1 / n_filled
