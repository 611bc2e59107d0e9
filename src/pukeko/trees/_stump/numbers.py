"""Screening tests by the fall in squared error, their *gain*."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Bools, Floats
from pukeko.core.runtime.jit import inline_kernel, kernel, kernel_with
from pukeko.trees._stump.branches import (
    MAGNITUDE,
    MOMENT,
    NOISE,
    WEIGHT,
    is_cut_after,
    sum_pairs,
    to_left_branches,
)
from pukeko.trees._stump.index import Blocks, rows_of

_TINY = 1e-13
"""A branch counts as having at least this share of the weight, so that it can be divided by."""


@kernel_with(fastmath={"reassoc", "nsz"})
def pair_numbers(y: Floats, weights: Floats, pairs: Floats, totals: Floats) -> float:
    """Fill in the rows' pairs about the mean, flat, and their totals. Returns a gain's noise."""
    weight, moment, squares, magnitude = 0.0, 0.0, 0.0, 0.0
    for i in range(len(y)):
        weight += weights[i]
        moment += weights[i] * y[i]
        squares += weights[i] * y[i] * y[i]
    mean = moment / weight
    for i in range(len(y)):
        own = weights[i] * (y[i] - mean)
        pairs[2 * i + WEIGHT], pairs[2 * i + MOMENT] = weights[i], own
        magnitude += abs(own)
    totals[WEIGHT], totals[MOMENT], totals[MAGNITUDE] = weight, 0.0, magnitude
    return NOISE * squares


@kernel
def screen_numbers(
    arrays: Any,
    columns: Floats,
    is_nominal: Bools,
    pairs: Floats,
    totals: Floats,
    noise: float,
    space: Floats,
    gains: Floats,
    first: int,
    last: int,
) -> None:
    """Give each block of these columns its tests' best gain, or less if none of them can win."""
    blocks = Blocks(*arrays)
    low, high, bounds = space[0], space[1], space[2, 0]
    best, floor = 0.0, _TINY * totals[WEIGHT]
    for j in range(first, last):
        sum_pairs(blocks, j, pairs, high, 0)
        to_left_branches(blocks, j, is_nominal[j], totals, low, high, 0)
        start = blocks.firsts[j]
        own = gains[start : blocks.firsts[j + 1] - 1]
        n_tests = len(own)
        weight, moment = totals[WEIGHT] - high[WEIGHT, n_tests], -high[MOMENT, n_tests]
        missing = _gain(moment, high[WEIGHT, n_tests], floor)
        for b in range(n_tests):
            right = weight - high[WEIGHT, b]
            own[b] = missing + _gain(high[MOMENT, b], high[WEIGHT, b], floor)
            own[b] += _gain(moment - high[MOMENT, b], right, floor)
            # At the very most, a cut puts all of a block's rows of one sign on one side.
            middle = (low[MOMENT, b] + high[MOMENT, b]) / 2
            reach = (high[MAGNITUDE, b] - low[MAGNITUDE, b]) / 2
            bounds[b] = missing + _gain(abs(middle) + reach, low[WEIGHT, b], floor)
            bounds[b] += _gain(abs(moment - middle) + reach, right, floor)
        if n_tests and not is_nominal[j]:
            own[n_tests - 1] = -np.inf  # nothing is to its right
        for b in range(n_tests):
            if own[b] > best:
                best = own[b]
        for b in range(n_tests):
            if bounds[b] >= best - noise and blocks.is_mixed[start + b]:
                rows, values = rows_of(blocks, j, start + b), columns[j]
                left_weight, left_moment, within = low[WEIGHT, b], low[MOMENT, b], own[b]
                for i in range(len(rows) - 1):
                    left_weight += pairs[rows[i], WEIGHT]
                    left_moment += pairs[rows[i], MOMENT]
                    gain = missing + _gain(left_moment, left_weight, floor)
                    gain += _gain(moment - left_moment, weight - left_weight, floor)
                    if gain >= best - noise and gain > within and is_cut_after(values, rows, i):
                        within = gain
                own[b], best = within, max(best, within)


@inline_kernel
def _gain(moment: float, weight: float, floor: float) -> float:
    """That of one branch."""
    return moment * moment / max(weight, floor)
