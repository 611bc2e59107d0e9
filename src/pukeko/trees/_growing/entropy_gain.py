"""Information gain: how much a test on one column lowers the entropy of the class.

Each function leaves its test's branches in `space.trial`, and returns the gain in bits, the
threshold and the number of branches. A gain clearly below `to_beat` may be given as −∞.
"""

import numpy as np

from pukeko.core.arrays import Floats, Records
from pukeko.core.compat.impurity import LN2, conditional_entropy, line_weight, prior_entropy
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import inline_kernel, kernel, unsigned
from pukeko.trees._growing.counting import Counting, scan_counts, tally_cut
from pukeko.trees._growing.ordering import count_known, in_order
from pukeko.trees._growing.ranks import Predictors
from pukeko.trees._growing.space import (
    Branches,
    Space,
    list_lacking,
    tally_labels,
    threshold,
    to_shares,
)
from pukeko.trees._growing.weighing import Weighing, scan_entropies

_NOISE = 1e-9
_LEFT, _RIGHT = 0, 1


@inline_kernel
def gain_by_counts(
    way: Counting, rows: Records, data: Predictors, j: int, n_slots: int, to_beat: float
) -> tuple[float, float, int]:
    steps, trial = way.space.steps, way.space.trial
    if data.is_nominal[j]:
        n_lines, _ = tally_labels(rows, data, j, n_slots, way.space)
        return _completed_gain(trial, n_lines, n_slots, steps, 0, 0), 0.0, n_lines
    n, _, unsplit, weight = scan_counts(way, rows, data, j, n_slots)
    bar, most = _screen(steps, n, unsplit, weight)
    if most < to_beat:
        return -np.inf, 0.0, 2

    # Backwards, so that the first of equally good cuts is the last to be tallied.
    most, best, tallied = -np.inf, 0, 0
    for i in range(n - 2, -1, -1):
        if (steps[i].cost < bar) & (steps[i].rank < steps[i + 1].rank):
            tally_cut(way, len(rows), data.ranks, j, steps[i].rank, n_slots)
            gain, tallied = _completed_gain(trial, 2, n_slots, steps, 0, 0), i
            if gain >= most:
                most, best = gain, i
    if tallied != best:
        tally_cut(way, len(rows), data.ranks, j, steps[best].rank, n_slots)
        _completed_gain(trial, 2, n_slots, steps, 0, 0)
    return most, threshold(data, j, steps, best + 1), 2


@inline_kernel
def gain_by_weights(
    way: Weighing, rows: Records, data: Predictors, j: int, n_slots: int, to_beat: float
) -> tuple[float, float, int]:
    """Rows that lack the value can only lower a gain, so the others alone may rule a column out."""
    space, steps, trial = way.space, way.space.steps, way.space.trial
    point, n_known, length, n_lines = 0.0, 0, 0, 2
    if data.is_nominal[j]:
        n_lines, has_others = tally_labels(rows, data, j, n_slots, space)
        if has_others:
            if _is_hopeless(trial.tally, n_lines, n_slots, to_beat):
                return -np.inf, 0.0, n_lines
            length = list_lacking(rows, data, j, space)
    else:
        in_order(way.sorter, rows, data, j, space)
        length = len(rows)
        n_known = count_known(steps, length, data.n_ranks[j])
        unsplit, weight = scan_entropies(steps, n_known, space.slots, n_slots, way.terms)
        bar, most = _screen(steps, n_known, unsplit, weight)
        if most < to_beat:
            return -np.inf, 0.0, 2
        point = threshold(data, j, steps, _best_cut(space, n_known, n_slots, bar))
    return _completed_gain(trial, n_lines, n_slots, steps, n_known, length), point, n_lines


@inline_kernel
def _screen(steps: Records, n: int, unsplit: float, weight: float) -> tuple[float, float]:
    """The cost below which a cut may be the best, and the most that any can gain, in bits."""
    if weight < 2 * TOLERANCE:  # Weka takes all entropies to be 0
        return np.inf, np.inf
    least, noise = np.inf, _NOISE * weight
    for i in range(n - 1):
        cost = steps[i].cost
        cost = cost if steps[i].rank < steps[i + 1].rank else np.inf
        least = cost if cost < least else least
    return least + noise, (max(unsplit - least, 0.0) + noise) / (weight * LN2)


@inline_kernel
def _is_hopeless(tally: Floats, n_lines: int, n_slots: int, to_beat: float) -> bool:
    known = 0.0
    for line in range(n_lines):
        known += line_weight(tally, line, n_slots)
    gain = prior_entropy(tally, n_lines, n_slots) - conditional_entropy(tally, n_lines, n_slots)
    return known >= 2 * TOLERANCE and gain + _NOISE < to_beat


@inline_kernel
def _best_cut(space: Space, n: int, n_slots: int, bar: float) -> int:
    """Start with all rows on the right, and move them left in turn. Leaves the best tally.

    Only the cuts that cost less than `bar` are measured. Returns the number of rows on the left.
    """
    steps, tally = space.steps, space.trial.tally
    _all_right(space.slots, n_slots, tally)
    n_moved = max(n - 1, 0)
    while n_moved and not steps[n_moved - 1].cost < bar:
        n_moved -= 1
    before, most, n_left = prior_entropy(tally, 2, n_slots), -np.inf, 0
    for i in range(n_moved):
        _move_left(tally, steps[i])
        if (steps[i].cost < bar) & (steps[i].rank < steps[i + 1].rank):
            gain = before - conditional_entropy(tally, 2, n_slots)
            if gain > most:
                most, n_left = gain, i + 1
    if n_left < n_moved:  # going there again is cheaper than a copy at every improvement
        _all_right(space.slots, n_slots, tally)
        for i in range(n_left):
            _move_left(tally, steps[i])
    return n_left


@kernel
def _completed_gain(
    branches: Branches, n_lines: int, n_slots: int, steps: Records, start: int, stop: int
) -> float:
    """The rows in steps[start:stop] lack the value, and go down every branch, in parts."""
    tally, lines = branches
    for line in range(n_lines):
        lines[line].share = line_weight(tally, line, n_slots)
    to_shares(lines, n_lines)
    for i in range(start, stop):
        slot, weight = unsigned(int(steps[i].y)), steps[i].weight
        for line in range(n_lines):
            tally[line, slot] += lines[line].share * weight
    return prior_entropy(tally, n_lines, n_slots) - conditional_entropy(tally, n_lines, n_slots)


@inline_kernel
def _all_right(slots: Records, n_slots: int, tally: Floats) -> None:
    for k in range(n_slots):
        tally[_LEFT, k], tally[_RIGHT, k] = 0.0, slots[k].total


@inline_kernel
def _move_left(tally: Floats, step: Records) -> None:
    slot = unsigned(int(step.y))
    tally[_LEFT, slot] += step.weight
    tally[_RIGHT, slot] -= step.weight
