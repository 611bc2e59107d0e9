"""How sharply K* tells a query's value from the stored ones: its parameter s for one column.

Each distinct stored value gets a *factor*, the probability that the query's value turns into it.
The greater s, the more the nearest values stand out.
"""

import math
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.statistics import total
from pukeko.core.runtime.jit import borrowed, kernel, kernel_with
from pukeko.functions._svm.formulas import exp_of_negative

AVERAGE, DELETE, MOST_DIFFERENT, NEUTRAL = range(4)
N_SCRAMBLED = 5

_LEAST, _MOST_FOR_LABELS = 0.005, 0.995
_CLOSE_ENOUGH = 0.01  # loose, but a true root would not give Weka's predictions
_SAME_DISTANCE = 1e-5
_MOST_TRIALS = 41


class Stored(NamedTuple):
    """One column of the training rows."""

    cells: Floats
    values: Floats
    """The distinct ones."""
    counts: Floats
    n_known: float
    n_labels: int
    """0 for numbers."""
    tallies: Floats
    """For fitting by entropy: values by classes, for the true classes and each scrambled copy."""


class _Query(NamedTuple):
    distances: Floats
    """To each distinct value."""
    nearest: float
    """The least of them."""
    factors: Floats
    """Scratch space."""


@kernel
def fit_widths(column: Stored, queries: Floats, blend: int, missing: int) -> Floats:
    """For each query value, s and the factor of a row with none. A blend of −1 means entropy."""
    column, found = borrowed(column), np.ones((len(queries), 2))
    distances, factors = np.empty(len(column.values)), np.empty(len(column.values))
    for q in range(len(queries)):
        nearest, n_same = math.inf, 0.0
        for v in range(len(distances)):
            gap = abs(column.values[v] - queries[q])
            distances[v] = min(gap, 1.0) if column.n_labels else gap
            nearest = min(nearest, distances[v])
            n_same += column.counts[v] if gap == 0 else 0.0
        query, is_capped = _Query(distances, nearest, factors), False
        if column.n_labels and blend < 0:
            s = _by_entropy(column, query, _MOST_FOR_LABELS)
        elif column.n_labels:
            s = _by_blend(column, query, n_same, blend, 1 - blend / 100, _MOST_FOR_LABELS)
            is_capped = s == _MOST_FOR_LABELS
        else:
            n_nearest, step = _first_step(column.cells, queries[q])
            if step == math.inf:
                continue
            if blend < 0:
                s = _by_entropy(column, query, 8 / step)
            else:
                s = _by_blend(column, query, n_nearest + (blend == 0), blend, 1 / step, 16 / step)
        found[q, 0] = s
        found[q, 1] = _factor_of_missing(column, query, s, missing, is_capped)
    return found


@kernel
def _first_step(cells: Floats, x: float) -> tuple[float, float]:
    """How many rows are nearest, and how much farther the next are."""
    least, next_least, count = math.inf, math.inf, 0.0
    for cell in cells:
        distance = abs(cell - x)
        if distance + _SAME_DISTANCE < next_least:
            if distance + _SAME_DISTANCE < least:
                least, next_least, count = distance, least, 1.0
            elif abs(distance - least) < _SAME_DISTANCE:
                count += 1
            else:
                next_least = distance
    return count, next_least - least if next_least < math.inf else math.inf


@kernel
def _by_blend(
    column: Stored, query: _Query, n_nearest: float, blend: int, first: float, high: float
) -> float:
    """Bisect for the s at which the rows that count are the nearest, and a share of the rest."""
    goal = n_nearest + (column.n_known - n_nearest) * blend / 100
    low, s, is_nominal = _LEAST, first, column.n_labels > 0
    if not is_nominal and _effective_rows(column, query, low) < goal:
        return low
    if _effective_rows(column, query, high) > goal:
        return high
    best, least_miss = s, math.inf
    for trial in range(1, _MOST_TRIALS + 1):
        excess = _effective_rows(column, query, s) - goal
        if abs(excess) <= _CLOSE_ENOUGH or (is_nominal and trial == _MOST_TRIALS - 1):
            return s
        if abs(excess) < least_miss:
            best, least_miss = s, abs(excess)
        low, high = (s, high) if excess > 0 else (low, s)
        s = (low + high) / 2
    return best


@kernel_with(fastmath={"reassoc", "contract"})
def _effective_rows(column: Stored, query: _Query, s: float) -> float:
    """(Σp)² / Σp², which is n if the rows' factors are equal, and 1 if one stands out."""
    unit = _fill_factors(column, query, s)
    summed, squares = 0.0, 0.0
    for v in range(len(query.factors)):
        share = column.counts[v] * query.factors[v]
        summed, squares = summed + share, squares + share * query.factors[v]
    has_vanished = not (unit / column.n_known) ** 2 > 0
    return 0.0 if has_vanished or squares == 0 else summed * summed / squares


@kernel_with(fastmath={"contract"})
def _fill_factors(column: Stored, query: _Query, s: float) -> float:
    """In multiples of a unit, which is returned."""
    distances, nearest, factors = query
    if column.n_labels:
        for v in range(len(factors)):
            factors[v] = (1 - s) / column.n_labels + (s if distances[v] == 0 else 0.0)
        return 1.0
    for v in range(len(factors)):
        factors[v] = exp_of_negative(-2 * s * (distances[v] - nearest))
    return s * math.exp(-2 * s * nearest)


@kernel
def _factor_of_missing(
    column: Stored, query: _Query, s: float, missing: int, is_capped: bool
) -> float:
    if missing == NEUTRAL:
        return 1.0
    if missing == DELETE or (missing == MOST_DIFFERENT and is_capped):
        return 0.0
    unit, mean, least = _fill_factors(column, query, s), 0.0, 1.0
    for v in range(len(query.factors)):
        mean += unit * query.factors[v] * column.counts[v] / column.n_known
        least = min(least, unit * query.factors[v])
    return mean if missing == AVERAGE else least


@kernel
def _by_entropy(column: Stored, query: _Query, high: float) -> float:
    """Walk to and fro for the s at which the true classes are purest, beside scrambled ones."""
    low, is_nominal = _LEAST, column.n_labels > 0
    chance_low, lead_low = _entropies(column, query, low)
    chance_high, lead_high = _entropies(column, query, high)
    if is_nominal:
        s, stride = (low, 0.05) if lead_low > max(0.0, lead_high) else (high, -0.05)
    else:
        s, stride = low, (high - low) / 20
    floor, first_stride = 0.0 if is_nominal else 0.1, stride
    best, most, last = s, floor, floor
    for _ in range(_MOST_TRIALS):
        s += stride if is_nominal else stride * math.log(1 + s)
        if not low < s < high:
            s, merit, has_fallen = min(max(s, low), high), 0.0, True
        else:
            merit = _entropies(column, query, s)[1]
            if not is_nominal:
                merit = (merit - lead_high) / (chance_low - chance_high)
            is_lost = stride != first_stride and most == floor if is_nominal else stride < 0
            if merit < floor and is_lost:
                return low
            merit = floor if merit < floor else merit
            has_fallen = not merit >= last
        if merit > most:
            best, most = s, merit
        last = merit
        if has_fallen and abs(stride) < _CLOSE_ENOUGH:
            break
        if has_fallen:
            stride /= -2 if is_nominal else -4
    return best


@kernel
def _entropies(column: Stored, query: _Query, s: float) -> tuple[float, float]:
    """The mean entropy of the scrambled classes, and by how much that of the true ones is lower."""
    unit, width = _fill_factors(column, query, s), column.tallies.shape[1]
    sums, n_classes = np.zeros(width), width // (1 + N_SCRAMBLED)
    for v in range(len(query.factors)):
        for k in range(width):
            sums[k] += query.factors[v] * column.tallies[v, k]
    whole, true, scrambled = total(sums) / (1 + N_SCRAMBLED), 0.0, 0.0
    for k in range(width):
        if sums[k] * unit > 0:
            term = -sums[k] / whole * math.log2(sums[k] / whole)
            if k < n_classes:
                true += term
            else:
                scrambled += term / N_SCRAMBLED
    return scrambled, scrambled - true
