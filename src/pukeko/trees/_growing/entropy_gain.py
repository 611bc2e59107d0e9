"""Information gain: how much a test on one column lowers the entropy of the class."""

import numpy as np

from pukeko.core.arrays import Floats, Records
from pukeko.core.compat.impurity import LN2, clear, conditional_entropy, line_weight, prior_entropy
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import inline_kernel
from pukeko.trees._growing.ordering import Ordered, count_known, in_any_order, scan_entropies
from pukeko.trees._growing.ranks import Predictors
from pukeko.trees._growing.trial import (
    ANY_ORDER,
    LEFT,
    RIGHT,
    Branches,
    Work,
    all_right,
    count_branches,
    in_wekas_order,
    threshold,
    to_shares,
)

_NOISE = 1e-9


@inline_kernel
def entropy_gain(
    rows: Records, data: Predictors, j: int, n_slots: int, to_beat: float, work: Work, out: Branches
) -> tuple[float, float]:
    """The gain in bits, and the threshold. A gain clearly below `to_beat` may be given as −∞."""
    ordered, tally, n_branches = work.ordered, out.tally, count_branches(data, j)
    clear(tally, n_branches, n_slots)
    if data.is_nominal[j]:
        point, n_known = 0.0, 0
        length = _tally_labels(rows, data, j, ordered, tally)
    else:
        if work.order == ANY_ORDER:
            length = in_any_order(rows, data, j, n_slots, ordered)
        else:
            length = in_wekas_order(rows, data, j, False, work)
        n_known = count_known(ordered.values, length)
        bar, most = _screen(ordered, n_known, n_slots)
        if most < to_beat and n_known == length:
            return -np.inf, 0.0
        point = best_entropy_cut(ordered, n_known, n_slots, bar, work.whole, tally)

    # A row that lacks the value goes down every branch, in parts.
    for branch in range(n_branches):
        out.shares[branch] = line_weight(tally, branch, n_slots)
    to_shares(out.shares, n_branches)
    for i in range(n_known, length):
        for branch in range(n_branches):
            tally[branch, int(ordered.y[i])] += out.shares[branch] * ordered.weights[i]
    before = prior_entropy(tally, n_branches, n_slots)
    return before - conditional_entropy(tally, n_branches, n_slots), point


@inline_kernel
def best_entropy_cut(
    ordered: Ordered, n: int, n_slots: int, bar: float, whole: Floats, tally: Floats
) -> float:
    """Start with all rows on the right, and move them left in turn. Leaves the best tally.

    Only the cuts that `_screen` found to cost less than `bar` are measured.
    """
    clear(whole, 1, n_slots)
    for i in range(n):
        whole[0, int(ordered.y[i])] += ordered.weights[i]
    all_right(whole, n_slots, tally)
    n_moved = max(n - 1, 0)
    while n_moved and not ordered.costs[n_moved - 1] < bar:
        n_moved -= 1
    before, most, n_left = prior_entropy(tally, 2, n_slots), -np.inf, 0
    for i in range(n_moved):
        _move_left(tally, int(ordered.y[i]), ordered.weights[i])
        if ordered.costs[i] < bar:
            gain = before - conditional_entropy(tally, 2, n_slots)
            if gain > most:
                most, n_left = gain, i + 1
    if n_left < n_moved:  # going there again is cheaper than a copy at every improvement
        all_right(whole, n_slots, tally)
        for i in range(n_left):
            _move_left(tally, int(ordered.y[i]), ordered.weights[i])
    return threshold(ordered.values, n_left)


@inline_kernel
def _screen(ordered: Ordered, n: int, n_slots: int) -> tuple[float, float]:
    """The cost below which a cut may be the best, and the most that any can gain, in bits."""
    unsplit, weight = scan_entropies(ordered, n, n_slots)
    if weight < 2 * TOLERANCE:  # Weka takes all entropies to be 0
        return np.inf, np.inf
    least, noise = np.inf, _NOISE * weight
    for i in range(n - 1):
        least = min(least, ordered.costs[i])
    return least + noise, (max(unsplit - least, 0.0) + noise) / (weight * LN2)


@inline_kernel
def _tally_labels(rows: Records, data: Predictors, j: int, missing: Ordered, tally: Floats) -> int:
    """Count the rows whose label is known. List the others, and return their number."""
    n_labels, n_missing = data.n_ranks[j], 0
    for i in range(len(rows)):
        label = data.ranks[j, rows[i].row]
        if label < n_labels:
            tally[label, rows[i].slot] += rows[i].weight
        else:
            missing.y[n_missing], missing.weights[n_missing] = rows[i].slot, rows[i].weight
            n_missing += 1
    return n_missing


@inline_kernel
def _move_left(tally: Floats, slot: int, weight: float) -> None:
    tally[LEFT, slot] += weight
    tally[RIGHT, slot] -= weight
