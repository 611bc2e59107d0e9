"""Estimating true effects from noisy ones, by first estimating how the true ones are distributed.

Each observed effect a is its true value plus standard normal noise. The *normal* family models the
effects, and the *chi-square* family their squares.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import optimize
from scipy.special import ndtr

from pukeko.core.arrays import Bools, Floats
from pukeko.core.distributions import normalise, softmax

_APART = 0.05


class Mixture(NamedTuple):
    points: Floats
    masses: Floats

    def posterior(self, effects: Floats, centres: Floats) -> Floats:
        """For each effect, the chance that it came from each centre."""
        masses = np.resize(self.masses, len(centres))
        return softmax(np.log(masses) - (effects[:, None] - centres) ** 2 / 2)


def normal_estimate(effects: Floats, estimator: str) -> Floats:
    mixture = _mixture(np.sort(effects), np.sort(effects), _normal_group)
    means = mixture.posterior(effects, mixture.points) @ mixture.points
    gains = 2 * effects * means - effects**2
    if estimator == "eb":
        estimate = np.where(np.abs(effects) > 10, effects, means)
    else:
        kept = _best_prefix(gains) if estimator == "nested" else gains > 0
        estimate = np.where(kept, effects, 0.0)
    return np.where(np.abs(estimate) > 0.7, estimate, 0.0)


def chi_square_estimate(effects: Floats, estimator: str) -> Floats:
    sizes = np.abs(effects)
    mixture = _mixture(np.sort(sizes) ** 2, np.sort(sizes), _chi_square_group)
    roots = np.sqrt(mixture.points)
    chances = mixture.posterior(sizes, np.append(roots, -roots))
    # The theory calls for the roots here, but Weka's results depend on the points.
    gains = chances @ np.append(mixture.points, -mixture.points) - sizes / 2
    if estimator == "pace6":
        estimate = np.where(sizes > 10, effects, np.sign(effects) * (chances @ np.tile(roots, 2)))
    else:
        kept = _best_prefix(gains) if estimator == "pace2" else gains > 0
        estimate = np.where(kept, effects, 0.0)
    return np.where(estimate**2 > 0.5, estimate, 0.0)


def _best_prefix(gains: Floats) -> Bools:
    return np.arange(len(gains)) <= gains.cumsum().argmax()


def _mixture(values: Floats, positions: Floats, fit: Callable[[Floats], Mixture]) -> Mixture:
    """Fit each group of sorted values that lies well apart from the others, and pool them."""
    parts, start = [], 0
    for end in range(1, len(values) + 1):
        if end == len(values) or _is_gap(positions[start:end], positions[end:]):
            group, start = values[start:end], end
            part = Mixture(group, np.ones(1)) if len(group) == 1 else fit(group)
            parts.append(part._replace(masses=part.masses * len(group)))
    points, masses = map(np.concatenate, zip(*parts))
    return Mixture(points[masses > 0], normalise(masses[masses > 0]))


def _is_gap(below: Floats, above: Floats) -> bool:
    return max(ndtr(below - above[0]).sum(), ndtr(below[-1] - above).sum()) < _APART


def _normal_group(v: Floats) -> Mixture:
    return _match(v, v, np.append(v, v - 3), np.append(v + 3, v), lambda x: ndtr(x[:, None] - v))


def _chi_square_group(v: Floats) -> Mixture:
    points, roots = v[v > 0.5], np.sqrt(v)
    if v[0] <= 0.5:  # one point at 0 stands for all the small values
        points = np.append(0.0, points)
    lows = np.append(np.where(roots - 3 < 0.5, 0, (roots - 3) ** 2), np.where(v < 0.5, 0, v))
    highs = np.append(np.maximum(v, 0.5), (roots + 0.5) ** 2)

    def mass_below(x: Floats) -> Floats:
        limit, centre = np.sqrt(x)[:, None], np.sqrt(points)
        return ndtr(limit - centre) - ndtr(-limit - centre)

    return _match(v, points, lows, highs, mass_below)


def _match(
    v: Floats, points: Floats, lows: Floats, highs: Floats, mass_below: Callable[[Floats], Floats]
) -> Mixture:
    """The masses that best explain the share of the values in each interval. Ends count half."""
    observed = (np.sign(v - lows[:, None]) + np.sign(highs[:, None] - v)).mean(axis=1) / 2
    modelled = mass_below(highs) - mass_below(lows)
    masses = optimize.nnls(modelled, observed, maxiter=100 * len(v))[0]
    return Mixture(points, normalise(masses))
