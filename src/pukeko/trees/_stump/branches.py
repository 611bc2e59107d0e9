"""The sums in the left branches of a column's tests, added up in whatever order is quickest.

Sums have a line for each class, or the lines WEIGHT, MOMENT and MAGNITUDE, and a place for each
test. On a numeric column, a block's own test sends it and all earlier blocks left. On a nominal
one, it sends that block alone. A column's places begin at `start`.
"""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.runtime.jit import inline_kernel, kernel, unsigned
from pukeko.core.runtime.prefetch import prefetch
from pukeko.trees._stump.index import Blocks

WEIGHT, MOMENT, MAGNITUDE = 0, 1, 2
"""Σw, Σy·w and Σ|y·w|. A row's *pair* is its w and y·w, side by side to be fetched together."""

NOISE = 1e-11
"""Gains that differ by a smaller share of the scale may be ordered either way by rounding."""

_CACHED_ROWS, _AHEAD = 2**16, 64
"""The pairs of more rows are slow to fetch, so they are asked for so many rows ahead."""


@kernel
def sum_pairs(blocks: Blocks, j: int, pairs: Floats, sums: Floats, start: int) -> None:
    """Each block's sums, but 0 for the fullest. Most of boosting's time is spent here."""
    order, first = blocks.orders[j + 1], blocks.firsts[j]
    for block in range(first, blocks.firsts[j + 1]):
        weight, moment, magnitude = 0.0, 0.0, 0.0
        i, end = blocks.starts[block], 0 if block == blocks.fullest[j] else blocks.ends[block]
        while i + 4 <= end:  # four at a time, or each addition would wait for the last
            a, b = order[unsigned(i)], order[unsigned(i + 1)]
            c, d = order[unsigned(i + 2)], order[unsigned(i + 3)]
            if len(order) > _CACHED_ROWS and i + _AHEAD + 4 <= len(order):
                for later in range(i + _AHEAD, i + _AHEAD + 4):
                    prefetch(pairs[order[unsigned(later)]], 0)
            weight += pairs[a, WEIGHT] + pairs[b, WEIGHT] + pairs[c, WEIGHT] + pairs[d, WEIGHT]
            p, q, r, s = pairs[a, MOMENT], pairs[b, MOMENT], pairs[c, MOMENT], pairs[d, MOMENT]
            moment += p + q + r + s
            magnitude += abs(p) + abs(q) + abs(r) + abs(s)
            i += 4
        while i < end:
            a = order[unsigned(i)]
            weight += pairs[a, WEIGHT]
            moment += pairs[a, MOMENT]
            magnitude += abs(pairs[a, MOMENT])
            i += 1
        place = unsigned(start + block - first)
        sums[WEIGHT, place], sums[MOMENT, place], sums[MAGNITUDE, place] = weight, moment, magnitude


@kernel
def to_left_branches(
    blocks: Blocks, j: int, is_nominal: bool, totals: Floats, low: Floats, high: Floats, start: int
) -> None:
    """Turn the blocks' sums, in `high`, into their tests'. The missing block's stay.

    The cuts within a block have left branches that lie between `low` and `high`.
    """
    first = blocks.firsts[j]
    n_tests, is_mixed = blocks.firsts[j + 1] - first - 1, blocks.is_mixed[first:]
    for k in range(len(totals)):
        lows, highs, others = low[k][start:], high[k][start:], 0.0
        for b in range(n_tests + 1):
            others += highs[b]
        highs[blocks.fullest[j] - first] = totals[k] - others
        running, carried = 0.0, not is_nominal
        for b in range(n_tests):
            before, running = running, running + highs[b]
            if carried:
                highs[b] = running
            lows[b] = before if is_mixed[b] else highs[b]


@inline_kernel
def is_cut_after(values: Floats, rows: np.ndarray, i: int) -> bool:
    return values[rows[i]] < values[rows[i + 1]]
