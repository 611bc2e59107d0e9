"""How well a leaf's NaiveBayes foretells rows, if it learns each one just after it has guessed.

Only the winning class matters. Bounds that need no logarithm or error function nearly always tell
it, and only the rows that they leave in doubt are worked out in full.
"""

import math
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.data.statistics import total
from pukeko.core.runtime.jit import borrowed, inline_kernel, kernel, kernel_with
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table
from pukeko.simple._densities import (
    LEAST_LIKELIHOOD,
    LabelCounts,
    Normal,
    add_moment,
    bell,
    normal_likelihood,
)
from pukeko.simple.naive_bayes import NaiveBayes

_SPELL = 50_000_000  # cells, counted once for each class
_FLOOR = math.log(LEAST_LIKELIHOOD)
_LOG_ROOT_TWO_PI = math.log(2 * math.pi) / 2
_NOISY = math.log(1e-11)  # a smaller mass may have lost its digits in a subtraction
_NOISE = math.log(3e-11)  # but it then stays below this
_LOST = 8.4  # so many deviations up the upper tail, the mass is 0
_SLACK = 2e-4  # for rounding, in each column
_MEAN, _DEVIATION, _INVERSE, _LOG_PEAK = range(4)


class _State(NamedTuple):
    """A NaiveBayes as arrays, for its numeric and its nominal columns."""

    priors: Floats
    precision: float
    sums: Floats
    """By column and class, as `Normal` has them."""
    bells: Floats
    """By class, kind of figure and column."""
    labels: Floats
    """By label and class. Each column's labels follow a line of their totals."""
    starts: Ints
    is_nominal: Bools


def foretold_weight(bayes: NaiveBayes, table: Table) -> float:
    """The weight of the rows that it would get right. It must have begun from no rows."""
    normals = [own for own in bayes._densities if isinstance(own, Normal)]
    counts = [own.counts.T for own in bayes._densities if isinstance(own, LabelCounts)]
    lines = [line for own in counts for line in (own.sum(axis=0), *own)]
    n_classes, is_nominal = table.n_classes, table.schema.is_nominal
    state = _State(
        priors=bayes._counts.copy(),
        precision=normals[0].precision if normals else 1.0,
        sums=np.array([own.sums for own in normals]).reshape(-1, n_classes, 3),
        bells=np.empty((n_classes, 4, len(normals))),
        labels=np.array(lines).reshape(-1, n_classes),
        starts=np.cumsum([0, *(1 + len(own) for own in counts)]),
        is_nominal=is_nominal,
    )
    foretold, spell = 0.0, 1 + _SPELL // (1 + n_classes * table.n_columns)
    for start in range(0, len(table), spell):
        checkpoint()
        part = slice(start, start + spell)
        cells = table.columns[:, part]
        units = np.ascontiguousarray(np.rint(cells[~is_nominal].T / state.precision))
        codes = np.ascontiguousarray(cells[is_nominal].T)
        foretold += _replay(state, units, codes, table.classes[part], table.weights[part])
    return foretold


@kernel
def _replay(state: _State, units: Floats, codes: Floats, classes: Ints, weights: Floats) -> float:
    state, units, codes = borrowed((state, units, codes))
    priors, labels, starts = state.priors, state.labels, state.starts
    n_classes, foretold = len(priors), 0.0
    log_priors, log_labels = np.empty(n_classes), np.empty(labels.shape)
    for k in range(n_classes):
        log_priors[k] = math.log(priors[k])
        for line in range(len(labels)):
            log_labels[line, k] = math.log(labels[line, k])
        for j in range(units.shape[1]):
            _refit(state, j, k)
    logs = np.empty(n_classes)
    for i in range(len(classes)):
        own, weight = classes[i], weights[i]
        for k in range(n_classes):
            logs[k] = log_priors[k]
        for j in range(codes.shape[1]):
            if not np.isnan(codes[i, j]):
                for k in range(n_classes):
                    line = starts[j] + 1 + int(codes[i, j])
                    logs[k] += log_labels[line, k] - log_labels[starts[j], k]
        if _wins(own, state, units[i], codes[i], borrowed(logs)):
            foretold += weight
        for j in range(codes.shape[1]):
            if not np.isnan(codes[i, j]):
                for line in (starts[j], starts[j] + 1 + int(codes[i, j])):
                    labels[line, own] += weight
                    log_labels[line, own] = math.log(labels[line, own])
        priors[own] += weight
        log_priors[own] = math.log(priors[own])
        for j in range(units.shape[1]):
            if not np.isnan(units[i, j]):
                add_moment(state.sums[j], own, units[i, j], weight)
                _refit(state, j, own)
    return foretold


@inline_kernel
def _refit(state: _State, j: int, k: int) -> None:
    mean, deviation = bell(state.sums[j], k, 0.0)
    state.bells[k, _MEAN, j], state.bells[k, _DEVIATION, j] = mean, deviation
    state.bells[k, _INVERSE, j] = 1 / deviation
    state.bells[k, _LOG_PEAK, j] = -math.log(deviation) - _LOG_ROOT_TWO_PI


@inline_kernel
def _wins(own: int, state: _State, x: Floats, codes: Floats, logs: Floats) -> bool:
    """Whether a class is the first of highest score. `logs` has all but the numeric columns."""
    log_unit = math.log(state.precision)
    low, high = _bounds(state.bells[own], x, log_unit)
    low, high, is_clear = logs[own] + low - _SLACK, logs[own] + high + _SLACK, True
    for k in range(len(logs)):
        if k != own:
            other_low, other_high = _bounds(state.bells[k], x, log_unit)
            if logs[k] + other_low > high:
                return False
            is_clear &= logs[k] + other_high < low
    return is_clear or _winner(state, x, codes) == own


@kernel_with(fastmath={"reassoc", "contract"}, forceinline=True)
def _bounds(bells: Floats, x: Floats, log_unit: float) -> tuple[float, float]:
    """On the sum of a class's log-likelihoods.

    The mass of a unit is at most the bell's height at its nearer end, and by Jensen's inequality
    its logarithm is at least the mean logarithm of the height.
    """
    lows, highs = 0.0, 0.0
    for j in range(len(x)):
        gap, inverse, peak = x[j] - bells[_MEAN, j], bells[_INVERSE, j], bells[_LOG_PEAK, j]
        nearest = max(abs(gap) - 0.5, 0.0) * inverse
        low = peak - (gap * gap + 1 / 12) * inverse * inverse / 2
        high = min(peak - nearest * nearest / 2, 0.0)
        is_noisy = (low < _NOISY) & ((gap > -0.5) | (peak < _NOISY / 2))
        low, high = -np.inf if is_noisy else low, max(high, _NOISE) if is_noisy else high
        high = -np.inf if (gap > 0) & (nearest > _LOST) else high
        lows += max(low - log_unit, _FLOOR) - _SLACK if gap == gap else 0.0
        highs += max(high - log_unit, _FLOOR) + _SLACK if gap == gap else 0.0
    return lows, highs


@kernel
def _winner(state: _State, x: Floats, codes: Floats) -> int:
    """By Weka's products, whose rounding decides between classes that are equally likely."""
    products, everything = np.empty(len(state.priors)), total(state.priors)
    for k in range(len(products)):
        products[k] = state.priors[k] / everything
    n_nominal = 0
    for place in range(len(state.is_nominal)):
        is_nominal = state.is_nominal[place]
        j = n_nominal if is_nominal else place - n_nominal
        value, most = codes[j] if is_nominal else x[j], 0.0
        n_nominal += is_nominal
        if np.isnan(value):
            continue
        for k in range(len(products)):
            if is_nominal:
                start = state.starts[j]
                products[k] *= state.labels[start + 1 + int(value), k] / state.labels[start, k]
            else:
                mean, deviation = state.bells[k, _MEAN, j], state.bells[k, _DEVIATION, j]
                products[k] *= normal_likelihood(value - mean, deviation, state.precision)
            most = max(most, products[k])
        if most < LEAST_LIKELIHOOD or most > 1e75:
            for k in range(len(products)):
                products[k] *= 1e75 if most < 1 else 1e-75
    best, everything = 0, total(products)
    for k in range(len(products)):
        best = k if products[k] / everything > products[best] / everything else best
    return best
