"""The grower of REPTree and RandomTree: the test that lowers entropy or squared error most."""

from typing import Any, NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints, Records
from pukeko.core.compat.impurity import SQUARES, SUM, WEIGHT, copy, line_weight
from pukeko.core.compat.random import next_below
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import inline_kernel, kernel
from pukeko.core.runtime.variants import by_kind
from pukeko.trees._growing.counting import Counting, prepare_counts
from pukeko.trees._growing.distribution import distribute, enter
from pukeko.trees._growing.entropy_gain import gain_by_counts, gain_by_weights
from pukeko.trees._growing.growth import Growth, close, may_go_on, split
from pukeko.trees._growing.ranks import Predictors
from pukeko.trees._growing.space import Branches
from pukeko.trees._growing.tree import BELOW, BY_LABEL, BY_SOME_LABELS, NONE
from pukeko.trees._growing.variance_gain import Summing, gain_by_sums, prepare_sums
from pukeko.trees._growing.weighing import Weighing, prepare_weights

_prepare = by_kind({Counting: prepare_counts, Weighing: prepare_weights, Summing: prepare_sums})
_gain = by_kind({Counting: gain_by_counts, Weighing: gain_by_weights, Summing: gain_by_sums})

_FEW_LEAVES = 3  # so many empty ones are kept, since a branch for every label is found sooner


class Rules(NamedTuple):
    numeric: bool
    min_weight: float
    min_variance: float
    max_depth: int
    two_large_branches: bool
    """Whether a test needs two branches of `min_weight`."""
    omits_empty_leaves: bool
    """Whether a test of labels may do without the leaves that no row reaches."""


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
    growth: Growth, data: Predictors, way: Any, rules: Rules, draws: Draws, best: Branches
) -> None:
    nodes, cursor, n_columns, cells = growth.nodes, growth.cursor, len(draws.pool), 0
    while may_go_on(growth, cells):
        current, (start, stop) = cursor.current, _columns_to_try(cursor, growth.offers)
        cursor.is_surveyed = False
        node, own = nodes[current], growth.tallies[current]
        cells += 1
        if node.depth >= rules.max_depth or _is_settled(node, own, rules):
            close(cursor, node)
            continue

        enter(nodes, growth.entries, node)
        rows = growth.entries[node.start : node.stop]
        width = _prepare(way, rows, own)
        column, most, point, n_lines = NONE, -np.inf, 0.0, 0
        for tried in range(start, stop):
            if tried >= draws.n_tried and most > TOLERANCE:
                break
            j = _draw(draws, n_columns - tried) if draws.at_random else tried
            gain, cut, n_own = _gain(way, rows, data, j, width, max(most, TOLERANCE))
            growth.offers[j].gain = gain
            if gain > most or (gain == most and j < column and not draws.first_drawn_wins):
                column, most, point, n_lines = j, gain, cut, n_own
                _copy_branches(way.space.trial, best, n_lines, width)
            cells += len(rows)
        will_do = most > TOLERANCE and _has_enough_weight(best.tally, n_lines, width, rules)
        if cursor.survey_stop or not will_do:
            close(cursor, node)
            continue

        test, n_children = BELOW, n_lines
        if data.is_nominal[column]:
            omits = rules.omits_empty_leaves and n_lines + _FEW_LEAVES < data.n_ranks[column]
            test, n_children = (
                (BY_SOME_LABELS, n_lines) if omits else (BY_LABEL, data.n_ranks[column])
            )
        node.gain = most
        split(growth, data, column, test, point, n_children)
        for line in range(n_lines):
            branch = line if test == BELOW else best.lines[line].label
            child = node.first_child + (branch if test == BY_LABEL else line)
            nodes[child].branch, nodes[child].share = branch, best.lines[line].share
            for k in range(width):
                place = k if rules.numeric else way.space.slots[k].label
                growth.tallies[child, place] = best.tally[line, k]
        distribute(growth, data, current)


@inline_kernel
def _columns_to_try(cursor: Records, offers: Records) -> tuple[int, int]:
    """All, or those of a survey, or after a survey just its winner."""
    if not cursor.is_surveyed:
        return cursor.survey_start, cursor.survey_stop or len(offers)
    best, most = 0, -np.inf
    for j in range(len(offers)):
        if offers[j].gain > most:
            best, most = j, offers[j].gain
    return best, best + 1


@inline_kernel
def _copy_branches(source: Branches, destination: Branches, n_lines: int, width: int) -> None:
    copy(source.tally, destination.tally, n_lines, width)
    for line in range(n_lines):
        destination.lines[line] = source.lines[line]


@inline_kernel
def _has_enough_weight(tally: Floats, n_lines: int, width: int, rules: Rules) -> bool:
    if not rules.two_large_branches:
        return True
    n_large = 0
    for line in range(n_lines):
        weight = tally[line, WEIGHT] if rules.numeric else line_weight(tally, line, width)
        if weight >= rules.min_weight:
            n_large += 1
    return n_large >= 2


@inline_kernel
def _draw(draws: Draws, n_left: int) -> int:
    """Move a random column to the back of the pool, which is never put in order again."""
    pool, drawn = draws.pool, next_below(draws.state, n_left)
    pool[drawn], pool[n_left - 1] = pool[n_left - 1], pool[drawn]
    return pool[n_left - 1]


@inline_kernel
def _is_settled(node: Records, tally: Floats, rules: Rules) -> bool:
    """Whether a node is too empty, too light or too pure to split."""
    if node.start == node.stop and not (node.n_awaited and node.share > 0):
        return True
    if rules.numeric:
        weight = tally[WEIGHT]
        variance = (tally[SQUARES] - tally[SUM] * tally[SUM] / weight) / weight
        return (weight < 2 * rules.min_weight) | (variance < rules.min_variance)
    weight, most = 0.0, -np.inf
    for k in range(len(tally)):
        weight, most = weight + tally[k], max(most, tally[k])
    return (weight < 2 * rules.min_weight) | (abs(weight - most) < TOLERANCE)
