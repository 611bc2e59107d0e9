"""Finding a stump's test: screen them all, then settle among the best with Weka's arithmetic."""

from typing import Any, NamedTuple

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.impurity import (
    SQUARES,
    SUM,
    WEIGHT,
    clear,
    conditional_entropy,
    copy,
    line_weight,
    scatter,
    tally_width,
)
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import borrowed, kernel
from pukeko.core.runtime.threads import checkpoint, run_each
from pukeko.core.table import Table
from pukeko.trees._stump.classes import information, pair_classes, screen_classes
from pukeko.trees._stump.index import Blocks, StumpIndex, rows_of, stump_index
from pukeko.trees._stump.numbers import pair_numbers, screen_numbers

LEFT, RIGHT, MISSING = 0, 1, 2
_TRIAL, _BEST = 0, 1


class Test(NamedTuple):
    column: int
    point: float
    """The threshold, or the position of the label that goes left."""
    tally: Floats
    """A line for each of LEFT, RIGHT and MISSING."""


_Rows = tuple[Floats, Floats, bool]
"""The targets, the weights, and whether the targets are numbers."""


def best_test(table: Table) -> Test | None:
    """The first test of least entropy or squared error, if any column offers one."""
    if not (len(table) and table.n_columns and table.weights[table.weights.argmax()] > 0):
        return None
    index, is_nominal = stump_index(table), table.schema.is_nominal
    gains, bar = _screen(table, index)
    rows = table.y, table.weights, not table.n_classes
    tallies = np.zeros((2, 3, tally_width(table.target)))
    test, least = None, np.inf
    for j in dict.fromkeys(index.owners[gains >= bar].tolist()):
        checkpoint()
        if is_nominal[j]:
            cost, point = _best_label(index.blocks, j, rows, gains, bar, least, tallies)
        else:
            values, arrived = table.columns[j], index.arrived(j, table.columns[j])
            cost, point = _best_cut(
                index.blocks, j, values, arrived, rows, gains, bar, least, tallies
            )
        if cost < least:
            test, least = Test(j, point, tallies[_BEST]), cost
    return test


def _screen(table: Table, index: StumpIndex) -> tuple[Floats, float]:
    """The gain in each block, and how much a block needs to have a chance."""
    columns, is_nominal, n_classes = table.columns, table.schema.is_nominal, table.n_classes
    pairs, totals = np.empty((len(table), 2)), np.empty(n_classes or 3)
    gains = np.zeros(len(index.owners))
    noise = (pair_classes if n_classes else pair_numbers)(
        table.y, table.weights, pairs.ravel(), totals
    )

    def screen(job: tuple[int, int]) -> None:
        space = np.empty((5, max(n_classes, 3), index.most_tests))
        if n_classes:
            by_column = np.empty((job[1] - job[0], n_classes + 2))
            screen_classes(
                index.blocks,
                columns,
                is_nominal,
                table.y,
                pairs,
                totals,
                noise,
                space,
                by_column,
                gains,
                *job,
            )
        else:
            screen_numbers(
                index.blocks, columns, is_nominal, pairs, totals, noise, space, gains, *job
            )

    if len(index.jobs) == 1:
        screen(index.jobs[0])
    else:
        run_each(screen, index.jobs)
    return gains, gains[gains.argmax()] - noise


@kernel
def _try(tallies: Floats, numeric: bool, least: float) -> float:
    """The trial's cost. If that is less than `least`, its tally becomes the best."""
    tally, width = tallies[_TRIAL], tallies.shape[2]
    if numeric:
        cost = scatter(tally, 3)
    else:
        cost, weight = conditional_entropy(tally, 3, width), 0.0
        for line in range(3):
            weight += line_weight(tally, line, width)
        if weight < TOLERANCE:  # which makes Weka's entropy 0 for every test
            for line in range(3):
                cost += information(tally[line])
    if cost < least:
        copy(tally, tallies[_BEST], 3, width)
    return cost


@kernel
def _best_cut(
    arrays: Any,
    j: int,
    values: Floats,
    arrived: np.ndarray,
    rows: _Rows,
    gains: Floats,
    bar: float,
    least: float,
    tallies: Floats,
) -> tuple[float, float]:
    """Start with all rows on the right, and move them left in ascending order."""
    blocks, tally = Blocks(*arrays), tallies[_TRIAL]
    order, missing_block = blocks.orders[j + 1], blocks.firsts[j + 1] - 1
    n_known = blocks.starts[missing_block]
    clear(tally, 3, tally.shape[1])
    _add_rows(tally[RIGHT], arrived[:n_known], rows, 1.0)
    _add_rows(tally[MISSING], arrived[n_known:], rows, 1.0)
    threshold, n_left = 0.0, 0
    for block in range(blocks.firsts[j], missing_block):
        if gains[block] >= bar:
            start = blocks.starts[block] if blocks.is_mixed[block] else blocks.ends[block] - 1
            for cut in range(start + 1, min(blocks.ends[block] + 1, n_known)):
                below, above = values[order[cut - 1]], values[order[cut]]
                if below < above:
                    _add_rows(tally[LEFT], order[n_left:cut], rows, 1.0)
                    _add_rows(tally[RIGHT], order[n_left:cut], rows, -1.0)
                    n_left, cost = cut, _try(tallies, rows[2], least)
                    if cost < least:
                        middle = below / 2 + above / 2
                        least, threshold = cost, middle if middle < above else below
    return least, threshold


@kernel
def _add_rows(line: Floats, order: np.ndarray, rows: _Rows, sign: float) -> None:
    """Count each row in turn. Sums that stay out of memory are several times faster."""
    y, weights, numeric = rows
    if numeric:
        moment, squares, mass = line[SUM], line[SQUARES], line[WEIGHT]
        for row in order:
            value, weight = y[row], sign * weights[row]
            moment += value * weight
            squares += value * value * weight
            mass += weight
        line[SUM], line[SQUARES], line[WEIGHT] = moment, squares, mass
    elif len(line) == 2:
        first, second = line[0], line[1]
        for row in order:
            weight = sign * weights[row]
            first, second = first + weight * (1 - y[row]), second + weight * y[row]
        line[0], line[1] = first, second
    else:
        for row in order:
            line[np.uint32(y[row])] += sign * weights[row]


@kernel
def _best_label(
    arrays: Any, j: int, rows: _Rows, gains: Floats, bar: float, least: float, tallies: Floats
) -> tuple[float, float]:
    """Try each label against all the others."""
    blocks, tally, width = borrowed(Blocks(*arrays)), tallies[_TRIAL], tallies.shape[2]
    first = blocks.firsts[j]
    n_labels = blocks.firsts[j + 1] - first - 1
    by_label = np.zeros((n_labels + 2, width))
    missing, known, chosen = n_labels, n_labels + 1, 0
    for label in range(n_labels + 1):
        _add_rows(by_label[label], rows_of(blocks, j, first + label), rows, 1.0)
    for label in range(n_labels):
        for k in range(width):
            by_label[known, k] += by_label[label, k]
    for label in range(n_labels):
        if gains[first + label] >= bar:
            for k in range(width):
                tally[LEFT, k], tally[MISSING, k] = by_label[label, k], by_label[missing, k]
                tally[RIGHT, k] = by_label[known, k] - by_label[label, k]
            cost = _try(tallies, rows[2], least)
            if cost < least:
                least, chosen = cost, label
    return least, float(chosen)
