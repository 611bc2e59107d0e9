"""Finding a stump's test: screen them all, then settle among the best with Weka's arithmetic."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Indices
from pukeko.core.impurity import add_row, conditional_entropy, copy, scatter
from pukeko.core.jit import kernel
from pukeko.core.table import Table
from pukeko.trees.stump_index import stump_index
from pukeko.trees.stump_screen import screen_classes, screen_numbers

LEFT, RIGHT, MISSING = 0, 1, 2


class Test(NamedTuple):
    column: int
    point: float
    """The threshold, or the position of the label that goes left."""
    tally: Floats
    """A line for each of LEFT, RIGHT and MISSING."""


def best_test(table: Table) -> Test | None:
    """The first test of least entropy or squared error, if any column offers one."""
    index, is_nominal = stump_index(table), table.schema.is_nominal
    y, weights, numeric = table.y, table.weights, not table.target.is_nominal
    gains, peaks = np.empty(index.bin_starts[-1]), np.empty(table.n_columns)
    if numeric:
        noise = screen_numbers(index, is_nominal, y, weights, gains, peaks)
    else:
        noise = screen_classes(index, is_nominal, y, table.n_classes, weights, gains, peaks)
    bar = peaks.max(initial=0.0) - noise

    best, least = None, np.inf
    for j in (peaks >= bar).nonzero()[0].tolist():
        tally = np.zeros((3, table.n_classes or 3))
        hopeful = gains[index.bin_starts[j] : index.bin_starts[j + 1] - 1] >= bar
        settle = _best_label if is_nominal[j] else _best_cut
        orders = index.orders[j : j + 2]
        cost, point = settle(table.columns[j], orders, y, weights, numeric, hopeful, tally)
        if cost < least:
            best, least = Test(j, point, tally), cost
    return best


@kernel
def _cost(tally: Floats, numeric: bool) -> float:
    return scatter(tally, 3) if numeric else conditional_entropy(tally, 3, tally.shape[1])


@kernel
def _best_cut(
    values: Floats,
    orders: Indices,
    y: Floats,
    weights: Floats,
    numeric: bool,
    hopeful: Bools,
    best: Floats,
) -> tuple[float, float]:
    """Start with all rows on the right, and move them left in ascending order."""
    tally = np.zeros(best.shape)
    for row in orders[0]:
        add_row(tally, MISSING if np.isnan(values[row]) else RIGHT, y[row], weights[row], numeric)
    last = len(hopeful) - 2
    while last > 0 and not hopeful[last]:
        last -= 1
    least, threshold, gap = np.inf, 0.0, 0
    for i in range(orders.shape[1] - 1):
        row = orders[1, i]
        add_row(tally, LEFT, y[row], weights[row], numeric)
        add_row(tally, RIGHT, y[row], -weights[row], numeric)
        below, above = values[row], values[orders[1, i + 1]]
        cost = _cost(tally, numeric) if hopeful[gap] and below < above else np.inf
        if cost < least:
            middle = below / 2 + above / 2
            least, threshold = cost, middle if middle < above else below
            copy(tally, best, 3, best.shape[1])
        gap += below < above
        if gap > last:
            break
    return least, threshold


@kernel
def _best_label(
    codes: Floats,
    orders: Indices,
    y: Floats,
    weights: Floats,
    numeric: bool,
    hopeful: Bools,
    best: Floats,
) -> tuple[float, float]:
    """Try each label against all the others."""
    n_labels, width = len(hopeful), best.shape[1]
    by_label, known, tally = np.zeros((n_labels + 1, width)), np.zeros(width), np.zeros(best.shape)
    for row in orders[0]:
        label = n_labels if np.isnan(codes[row]) else int(codes[row])
        add_row(by_label, label, y[row], weights[row], numeric)
    for label in range(n_labels):
        for k in range(width):
            known[k] += by_label[label, k]
    least, chosen = np.inf, 0
    for label in range(n_labels):
        if hopeful[label]:
            for k in range(width):
                tally[LEFT, k], tally[MISSING, k] = by_label[label, k], by_label[n_labels, k]
                tally[RIGHT, k] = known[k] - by_label[label, k]
            cost = _cost(tally, numeric)
            if cost < least:
                least, chosen = cost, label
                copy(tally, best, 3, width)
    return least, float(chosen)
