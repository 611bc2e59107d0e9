"""Finding a stump's test: screen them all, then settle among the best with Weka's arithmetic."""

import math
from typing import Any, NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats
from pukeko.core.compat.impurity import (
    SQUARES,
    SUM,
    WEIGHT,
    conditional_entropy,
    copy,
    scatter,
    tally_width,
)
from pukeko.core.data.statistics import TOLERANCE, total
from pukeko.core.runtime.jit import borrowed, kernel, unsigned
from pukeko.core.runtime.threads import checkpoint, run_each
from pukeko.core.table import Table
from pukeko.trees._stump.classes import information, pair_classes, screen_classes
from pukeko.trees._stump.index import Blocks, StumpIndex, rows_of, stump_index
from pukeko.trees._stump.numbers import pair_numbers, screen_numbers

LEFT, RIGHT, MISSING = 0, 1, 2


class Test(NamedTuple):
    column: int
    point: float
    """The threshold, or the position of the label that goes left."""
    tally: Floats
    """A line for each of LEFT, RIGHT and MISSING."""


class _Rows(NamedTuple):
    y: Floats
    weights: Floats
    numeric: bool


def best_test(table: Table) -> Test | None:
    """The first test of least entropy or squared error, if any column offers one."""
    if not len(table) or not table.weights[table.weights.argmax()] > 0:
        return None
    index, columns, is_nominal = stump_index(table), table.columns, table.schema.is_nominal
    gains, bar = _screen(table, index)
    y, weights, numeric = table.y, table.weights, not table.target.is_nominal
    tally = np.zeros((3, tally_width(table.target)))
    test, least = None, np.inf
    for first, last in index.jobs:
        checkpoint()
        j, point, least = _settle(
            index.blocks,
            columns,
            is_nominal,
            y,
            weights,
            numeric,
            gains,
            bar,
            first,
            last,
            least,
            tally,
        )
        if j >= 0:
            test = Test(j, point, tally)
    return test


def _screen(table: Table, index: StumpIndex) -> tuple[Floats, float]:
    """The gain in each block, and how much a block needs to have a chance."""
    columns, is_nominal, n_classes = table.columns, table.schema.is_nominal, table.n_classes
    pairs, totals = np.empty((len(table), 2)), np.empty(n_classes or 3)
    gains = np.zeros(index.n_blocks + 1)
    noise = (pair_classes if n_classes else pair_numbers)(table.y, table.weights, pairs, totals)

    def screen(job: tuple[int, int]) -> None:
        space = np.empty((5, max(n_classes, 3), index.most_tests))
        if n_classes:
            screen_classes(
                index.blocks, columns, is_nominal, table.y, pairs, totals, noise, space, gains, *job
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
def _settle(
    arrays: Any,
    columns: Floats,
    is_nominal: Bools,
    y: Floats,
    weights: Floats,
    numeric: bool,
    gains: Floats,
    bar: float,
    first: int,
    last: int,
    least: float,
    best: Floats,
) -> tuple[int, float, float]:
    """The column, point and cost of the best test in these columns that costs less than `least`."""
    blocks, rows, gains = borrowed((Blocks(*arrays), _Rows(y, weights, numeric), gains))
    column, point = -1, 0.0
    for j in range(first, last):
        has_chance = False
        for block in range(blocks.firsts[j], blocks.firsts[j + 1] - 1):
            has_chance |= gains[unsigned(block)] >= bar
        if has_chance:
            if is_nominal[j]:
                cost, at = _best_label(blocks, j, rows, gains, bar, least, best)
            else:
                cost, at = _best_cut(columns[j], blocks, j, rows, gains, bar, least, best)
            if cost < least:
                column, point, least = j, at, cost
    return column, point, least


@kernel
def _cost(tally: Floats, numeric: bool) -> float:
    if numeric:
        return scatter(tally, 3)
    if total(tally.reshape(tally.size)) < 2 * TOLERANCE:  # Weka's entropy would be 0 for all tests
        return information(tally[LEFT]) + information(tally[RIGHT]) + information(tally[MISSING])
    return conditional_entropy(tally, 3, tally.shape[1])


@kernel
def _best_cut(
    values: Floats,
    blocks: Blocks,
    j: int,
    rows: _Rows,
    gains: Floats,
    bar: float,
    least: float,
    best: Floats,
) -> tuple[float, float]:
    """Start with all rows on the right, and move them left in ascending order."""
    arrived, order = blocks.orders[blocks.arrivals[j]], blocks.orders[j + 1]
    missing_block, tally = blocks.firsts[j + 1] - 1, np.zeros(best.shape)
    n_known = blocks.starts[missing_block]
    if n_known < len(order):
        arrived = _missing_last(values, arrived, n_known)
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
                    n_left, cost = cut, _cost(tally, rows.numeric)
                    if cost < least:
                        middle = below / 2 + above / 2
                        least, threshold = cost, middle if middle < above else below
                        copy(tally, best, 3, best.shape[1])
    return least, threshold


@kernel
def _missing_last(values: Floats, order: np.ndarray, n_known: int) -> np.ndarray:
    parted, n_missing = np.empty(len(order), np.uint32), 0
    for i in range(len(order)):
        is_missing = math.isnan(values[order[i]])
        parted[n_known + n_missing if is_missing else i - n_missing] = order[i]
        n_missing += is_missing
    return parted


@kernel
def _add_rows(line: Floats, order: np.ndarray, rows: _Rows, sign: float) -> None:
    """Count each row in turn. Sums that stay out of memory are several times faster."""
    y, weights = rows.y, rows.weights
    if rows.numeric:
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
    blocks: Blocks, j: int, rows: _Rows, gains: Floats, bar: float, least: float, best: Floats
) -> tuple[float, float]:
    """Try each label against all the others."""
    first, width = blocks.firsts[j], best.shape[1]
    n_labels = blocks.firsts[j + 1] - first - 1
    by_label, tally = np.zeros((n_labels + 2, width)), np.zeros(best.shape)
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
            cost = _cost(tally, rows.numeric)
            if cost < least:
                least, chosen = cost, label
                copy(tally, best, 3, width)
    return least, float(chosen)
