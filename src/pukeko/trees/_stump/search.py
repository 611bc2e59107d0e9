"""Finding a stump's test: screen them all, then settle among the best with Weka's arithmetic."""

from typing import Any, NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Indices
from pukeko.core.compat.impurity import (
    SQUARES,
    SUM,
    WEIGHT,
    add_row,
    conditional_entropy,
    copy,
    scatter,
    tally_width,
)
from pukeko.core.runtime.jit import kernel
from pukeko.core.table import Table
from pukeko.trees._stump.index import StumpIndex, stump_index
from pukeko.trees._stump.screen import screen_classes, screen_numbers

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
    index, is_nominal = stump_index(table), table.schema.is_nominal
    y, weights, numeric = table.y, table.weights, not table.target.is_nominal
    tally = np.zeros((3, tally_width(table.target)))
    gains, peaks = np.empty(len(index.bin_ends)), np.empty(len(is_nominal))
    # Numba is slow to take in a named tuple, and quick with a plain one.
    arrays: Any = tuple(index)
    if numeric:
        noise = screen_numbers(arrays, is_nominal, y, weights, gains, peaks)
    else:
        noise = screen_classes(arrays, is_nominal, y, table.n_classes, weights, gains, peaks)
    j, point = _settle(
        arrays, table.columns, is_nominal, y, weights, numeric, gains, peaks, noise, tally
    )
    return None if j < 0 else Test(j, point, tally)


@kernel
def _settle(
    arrays: tuple[np.ndarray, ...],
    columns: Floats,
    is_nominal: Bools,
    y: Floats,
    weights: Floats,
    numeric: bool,
    gains: Floats,
    peaks: Floats,
    noise: float,
    best: Floats,
) -> tuple[int, float]:
    index, rows, bar = StumpIndex(*arrays), _Rows(y, weights, numeric), 0.0
    for peak in peaks:
        bar = max(bar, peak)
    bar -= noise
    column, point, least = -1, 0.0, np.inf
    for j in range(len(peaks)):
        if peaks[j] >= bar:
            own = gains[index.bin_starts[j] : index.bin_starts[j + 1] - 1]
            if is_nominal[j]:
                cost, at = _best_label(columns[j], index.orders[j], rows, own, bar, least, best)
            else:
                cost, at = _best_cut(columns[j], index, j, rows, own, bar, least, best)
            if cost < least:
                column, point, least = j, at, cost
    return column, point


@kernel
def _cost(tally: Floats, numeric: bool) -> float:
    return scatter(tally, 3) if numeric else conditional_entropy(tally, 3, tally.shape[1])


@kernel
def _best_cut(
    values: Floats,
    index: StumpIndex,
    j: int,
    rows: _Rows,
    gains: Floats,
    bar: float,
    least: float,
    best: Floats,
) -> tuple[float, float]:
    """Start with all rows on the right, and move them left in ascending order."""
    before, order = index.orders[j], index.orders[j + 1]
    ends = index.bin_ends[index.bin_starts[j] :]
    tally = np.zeros(best.shape)
    if np.isnan(values[order[-1]]):
        for row in before:
            line = MISSING if np.isnan(values[row]) else RIGHT
            add_row(tally, line, rows.y[row], rows.weights[row], rows.numeric)
    else:
        _add_rows(tally, RIGHT, before, rows, 1.0)
    threshold, n_left = 0.0, 0
    for gap in range(len(gains) - 1):
        if gains[gap] >= bar:
            _add_rows(tally, LEFT, order[n_left : ends[gap]], rows, 1.0)
            _add_rows(tally, RIGHT, order[n_left : ends[gap]], rows, -1.0)
            n_left, cost = ends[gap], _cost(tally, rows.numeric)
            if cost < least:
                below, above = values[order[n_left - 1]], values[order[n_left]]
                middle = below / 2 + above / 2
                least, threshold = cost, middle if middle < above else below
                copy(tally, best, 3, best.shape[1])
    return least, threshold


@kernel
def _add_rows(tally: Floats, line: int, order: Indices, rows: _Rows, sign: float) -> None:
    """`add_row` for each in turn. Sums that stay out of memory are several times faster."""
    y, weights = rows.y, rows.weights
    if not rows.numeric:
        for row in order:
            tally[line, np.uint32(y[row])] += sign * weights[row]
        return
    moment, squares, total = tally[line, SUM], tally[line, SQUARES], tally[line, WEIGHT]
    for row in order:
        value, weight = y[row], sign * weights[row]
        moment += value * weight
        squares += value * value * weight
        total += weight
    tally[line, SUM], tally[line, SQUARES], tally[line, WEIGHT] = moment, squares, total


@kernel
def _best_label(
    codes: Floats,
    order: Indices,
    rows: _Rows,
    gains: Floats,
    bar: float,
    least: float,
    best: Floats,
) -> tuple[float, float]:
    """Try each label against all the others."""
    n_labels, width = len(gains), best.shape[1]
    by_label, tally = np.zeros((n_labels + 2, width)), np.zeros(best.shape)
    missing, known, chosen = n_labels, n_labels + 1, 0
    for row in order:
        label = missing if np.isnan(codes[row]) else int(codes[row])
        add_row(by_label, label, rows.y[row], rows.weights[row], rows.numeric)
    for label in range(n_labels):
        for k in range(width):
            by_label[known, k] += by_label[label, k]
    for label in range(n_labels):
        if gains[label] >= bar:
            for k in range(width):
                tally[LEFT, k], tally[MISSING, k] = by_label[label, k], by_label[missing, k]
                tally[RIGHT, k] = by_label[known, k] - by_label[label, k]
            cost = _cost(tally, rows.numeric)
            if cost < least:
                least, chosen = cost, label
                copy(tally, best, 3, width)
    return least, float(chosen)
