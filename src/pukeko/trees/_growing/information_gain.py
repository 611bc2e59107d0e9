"""The grower of REPTree and RandomTree: the test that lowers entropy or squared error most."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints, Records
from pukeko.core.compat.impurity import N_MOMENTS, SQUARES, SUM, WEIGHT, copy, line_weight
from pukeko.core.compat.random import next_below
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import borrowed, inline_kernel, kernel
from pukeko.trees._growing.entropy_gain import entropy_gain
from pukeko.trees._growing.growth import NONE, Growth, close, distribute, if_moved, may_go_on, split
from pukeko.trees._growing.ordering import assign_slots
from pukeko.trees._growing.ranks import Predictors
from pukeko.trees._growing.tree import BELOW, BY_LABEL
from pukeko.trees._growing.trial import Branches, Work, count_branches
from pukeko.trees._growing.variance_gain import variance_gain


class Rules(NamedTuple):
    numeric: bool
    min_weight: float
    min_variance: float
    max_depth: int
    two_large_branches: bool
    """Whether a test needs two branches of `min_weight`."""


class Draws(NamedTuple):
    """Which columns a node tries."""

    pool: Ints
    at_random: bool
    """Otherwise they are tried in order."""
    n_tried: int
    """At least this many are tried, and more until one gains something."""
    state: Ints
    first_drawn_wins: bool


@kernel
def grow_by_gain(
    growth: Growth,
    entries: Records,
    data: Predictors,
    rules: Rules,
    draws: Draws,
    work: Work,
    trial: Branches,
    best: Branches,
) -> Records | None:
    growth, data, draws, work, trial, best = borrowed((growth, data, draws, work, trial, best))
    n_columns, numeric, cells = len(draws.pool), rules.numeric, 0
    while may_go_on(growth, cells):
        current = growth.cursor.current
        node = growth.nodes[current]
        rows = borrowed(entries)[node.start : node.stop]
        if node.depth >= rules.max_depth or _is_settled(rows, growth.tallies[current], rules):
            close(growth)
            continue

        width = N_MOMENTS if numeric else assign_slots(rows, work.ordered)
        column, most, point, n_branches = NONE, -np.inf, 0.0, 0
        for tried in range(n_columns):
            if tried >= draws.n_tried and most > TOLERANCE:
                break
            j = _draw(draws, n_columns - tried) if draws.at_random else tried
            if numeric:
                gain, cut = variance_gain(rows, data, j, work, trial)
            else:
                gain, cut = entropy_gain(rows, data, j, width, most, work, trial)
            if gain > most or (gain == most and j < column and not draws.first_drawn_wins):
                column, most, point, n_branches = j, gain, cut, count_branches(data, j)
                _copy_branches(trial, best, n_branches, width)
            cells += len(rows)
        if not (most > TOLERANCE and _has_enough_weight(best.tally, n_branches, width, rules)):
            close(growth)
            continue

        node.gain = most
        split(growth, data, column, BY_LABEL if data.is_nominal[column] else BELOW, point)
        for branch in range(n_branches):
            child = node.first_child + branch
            growth.nodes[child].share = best.shares[branch]
            for k in range(width):
                place = k if numeric else work.ordered.classes[k]
                growth.tallies[child, place] = best.tally[branch, k]
        entries = distribute(growth, entries, data.columns, current, True)
    return if_moved(growth, entries)


@inline_kernel
def _copy_branches(source: Branches, destination: Branches, n_branches: int, width: int) -> None:
    copy(source.tally, destination.tally, n_branches, width)
    for branch in range(n_branches):
        destination.shares[branch] = source.shares[branch]


@inline_kernel
def _has_enough_weight(tally: Floats, n_branches: int, width: int, rules: Rules) -> bool:
    if not rules.two_large_branches:
        return True
    n_large = 0
    for branch in range(n_branches):
        weight = tally[branch, WEIGHT] if rules.numeric else line_weight(tally, branch, width)
        if weight >= rules.min_weight:
            n_large += 1
    return n_large >= 2


@kernel
def _draw(draws: Draws, n_left: int) -> int:
    """Move a random column to the back of the pool, which is never put in order again."""
    pool, drawn = draws.pool, next_below(draws.state, n_left)
    pool[drawn], pool[n_left - 1] = pool[n_left - 1], pool[drawn]
    return pool[n_left - 1]


@kernel
def _is_settled(rows: Records, tally: Floats, rules: Rules) -> bool:
    """Whether a node is too light, or too pure, to split."""
    weight = tally[WEIGHT] if rules.numeric else tally.sum()
    if len(rows) == 0 or weight < 2 * rules.min_weight:
        return True
    if not rules.numeric:
        return abs(weight - tally.max()) < TOLERANCE
    return (tally[SQUARES] - tally[SUM] * tally[SUM] / weight) / weight < rules.min_variance
