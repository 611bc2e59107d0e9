"""Least squares with a ridge, dropping columns that do not earn their place.

LinearRegression calls this once, LeastMedSq for every trial, and M5P for every node. The `glue`
functions are compiled into those kernels, or else run in Python, where they can be interrupted.
"""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.runtime.jit import glue, kernel, kernel_with, unsigned
from pukeko.functions._solvers.cholesky import Pause, factorise, solve, without

M5, GREEDY, KEEP_ALL = 0, 1, None
"""The ways to select columns. For None, the code of the others is not compiled."""

DEFAULT_RIDGE = 1e-8

_LEAST_UNIT = 1e-290  # dividing by a smaller spread could overflow
_COLLINEAR_STRENGTH = 1.5
_BLOCK_ROWS = 1024
_CANCELLATION = 1e-5


class Sample(NamedTuple):
    """Some rows of a table without missing values. `y` and `weights` are those of all rows."""

    columns: Floats
    y: Floats
    weights: Floats
    rows: Ints


class Moments(NamedTuple):
    """All that least squares needs of the columns that vary. The target comes after them."""

    positions: Ints
    means: Floats
    deviations: Floats
    gram: Floats
    """ZᵀWZ, for the standardised columns Z."""
    weight: float


class Fit(NamedTuple):
    kept: Ints
    """Positions in the Moments."""
    factor: Floats
    strengths: Floats
    """The coefficients on the standardised scale."""


@glue
def fit_linear(
    sample: Sample,
    candidates: Ints,
    ridge: float,
    drop_collinear: bool,
    selection: int | None,
    pause: Pause = None,
) -> Floats:
    """A coefficient for every column, and then the intercept."""
    moments = moments_of(sample, candidates, pause)
    fit = choose_fit(sample, moments, ridge, drop_collinear, selection, pause)
    return coefficients(moments, fit, len(sample.columns))


@glue
def moments_of(sample: Sample, candidates: Ints, pause: Pause = None) -> Moments:
    """A constant column is left out."""
    positions, size = np.empty(len(candidates), np.int64), 0
    means, units = np.empty(len(candidates) + 1), np.empty(len(candidates) + 1)
    for j in candidates:
        if pause is not None:
            pause()
        means[size], units[size], _ = _centre(sample.columns[j], sample.weights, sample.rows)
        if units[size] > _LEAST_UNIT:
            positions[size] = j
            size += 1
    means[size], unit, weight = _centre(sample.y, sample.weights, sample.rows)
    units[size] = unit if unit > _LEAST_UNIT else 1.0
    gram = _gram(sample, positions[:size], means, units, pause)
    _standardise(gram, units, weight)
    return Moments(positions[:size], means[: size + 1], units[: size + 1], gram, weight)


@kernel
def _standardise(gram: Floats, units: Floats, weight: float) -> None:
    """Turn the units into deviations, and the Gram matrix with them."""
    spreads = np.empty(len(gram))
    for a in range(len(gram)):
        variance = gram[a, a] / (weight - 1 if weight > 1 else weight)
        spreads[a] = np.sqrt(variance) if gram[a, a] > 0 else 1.0
        units[a] *= spreads[a]
    for a in range(len(gram)):
        for b in range(len(gram)):
            gram[a, b] /= spreads[a] * spreads[b]


@glue
def choose_fit(
    sample: Sample,
    moments: Moments,
    ridge: float,
    drop_collinear: bool,
    selection: int | None,
    pause: Pause = None,
) -> Fit:
    size = len(moments.positions)
    kept, factor = np.arange(size), factorise(moments.gram[:size, :size].copy(), ridge, pause)
    fit = Fit(kept, factor, _strengths(moments.gram, kept, factor))
    while drop_collinear and len(fit.kept):
        strongest = _strongest(fit.strengths)
        if not abs(fit.strengths[strongest]) > _COLLINEAR_STRENGTH:
            break
        fit = _refit_without(moments, fit, strongest, pause)
    if selection is None:
        return fit

    # Akaike's criterion, with the full model's error as the estimate of the noise.
    plain_sample, plain_moments = _unweighted(sample, moments, pause)
    full_error = squared_error(plain_sample, plain_moments, fit)
    n, q = float(len(sample.rows)), len(fit.kept) + 1
    least = n + q
    while len(fit.kept) and full_error > 0:
        weakest, best = _weakest(fit.strengths), fit
        for gone in range(len(fit.kept)):
            if selection == GREEDY or gone == weakest:
                trial = _refit_without(moments, fit, gone, pause)
                error = squared_error(plain_sample, plain_moments, trial)
                score = error / full_error * (n - q) + 2 * len(fit.kept)
                if score < least:
                    least, best = score, trial
        if len(best.kept) == len(fit.kept):
            break
        fit = best
    return fit


@glue
def _unweighted(sample: Sample, moments: Moments, pause: Pause) -> tuple[Sample, Moments]:
    """What to judge a fit by. Weka fits with the weights, but counts every row's error once."""
    if not _has_weights(sample):
        return sample, moments
    plain = Sample(sample.columns, sample.y, np.ones(len(sample.y)), sample.rows)
    positions, means, deviations = moments.positions, moments.means, moments.deviations
    gram = _gram(plain, positions, means, deviations, pause)
    return plain, Moments(positions, means, deviations, gram, float(len(sample.rows)))


@kernel
def _has_weights(sample: Sample) -> bool:
    found = False
    for row in sample.rows:
        found |= sample.weights[row] != 1
    return found


@kernel
def coefficients(moments: Moments, fit: Fit, n_columns: int) -> Floats:
    model = np.zeros(n_columns + 1)
    model[-1] = moments.means[-1]
    for i, a in enumerate(fit.kept):
        slope = fit.strengths[i] * moments.deviations[-1] / moments.deviations[a]
        model[moments.positions[a]] = slope
        model[-1] -= slope * moments.means[a]
    return model


@kernel
def squared_error(sample: Sample, moments: Moments, fit: Fit) -> float:
    """In units of the target's variance. It follows from the moments, unless it is tiny."""
    gram, error = moments.gram, moments.gram[-1, -1]
    for i, a in enumerate(fit.kept):
        fitted = 0.0
        for k, b in enumerate(fit.kept):
            fitted += gram[a, b] * fit.strengths[k]
        error += fit.strengths[i] * (fitted - 2 * gram[a, -1])
    if error >= _CANCELLATION * gram[-1, -1]:
        return error
    errors, error = residuals(sample, coefficients(moments, fit, len(sample.columns))), 0.0
    for i, row in enumerate(sample.rows):
        error += sample.weights[row] * (errors[i] / moments.deviations[-1]) ** 2
    return error


@kernel
def residuals(sample: Sample, model: Floats) -> Floats:
    rows, predicted = sample.rows, np.zeros(len(sample.rows))
    for j in range(len(model) - 1):
        if model[j] != 0:
            for i in range(len(rows)):
                predicted[i] += model[j] * sample.columns[j, rows[i]]
    for i in range(len(rows)):
        predicted[i] = sample.y[rows[i]] - (predicted[i] + model[-1])
    return predicted


@kernel
def _centre(values: Floats, weights: Floats, rows: Ints) -> tuple[float, float, float]:
    """The weighted mean, the furthest that a value lies from it, and the total weight."""
    weight, moment, low, high = 0.0, 0.0, np.inf, -np.inf
    for row in rows:
        value, own = values[unsigned(row)], weights[unsigned(row)]
        if own > 0:
            weight += own
            moment += own * value
            if value < low or value > high:  # seldom, so that no row waits for the one before
                low, high = min(low, value), max(high, value)
    if not weight > 0:
        return 0.0, 0.0, 1.0
    mean = min(max(moment / weight, low), high)
    return mean, max(high - mean, mean - low), weight


@glue
def _gram(sample: Sample, positions: Ints, means: Floats, units: Floats, pause: Pause) -> Floats:
    """Sum the products of the centred columns, a block of rows at a time."""
    gram = np.zeros((len(positions) + 1, len(positions) + 1))
    for start in range(0, len(sample.rows), _BLOCK_ROWS):
        if pause is not None:
            pause()
        _add_block(sample, start, positions, means, units, gram)
    return gram


@kernel_with(fastmath={"arcp"})
def _add_block(
    sample: Sample, start: int, positions: Ints, means: Floats, units: Floats, gram: Floats
) -> None:
    rows, size = sample.rows[start : start + _BLOCK_ROWS], len(gram)
    block, roots = np.empty((size, len(rows))), np.empty(len(rows))
    for i in range(len(rows)):
        roots[i] = np.sqrt(sample.weights[unsigned(rows[i])])
    for a in range(size):
        values = sample.columns[positions[a]] if a < size - 1 else sample.y
        mean, unit = means[a], units[a]
        for i in range(len(rows)):
            block[a, i] = (values[unsigned(rows[i])] - mean) / unit * roots[i]
    products = np.dot(block, block.T)
    for a in range(size):
        for b in range(size):
            gram[a, b] += products[a, b]


@kernel
def _strengths(gram: Floats, kept: Ints, factor: Floats) -> Floats:
    right_side = np.empty(len(kept))
    for i, a in enumerate(kept):
        right_side[i] = gram[a, -1]
    return solve(factor, right_side)


@glue
def _refit_without(moments: Moments, fit: Fit, gone: int, pause: Pause) -> Fit:
    if pause is not None:
        pause()
    kept, factor = _all_but(fit.kept, gone), without(fit.factor, gone)
    return Fit(kept, factor, _strengths(moments.gram, kept, factor))


@kernel
def _all_but(items: Ints, gone: int) -> Ints:
    rest = np.empty(len(items) - 1, np.int64)
    for i in range(len(rest)):
        rest[i] = items[i] if i < gone else items[i + 1]
    return rest


@kernel
def _strongest(strengths: Floats) -> int:
    best = 0
    for i in range(len(strengths)):
        if abs(strengths[i]) > abs(strengths[best]):
            best = i
    return best


@kernel
def _weakest(strengths: Floats) -> int:
    worst = 0
    for i in range(len(strengths)):
        if abs(strengths[i]) < abs(strengths[worst]):
            worst = i
    return worst
