"""A primal-dual interior-point method for unknowns between 0 and a bound, with linear constraints.

It takes a few dozen steps whatever the scale of the problem, each of which solves a linear system.
It is S. Mehrotra's predictor-corrector method, SIAM Journal on Optimization 2, 575-601, 1992.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.runtime.threads import checkpoint

_MOST_STEPS = 100
_STAY_INSIDE = 0.995

Solver = Callable[[Floats], tuple[Floats, Floats]]
"""From the pull of the bounds on each unknown, to the change in them and in the multipliers."""


class Point(NamedTuple):
    """A place inside the bounds, or a step from one."""

    slacks: Floats
    """A line of each unknown's distance from 0, and one of its distance from its bound."""
    prices: Floats
    """The multiplier of each slack. At the optimum, one of the two is 0."""
    multipliers: Floats
    """Those of the constraints."""

    def moved(self, step: "Point", share: float) -> "Point":
        """By that share of the step, or of the way to the nearest bound."""
        steepest = max(-(step.slacks / self.slacks).min(), -(step.prices / self.prices).min(), 1)
        return Point(*(own + share / steepest * change for own, change in zip(self, step)))

    def mean_product(self) -> float:
        return float((self.slacks * self.prices).mean())

    def stiffness(self) -> Floats:
        """What the bounds add to the curvature along each unknown."""
        return (self.prices / self.slacks).sum(axis=0)


def follow_path(point: Point, solver_at: Callable[[Point], Solver], least_product: float) -> Point:
    """Step towards the optimum, until the mean product of slacks and prices is that small."""
    for _ in range(_MOST_STEPS):
        checkpoint()
        if not point.mean_product() > least_product:
            break
        solve = solver_at(point)
        trial = _newton_step(point, solve, np.zeros_like(point.slacks))
        progress = point.moved(trial, 1).mean_product() / point.mean_product()
        products = progress**3 * point.mean_product() - trial.slacks * trial.prices
        point = point.moved(_newton_step(point, solve, products), _STAY_INSIDE)
    return point


def _newton_step(point: Point, solve: Solver, products: Floats) -> Point:
    """Towards the optimum at which slacks and prices have these products."""
    slacks, prices, _ = point
    pull = products / slacks
    change, multipliers = solve(pull[0] - pull[1])
    moves = np.array([change, -change])
    return Point(moves, pull - prices - prices / slacks * moves, multipliers)
