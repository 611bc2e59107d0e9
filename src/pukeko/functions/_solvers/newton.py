"""Newton's method for multinomial logistic regression.

The Hessian costs far more than the loss and its gradient. So it is kept for as long as its steps
converge quickly, and on a long table the first steps, and the first Hessian, come from a sample.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.runtime.threads import checkpoint
from pukeko.functions._solvers import cholesky
from pukeko.functions._solvers.design import DenseDesign
from pukeko.functions._solvers.log_loss import LogLoss

_TOLERANCE = 1e-11
"""Stop when a step promises less than this fraction of the loss."""

_NEGLIGIBLE_LOSS = 1e-6
"""For each unit of weight. Without a ridge, separable data would lower the loss for ever."""

_QUICK = 0.1
"""An earlier Hessian will do if its step promises at most this share of what the last one did."""

_MOST_STEPS = 2000
_MOST_DIRECT_COEFFICIENTS = 250
_SAMPLE_ROWS = 10  # for each coefficient, at least
_LEAST_SAMPLE = 1000
_LEAST_STRIDE, _MOST_STRIDE = 5, 17
_SAMPLE_STEPS = 5  # more would go far astray on a sample that is separable


class Solution(NamedTuple):
    coef: Floats
    """With the intercepts as last column. All NaN if the sums overflowed."""
    n_steps: int
    converged: bool


def minimise(loss: LogLoss, coef: Floats, max_steps: int | None, conjugate: bool) -> Solution:
    """Take Newton steps from `coef`, halving any that does not lower the loss enough."""
    if not coef.size:  # one class
        return Solution(coef, 0, True)
    is_small = coef.size <= _MOST_DIRECT_COEFFICIENTS and isinstance(loss.design, DenseDesign)
    direct = _DirectSteps() if is_small and not conjugate else None
    stride = len(loss.weights) // max(_SAMPLE_ROWS * coef.size, _LEAST_SAMPLE)
    if direct is not None and max_steps is None and stride >= _LEAST_STRIDE:
        coef = _start_from_sample(loss, coef, min(stride, _MOST_STRIDE), direct)
    return _descend(loss, coef, _MOST_STEPS if max_steps is None else max_steps, direct)


def _start_from_sample(loss: LogLoss, coef: Floats, stride: int, direct: "_DirectSteps") -> Floats:
    """The sample's optimum, roughly, unless a second sample is better off with `coef`."""
    sample, other = loss.sample(stride), loss.sample(stride, first=1)
    nearer = _descend(sample, coef, _SAMPLE_STEPS, direct).coef
    value, _ = other.evaluate(nearer)
    if not value < other.evaluate(coef)[0]:
        direct.restart(0.0)
        return coef
    direct.restart(0.01 * value)
    return nearer


def _descend(
    loss: LogLoss,
    coef: Floats,
    limit: int,
    direct: "_DirectSteps | None",
) -> Solution:
    value, p = loss.evaluate(coef)
    floor = _NEGLIGIBLE_LOSS * loss.weights.sum()
    for n_steps in range(limit):
        checkpoint()
        gradient = loss.gradient(coef, p)
        if direct is None:
            step = _solve_by_conjugate_gradients(loss, p, gradient, value)
        else:
            step = direct.step(loss, coef, p, gradient)
        promise = np.vdot(gradient, step)
        if not np.isfinite(promise + value):
            return Solution(np.full_like(coef, np.nan), n_steps, False)
        if not promise > _TOLERANCE * (value + floor):
            return Solution(coef, n_steps, True)
        p = np.empty(0)  # with many classes, two of these would outweigh the data
        for length in 0.5 ** np.arange(50):
            with np.errstate(over="ignore", invalid="ignore"):  # such a step is just too long
                new_value, p = loss.evaluate(coef - length * step)
            if new_value < value - 1e-4 * length * promise:
                break
        else:
            return Solution(coef, n_steps, True)  # rounding hides any further gain
        coef, value = coef - length * step, new_value
    return Solution(coef, limit, False)


class _DirectSteps:
    """Solves for steps with the factor of a Hessian, and what the steps since have shown."""

    def __init__(self) -> None:
        self._factor: Floats | None = None
        self._trail: list[tuple[Floats, Floats]] = []  # the coefficients and gradients since
        self._most_promise = 0.0

    def restart(self, most_promise: float) -> None:
        """On other rows. The factor is kept if the first step promises no more than this."""
        self._trail, self._most_promise = [], most_promise

    def step(self, loss: LogLoss, coef: Floats, p: Floats, gradient: Floats) -> Floats:
        flat = gradient.ravel()
        self._trail.append((coef.ravel(), flat))
        step = self._corrected_step(flat)
        if step is None or not 0 < step @ flat <= self._most_promise:
            step, self._trail = self._exact_step(loss.hessian(p), flat), self._trail[-1:]
        self._most_promise = _QUICK * float(step @ flat)
        return step.reshape(gradient.shape)

    def _corrected_step(self, gradient: Floats) -> Floats | None:
        """BFGS, in the two loops of J. Nocedal, Mathematics of Computation 35, 773-782, 1980."""
        if self._factor is None:
            return None
        moves = [(b - a, h - g) for (a, g), (b, h) in pairwise(self._trail)]
        moves, shares = [(move, turn) for move, turn in moves if move @ turn > 0], []
        for move, turn in reversed(moves):
            shares.append(move @ gradient / (move @ turn))
            gradient = gradient - shares[-1] * turn
        step = cholesky.solve(self._factor, gradient)
        for (move, turn), share in zip(moves, reversed(shares)):
            step += (share - turn @ step / (move @ turn)) * move
        return step

    def _exact_step(self, hessian: Floats, gradient: Floats) -> Floats:
        if not np.isfinite(hessian).all():
            return np.full_like(gradient, np.nan)
        # Indicators of one column sum to the ones, so a tiny ridge leaves it near singular.
        hessian[np.diag_indices_from(hessian)] += 1e-12 * hessian.diagonal() + 1e-300
        # SciPy's LAPACK would wake a second pool of threads, which then fights NumPy's.
        self._factor = cholesky.factorise(hessian, 0.0)
        step = cholesky.solve(self._factor, gradient)
        if not (np.isfinite(step).all() and step @ gradient > 0):
            step[:] = np.linalg.lstsq(hessian, gradient)[0]
        return step


def _solve_by_conjugate_gradients(
    loss: LogLoss, p: Floats, gradient: Floats, value: float
) -> Floats:
    """Solve for the step without forming the Hessian, and more exactly near the optimum."""
    diagonal = loss.hessian_diagonal(p)
    if not np.isfinite(diagonal).all():
        return np.full_like(gradient, np.nan)
    scale = 1 / np.maximum(diagonal, 1e-12 * diagonal.max(initial=1e-200))
    step, residual = np.zeros_like(gradient), gradient.copy()
    direction = scale * residual
    size = np.vdot(residual, direction)
    enough = size * min(0.1, np.sqrt(size / max(value, 1e-200)))
    for _ in range(min(2 * gradient.size, 500)):
        checkpoint()
        product = loss.hessian_times(direction, p)
        if not np.isfinite(curvature := np.vdot(direction, product)):
            return np.full_like(gradient, np.nan)
        if curvature <= 0:
            break
        step += size / curvature * direction
        residual -= size / curvature * product
        previous, size = size, np.vdot(residual, scale * residual)
        if size <= enough:
            break
        direction = scale * residual + size / previous * direction
    return step
