"""A primal-dual interior-point method for the problem in `solver.py`, for when SMO crawls.

On unscaled columns, or with a huge C, SMO needs billions of steps. This takes a few dozen whatever
the scale, but each solves a dense system in all rows. It is the predictor-corrector method of
S. Mehrotra, SIAM Journal on Optimization 2, 575-601, 1992.
"""

from typing import NamedTuple

import numpy as np
from scipy import linalg

from pukeko.core.arrays import Floats
from pukeko.core.runtime.threads import checkpoint

MOST_PARTS = 3000
"""With more, one step would take seconds."""

_MOST_STEPS = 100
_LEAST_PRODUCT = 1e-22
_STAY_INSIDE = 0.995


class _Point(NamedTuple):
    """A place inside the bounds, or a step from one."""

    slacks: Floats
    """A line of each part's distance from 0, and one of its distance from its bound."""
    prices: Floats
    """The multiplier of each slack. At the optimum, one of the two is 0."""
    intercept: float

    def moved(self, step: "_Point", share: float) -> "_Point":
        """By that share of the step, or of the way to the nearest bound."""
        steepest = max(-(step.slacks / self.slacks).min(), -(step.prices / self.prices).min(), 1)
        length = share / steepest
        return _Point(
            self.slacks + length * step.slacks,
            self.prices + length * step.prices,
            self.intercept + length * step.intercept,
        )

    def mean_product(self) -> float:
        return float((self.slacks * self.prices).mean())


def interior_optimum(
    gram: Floats, targets: Floats, lower: Floats, upper: Floats, epsilon: float
) -> Floats:
    """The coefficients β. Each is a part above 0 less a part below, which makes |β| linear."""
    side, rows = np.nonzero([upper > 0, lower < 0])
    signs, bounds = np.where(side, -1.0, 1.0), np.array([upper, -lower])[side, rows]
    curvature, gains = gram[np.ix_(rows, rows)] * np.outer(signs, signs), signs * targets[rows]
    point = _Point(np.array([bounds, bounds]) / 2, np.ones((2, len(rows))), 0.0)
    for _ in range(_MOST_STEPS):
        checkpoint()
        if not point.mean_product() > _LEAST_PRODUCT * bounds.mean():
            break
        point = _next_point(point, curvature, gains - epsilon, signs)
    rests = point.slacks < point.prices * bounds
    parts = np.select(list(rests), [0, bounds], point.slacks[0])
    return np.bincount(rows, signs * parts, len(targets)).astype(np.float64)


def _next_point(point: _Point, curvature: Floats, gains: Floats, signs: Floats) -> _Point:
    slacks, prices, intercept = point
    system = curvature + np.diag((prices / slacks).sum(axis=0) + 1e-15 * curvature.diagonal())
    system = np.block([[system, signs[:, None]], [signs, 0]])
    factors = linalg.lapack.dgetrf(system)[:2]
    slopes = gains - curvature @ slacks[0] - intercept * signs

    def newton_step(products: Floats) -> _Point:
        """Towards the optimum at which slacks and prices have these products."""
        pull = products / slacks
        wanted = np.append(slopes + pull[0] - pull[1], -signs @ slacks[0])
        change = linalg.lapack.dgetrs(*factors, wanted)[0]
        moves = np.array([change[:-1], -change[:-1]])
        return _Point(moves, pull - prices - prices / slacks * moves, change[-1])

    trial = newton_step(np.zeros_like(slacks))
    progress = point.moved(trial, 1).mean_product() / point.mean_product()
    step = newton_step(progress**3 * point.mean_product() - trial.slacks * trial.prices)
    return point.moved(step, _STAY_INSIDE)
