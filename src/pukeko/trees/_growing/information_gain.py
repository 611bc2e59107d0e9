"""The grower of REPTree and RandomTree: the test that lowers entropy or squared error most."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints, Records
from pukeko.core.compat.impurity import SQUARES, SUM, WEIGHT, copy, line_weight
from pukeko.core.compat.random import next_below
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import borrowed, kernel
from pukeko.trees._growing.column_gain import Work, column_gain
from pukeko.trees._growing.growth import NONE, SPELL, Growth, close, distribute, split
from pukeko.trees._growing.ordering import assign_slots
from pukeko.trees._growing.ranks import Predictors
from pukeko.trees._growing.tree import BELOW, BY_LABEL


class Limits(NamedTuple):
    min_weight: float
    min_variance: float
    max_depth: int
    two_large_branches: bool
    """Whether a test needs two branches of `min_weight`."""


class Draws(NamedTuple):
    """Which columns a node tries."""

    pool: Ints
    n_tried: int
    """At least this many are drawn. With 0, all are tried in order."""
    state: Ints
    first_drawn_wins: bool


@kernel
def grow_by_gain(
    growth: Growth, data: Predictors, work: Work, limits: Limits, draws: Draws
) -> Growth:
    data, work, draws = borrowed((data, work, draws))
    best, best_shares, cells = np.empty_like(work.tally), np.empty_like(work.shares), 0
    numeric = len(work.ordered.classes) == 0
    while growth.current != NONE and cells < SPELL:
        parent = growth.current
        node = growth.nodes[parent]
        rows = borrowed(growth.entries)[node.start : node.stop]
        if node.depth >= limits.max_depth or _is_settled(
            rows, growth.tallies[parent], numeric, limits
        ):
            growth = close(growth)
            continue
        n_slots = 0 if numeric else assign_slots(rows, work.ordered)
        width, n_columns = 3 if numeric else n_slots, len(draws.pool)
        column, most, point, n_lines = NONE, -np.inf, 0.0, 0
        for tried in range(n_columns):
            if 0 < draws.n_tried <= tried and most > TOLERANCE:
                break
            j = _draw(draws, n_columns - tried) if draws.n_tried else tried
            gain, cut = column_gain(rows, data, j, n_slots, work, most)
            if gain > most or (gain == most and j < column and not draws.first_drawn_wins):
                column, most, point = j, gain, cut
                n_lines = data.n_ranks[j] if data.is_nominal[j] else 2
                copy(work.tally, best, n_lines, width)
                for line in range(n_lines):
                    best_shares[line] = work.shares[line]
            cells += len(rows)
        n_large = 0
        for line in range(n_lines):
            weight = best[line, WEIGHT] if numeric else line_weight(best, line, width)
            n_large += weight >= limits.min_weight
        if not most > TOLERANCE or (limits.two_large_branches and n_large < 2):
            growth = close(growth)
            continue
        node.gain = most
        growth = split(growth, data, column, BY_LABEL if data.is_nominal[column] else BELOW, point)
        for line in range(n_lines):
            child = growth.n_nodes - n_lines + line
            growth.nodes[child].share = best_shares[line]
            for k in range(width):
                growth.tallies[child, k if numeric else work.ordered.classes[k]] = best[line, k]
        growth = distribute(growth, data.columns, parent, True)
    return growth


@kernel
def _draw(draws: Draws, n_left: int) -> int:
    """Move a random column to the back of the pool, which is never put in order again."""
    pool, drawn = draws.pool, next_below(draws.state, n_left)
    pool[drawn], pool[n_left - 1] = pool[n_left - 1], pool[drawn]
    return pool[n_left - 1]


@kernel
def _is_settled(rows: Records, tally: Floats, numeric: bool, limits: Limits) -> bool:
    """Whether a node is too light, or too pure, to split."""
    weight = tally[WEIGHT] if numeric else tally.sum()
    if len(rows) == 0 or weight < 2 * limits.min_weight:
        return True
    if not numeric:
        return abs(weight - tally.max()) < TOLERANCE
    return (tally[SQUARES] - tally[SUM] * tally[SUM] / weight) / weight < limits.min_variance
