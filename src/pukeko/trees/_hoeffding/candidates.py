"""The tests that a leaf could take, and their merits.

A test's *cells* are the weights of the classes in each branch. In those of the test that is taken,
NaN stands where a branch lacks a class.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import erf, erfc

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.hashing import hash_slot
from pukeko.core.compat.impurity import LN2
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import borrowed, glue, kernel
from pukeko.simple._densities import normal_below
from pukeko.trees._hoeffding.counting import (
    ABSENT,
    HIGH,
    LAST_DEVIATION,
    LOW,
    SQUARES,
    SUM,
    WEIGHT,
    ColumnCounts,
)

_N_POINTS = 10
_LEAST_VARIANCE = 1e-12


class Criterion(NamedTuple):
    is_gini: bool
    min_share: float


class Candidates(NamedTuple):
    """An entry for each column, and a last one for not splitting."""

    merits: Floats
    """NaN where there is no test."""
    points: Floats
    deviates: Floats
    """For each class, how many deviations the point lies above its mean; infinite past its ends."""


def candidates_of(
    totals: Floats, counts: ColumnCounts, n_labels: Ints, criterion: Criterion
) -> Candidates:
    size = len(n_labels) + 1
    found = Candidates(np.empty(size), np.zeros(size), np.empty((size, len(totals))))
    _fill(found, totals, counts, n_labels, criterion)
    return found


def label_cells(counts: ColumnCounts, n_labels: Ints, column: int) -> Floats:
    """A line for each label that has been seen, in Java's hash order."""
    start = n_labels[:column].sum()
    arrivals = counts.arrivals[start : start + n_labels[column]]
    seen = np.flatnonzero(arrivals != ABSENT).tolist()
    seen = sorted(seen, key=lambda label: (hash_slot(label, len(seen)), arrivals[label]))
    cells = counts.labels[start:][seen]
    return np.where(cells > 0, cells, np.nan)


def point_cells(moments: Floats, point: float, deviates: Floats) -> Floats:
    """With Cephes's error function, as in Weka. Last bits can decide when new leaves next try."""
    x, weights = deviates * math.sqrt(0.5), moments[:, WEIGHT]
    tails = erfc(np.abs(x)) / 2
    shares = np.where(np.abs(deviates) < 1, 0.5 + erf(x) / 2, np.where(x > 0, 1 - tails, tails))
    cells = np.where([deviates == np.inf, deviates == -np.inf], weights, np.nan)
    for k in np.flatnonzero(np.isfinite(deviates)).tolist():
        cells[:, k] = _rounded_halves(moments, k, point, shares[k])
    return cells


@kernel
def _fill(
    found: Candidates, totals: Floats, counts: ColumnCounts, n_labels: Ints, criterion: Criterion
) -> None:
    found, counts = borrowed((found, counts))
    unsplit, trial, start = totals.reshape((1, len(totals))), np.empty((2, len(totals))), 0
    deviates = np.empty(len(totals))
    before = _impurity(unsplit, 0, criterion)[1]
    found.merits[-1] = _merit(unsplit, before, criterion)
    for j in range(len(n_labels)):
        if n_labels[j]:
            found.merits[j] = _merit(counts.labels[start : start + n_labels[j]], before, criterion)
            start += n_labels[j]
            continue
        moments, low, high = counts.moments[j], np.inf, -np.inf
        for k in range(len(moments)):
            low, high = min(low, moments[k, LOW]), max(high, moments[k, HIGH])
        found.merits[j] = np.nan
        for step in range(1, _N_POINTS + 1):
            point = low + (high - low) / (_N_POINTS + 1) * step
            if low < point < high:
                _estimate_halves(moments, point, deviates, trial)
                merit = _merit(trial, before, criterion)
                if criterion.is_gini and min(_weight(trial, 0), _weight(trial, 1)) == 0:
                    # Weka gets 0/0, which beats everything if it comes first, and else nothing.
                    merit = np.inf if np.isnan(found.merits[j]) else -np.inf
                if not merit <= found.merits[j]:
                    found.merits[j], found.points[j] = merit, point
                    for k in range(len(moments)):
                        found.deviates[j, k] = deviates[k]


@kernel
def _estimate_halves(moments: Floats, point: float, deviates: Floats, cells: Floats) -> None:
    """Share each class out as if it were normal. As in Weka, its deviation is one use behind."""
    for k in range(len(moments)):
        weight = moments[k, WEIGHT]
        if not weight > 0:
            deviates[k], left, right = np.nan, 0.0, 0.0
        elif point < moments[k, LOW]:
            deviates[k], left, right = -np.inf, 0.0, weight
        elif point > moments[k, HIGH]:
            deviates[k], left, right = np.inf, weight, 0.0
        else:
            mean, variance = _mean_and_variance(moments, k)
            deviation = moments[k, LAST_DEVIATION]
            deviates[k] = (point - mean) / deviation if deviation else 0.0
            left, right = _rounded_halves(moments, k, point, normal_below(deviates[k]))
            moments[k, LAST_DEVIATION] = math.sqrt(variance)
        cells[0, k], cells[1, k] = left, right


@glue
def _rounded_halves(moments: Floats, k: int, point: float, share: float) -> tuple[float, float]:
    """Weka sets aside a weight *at* the point, which cancels but for rounding."""
    (mean, variance), weight = _mean_and_variance(moments, k), moments[k, WEIGHT]
    peak = 1 / (math.log(2 * math.pi) * math.sqrt(variance))
    at = peak * math.exp(-(point - mean) * (point - mean) / (2 * variance)) * weight
    below = weight * share - at
    return below + at, max(weight - at - below, 0.0)


@glue
def _mean_and_variance(moments: Floats, k: int) -> tuple[float, float]:
    mean = moments[k, SUM] / moments[k, WEIGHT]
    return mean, max(moments[k, SQUARES] / moments[k, WEIGHT] - mean * mean, _LEAST_VARIANCE)


@kernel
def _merit(cells: Floats, before: float, criterion: Criterion) -> float:
    """The information gain, or 1 minus the Gini impurity of the branches."""
    total = 0.0
    for branch in range(len(cells)):
        total += _weight(cells, branch)
    after, n_large = 0.0, 0
    for branch in range(len(cells)):
        weight, impurity = _impurity(cells, branch, criterion)
        if weight > 0:
            after += (weight / total if criterion.is_gini else weight) * impurity
            n_large += weight / total > criterion.min_share
    if criterion.is_gini:
        return 1 - after
    return before - after / total if n_large >= 2 else -np.inf


@kernel
def _impurity(cells: Floats, branch: int, criterion: Criterion) -> tuple[float, float]:
    """A branch's weight, and its Gini impurity or its entropy in bits."""
    weight, terms = _weight(cells, branch), 0.0
    for k in range(cells.shape[1]):
        cell = cells[branch, k]
        if cell > 0:
            terms += (cell / weight) ** 2 if criterion.is_gini else cell * math.log(cell)
    if criterion.is_gini:
        return weight, 1 - terms
    return weight, (weight * math.log(weight) - terms) / (
        weight * LN2
    ) if weight > TOLERANCE else 0.0


@kernel
def _weight(cells: Floats, branch: int) -> float:
    weight = 0.0
    for k in range(cells.shape[1]):
        weight += cells[branch, k]
    return weight
