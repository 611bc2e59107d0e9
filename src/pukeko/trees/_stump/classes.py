"""Screening tests by their *gain*: the weight times the fall in entropy, in nats.

Logarithms are slow, so they are taken only where a bound on the gain reaches the best one so far.
"""

import math
from typing import Any

import numpy as np

from pukeko.core.arrays import Bools, Floats
from pukeko.core.compat.impurity import x_ln_x
from pukeko.core.data.statistics import total
from pukeko.core.runtime.jit import inline_kernel, kernel, kernel_with, unsigned
from pukeko.trees._stump.branches import (
    MOMENT,
    NOISE,
    WEIGHT,
    is_cut_after,
    sum_pairs,
    to_left_branches,
)
from pukeko.trees._stump.index import Blocks, rows_of

_TINY = 1e-20
"""The least share of the weight that is divided by. What that takes off a bound is within noise."""


@kernel_with(fastmath={"reassoc", "nsz"})
def pair_classes(y: Floats, weights: Floats, pairs: Floats, totals: Floats) -> float:
    """Fill in the rows' pairs, flat, and each class's weight. Returns the noise in a gain."""
    weight = 0.0
    for i in range(len(y)):
        pairs[2 * i + WEIGHT], pairs[2 * i + MOMENT] = weights[i], weights[i] * y[i]
    for k in range(len(totals)):
        own = 0.0
        for i in range(len(y)):
            own += weights[i] * (y[i] == k)
        totals[k], weight = own, weight + own
    return NOISE * weight * (1 + abs(math.log(weight)))


@kernel
def screen_classes(
    arrays: Any,
    columns: Floats,
    is_nominal: Bools,
    y: Floats,
    pairs: Floats,
    totals: Floats,
    noise: float,
    space: Floats,
    by_column: Floats,
    gains: Floats,
    first: int,
    last: int,
) -> None:
    """Give each block of these columns its tests' best gain, or any that loses if they all do.

    A line of `by_column` is for the classes among a column's known rows, what its missing ones
    gain by themselves, and what a perfect test would gain.
    """
    blocks = Blocks(*arrays)
    low, high, cuts, scratch = space[0], space[1], space[2], space[3]
    origin, n_classes = blocks.firsts[first], len(totals)
    gains, bounds, cut_bounds = gains[origin:], space[4, 0], space[4, 1]
    whole, floor, best = information(totals), _TINY * total(totals), 0.0
    for j in range(first, last):
        start, stop = blocks.firsts[j] - origin, blocks.firsts[j + 1] - origin - 1
        known, extra = by_column[j - first][:n_classes], 0.0
        _sum_classes(blocks, j, y, pairs, n_classes, high, start)
        to_left_branches(blocks, j, is_nominal[j], totals, low, high, start)
        for k in range(n_classes):
            known[k] = totals[k] - high[k, stop]
        at_stake = whole
        if blocks.starts[origin + stop] < len(y):
            extra = whole - _remaining(high, stop, totals)
            at_stake = extra + information(known)
        by_column[j - first, -2], by_column[j - first, -1] = extra, at_stake
        _bound_gains(low, high, start, stop, known, floor, scratch, bounds)
        _bound_gains(high, high, start, stop, known, floor, scratch, gains)
        if stop > start and not is_nominal[j]:
            stop -= 1
            gains[stop] = -np.inf  # nothing is to its right
        likeliest, most = -1, best - extra
        for b in range(start, stop):
            if gains[unsigned(b)] > most:
                likeliest, most = b, gains[b]
        if likeliest >= 0:
            best = max(best, at_stake - _remaining(high, likeliest, known))

    for j in range(first, last):
        line = by_column[j - first]
        known, extra, at_stake = line[:n_classes], line[-2], line[-1]
        for b in range(blocks.firsts[j] - origin, blocks.firsts[j + 1] - origin - 1):
            has_chance = extra + gains[b] >= best - noise
            gains[b] = at_stake - _remaining(high, b, known) if has_chance else -np.inf
            if extra + bounds[b] >= best - noise and blocks.is_mixed[origin + b]:
                rows = rows_of(blocks, j, origin + b)
                for k in range(n_classes):
                    running = low[k, b]
                    for i in range(len(rows) - 1):
                        running += pairs[rows[i], WEIGHT] * (y[rows[i]] == k)
                        cuts[k, i] = running
                _bound_gains(cuts, cuts, 0, len(rows) - 1, known, floor, scratch, cut_bounds)
                for i in range(len(rows) - 1):
                    if extra + cut_bounds[i] >= best - noise and is_cut_after(columns[j], rows, i):
                        gains[b] = max(gains[b], at_stake - _remaining(cuts, i, known))
            best = max(best, gains[b])


@kernel
def _sum_classes(
    blocks: Blocks, j: int, y: Floats, pairs: Floats, n_classes: int, sums: Floats, start: int
) -> None:
    """The weight of each class in each block, but 0 for the fullest."""
    first, n_blocks = blocks.firsts[j], blocks.firsts[j + 1] - blocks.firsts[j]
    if n_classes == 2:
        sum_pairs(blocks, j, pairs, sums, start)
        for b in range(unsigned(start), unsigned(start + n_blocks)):
            sums[0, b] -= sums[1, b]  # Σy·w is the second class's weight
        return
    for b in range(n_blocks):
        for k in range(n_classes):
            sums[k, start + b] = 0.0
        if first + b != blocks.fullest[j]:
            for row in rows_of(blocks, j, first + b):
                sums[np.uint32(y[row]), unsigned(start + b)] += pairs[row, WEIGHT]


@kernel
def _bound_gains(
    low: Floats,
    high: Floats,
    start: int,
    stop: int,
    totals: Floats,
    floor: float,
    scratch: Floats,
    out: Floats,
) -> None:
    """The most that a two-way split can gain whose left branch lies between `low` and `high`."""
    least, most, bounds, weight = scratch[0], scratch[1], out[start:stop], 0.0
    for b in range(len(bounds)):
        least[b] = most[b] = bounds[b] = 0.0
    for k in range(len(totals)):
        weight += totals[k]
        lows, highs = low[k][start:], high[k][start:]
        for b in range(len(bounds)):
            least[b] += lows[b]
            most[b] += highs[b]
    for k in range(len(totals)):
        share, lows, highs = totals[k] / max(weight, floor), low[k][start:], high[k][start:]
        for b in range(len(bounds)):
            own = highs[b] - lows[b]
            left, right = share * least[b], share * (weight - most[b])
            too_many = _bound_class(highs[b] - share * (least[b] + own), left, right, floor)
            too_few = _bound_class(share * (most[b] - own) - lows[b], right, left, floor)
            bounds[b] += max(too_many, too_few)


@inline_kernel
def _bound_class(excess: float, here: float, there: float, floor: float) -> float:
    """For a class with more weight than expected in one branch, and so less in the other.

    The gain is the sum of o·ln(o / e) − o + e over observed and expected weights, and each term is
    at most (o − e)² / (e + min(o, e)).
    """
    excess = max(excess, 0.0)
    fuller, emptier = max(2 * here, floor), max(there + max(there - excess, 0.0), floor)
    return excess * (excess / fuller + excess / emptier)


@kernel
def _remaining(left: Floats, test: int, totals: Floats) -> float:
    """The information in a test's two branches."""
    left_weight, right_weight, information = 0.0, 0.0, 0.0
    for k in range(len(totals)):
        left_weight += left[k, test]
        right_weight += totals[k] - left[k, test]
        information -= x_ln_x(left[k, test]) + x_ln_x(totals[k] - left[k, test])
    return information + x_ln_x(left_weight) + x_ln_x(right_weight)


@kernel
def information(counts: Floats) -> float:
    """The weight times the entropy."""
    weight, information = 0.0, 0.0
    for count in counts:
        weight += count
        information -= x_ln_x(count)
    return information + x_ln_x(weight)
