"""Variance reduction: how much a test on one column lowers the squared error of the target."""

from typing import Any, NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Records
from pukeko.core.compat.impurity import N_MOMENTS, SQUARES, SUM, WEIGHT, add_row, clear, scatter
from pukeko.core.runtime.jit import inline_kernel
from pukeko.core.table import Table
from pukeko.trees._growing.ordering import count_known, in_order
from pukeko.trees._growing.ranks import Predictors
from pukeko.trees._growing.space import Space, list_lacking, tally_labels, threshold, to_shares

Moments = tuple[float, float, float]
"""Σy·w, Σy²·w and Σw."""


class Summing(NamedTuple):
    space: Space
    sorter: Any
    """Of a kind that `in_order` knows."""
    whole: Floats
    """A tally of one line, for the rows before they are split."""

    @classmethod
    def for_table(cls, table: Table, sorter: Any, n_rows: int) -> "Summing":
        return cls(Space.for_table(table, n_rows), sorter, np.zeros((1, N_MOMENTS)))


@inline_kernel
def prepare_sums(way: Summing, rows: Records, moments: Floats) -> int:
    return len(moments)


@inline_kernel
def gain_by_sums(
    way: Summing, rows: Records, data: Predictors, j: int, width: int, to_beat: float
) -> tuple[float, float, int]:
    """The fall in squared error, the threshold, and the number of branches in `space.trial`."""
    space, whole, steps, (tally, lines) = way.space, way.whole, way.space.steps, way.space.trial
    point, n_known, length, n_lines = 0.0, 0, 0, 2
    if data.is_nominal[j]:
        n_lines, has_others = tally_labels(rows, data, j, width, space)
        clear(whole, 1, width)
        for line in range(n_lines):
            for k in range(width):
                whole[0, k] += tally[line, k]
        if has_others:
            length = list_lacking(rows, data, j, space)
    else:
        in_order(way.sorter, rows, data, j, space)
        length = len(rows)
        n_known = count_known(steps, length, data.n_ranks[j])
        point = threshold(data, j, steps, _best_cut(steps, n_known, whole, tally))

    # A row that lacks the value goes down every branch, in parts.
    for line in range(n_lines):
        lines[line].share = tally[line, WEIGHT]
    to_shares(lines, n_lines)
    for i in range(n_known, length):
        y, weight = steps[i].y, steps[i].weight
        add_row(whole, 0, y, weight, True)
        for line in range(n_lines):
            share = lines[line].share
            tally[line, SUM] += share * y * weight
            tally[line, SQUARES] += share * y * y * weight
            tally[line, WEIGHT] += share * weight
    return scatter(whole, 1) - scatter(tally, n_lines), point, n_lines


@inline_kernel
def _best_cut(steps: Records, n: int, whole: Floats, tally: Floats) -> int:
    """Start with all rows on the right, and move them left in turn.

    Leaves the best tally, and returns the number of rows on its left.
    """
    left = right = (0.0, 0.0, 0.0)
    for i in range(n):
        right = _plus(right, steps[i].y, steps[i].weight)
    _put(whole, 0, right)
    least, n_left, best_left, best_right = np.inf, 0, left, right
    for i in range(n - 1):
        left = _plus(left, steps[i].y, steps[i].weight)
        right = _plus(right, steps[i].y, -steps[i].weight)
        error = _scatter(left) + _scatter(right)
        if (error < least) & (steps[i].rank < steps[i + 1].rank):
            least, n_left, best_left, best_right = error, i + 1, left, right
    _put(tally, 0, best_left)
    _put(tally, 1, best_right)
    return n_left


@inline_kernel
def _plus(moments: Moments, y: float, weight: float) -> Moments:
    """With the square multiplied out in the order that Weka uses for a scan."""
    total, squares, weights = moments
    return total + y * weight, squares + y * (y * weight), weights + weight


@inline_kernel
def _scatter(moments: Moments) -> float:
    total, squares, weight = moments
    return squares - total * total / weight if weight > 0 else 0.0


@inline_kernel
def _put(tally: Floats, line: int, moments: Moments) -> None:
    tally[line, SUM], tally[line, SQUARES], tally[line, WEIGHT] = moments
