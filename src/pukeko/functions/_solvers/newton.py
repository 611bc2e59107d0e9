"""Newton's method for multinomial logistic regression.

It minimises −Σ wᵢ ln P(yᵢ | xᵢ) + λ‖β‖², where P is the softmax of the class scores and the last
class has score 0. Arrays hold one row for each of the other classes.
"""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.runtime.threads import checkpoint
from pukeko.functions._solvers import cholesky
from pukeko.functions._solvers.design import DenseDesign, Design

_TOLERANCE = 1e-11
"""Stop when a step promises less than this fraction of the loss."""

_NEGLIGIBLE_LOSS = 1e-6
"""For each unit of weight. Without a ridge, separable data would lower the loss for ever."""

_MOST_STEPS = 2000
_MOST_DIRECT_COEFFICIENTS = 250
_BLOCK = 2**15


class Solution(NamedTuple):
    coef: Floats
    """With the intercepts as last column. All NaN if the sums overflowed."""
    n_steps: int
    converged: bool


class LogLoss:
    def __init__(
        self, design: Design, classes: Ints, n_classes: int, weights: Floats, ridge: float
    ) -> None:
        self.design, self.weights = design, weights
        self.truth = np.arange(n_classes - 1)[:, None] == classes
        self.ridge = np.append(np.full(design.width - 1, ridge), 0.0)

    def evaluate(self, coef: Floats) -> tuple[float, Floats]:
        """The loss, and the probabilities that its derivatives are made of."""
        scores = self.design.scores(coef)
        top = scores.max(axis=0, initial=0.0)
        own = scores.sum(axis=0, where=self.truth)
        scores -= top
        powers = np.exp(scores, out=scores)
        sums = powers.sum(axis=0) + np.exp(-top)
        loss = self.weights @ (np.log(sums) + (top - own)) + (self.ridge * coef**2).sum()
        return float(loss), np.divide(powers, sums, out=powers)

    def gradient(self, coef: Floats, p: Floats) -> Floats:
        errors = p - self.truth
        errors *= self.weights
        return self.design.moments(errors) + 2 * self.ridge * coef

    def hessian_times(self, direction: Floats, p: Floats) -> Floats:
        change = p * self.design.scores(direction)
        change -= p * change.sum(axis=0)
        return self.design.moments(change * self.weights) + 2 * self.ridge * direction

    def hessian_diagonal(self, p: Floats) -> Floats:
        return self.design.square_moments(p * (1 - p) * self.weights) + 2 * self.ridge

    def hessian(self, columns: Floats, p: Floats) -> Floats:
        """Block (k, l) is Σ wᵢ pᵢₖ (δₖₗ − pᵢₗ) xᵢxᵢᵀ, summed over a few rows at a time."""
        n_models, width = len(p), len(columns)
        hessian = np.zeros((n_models * width, n_models * width))
        own = np.zeros((n_models, width, width))
        step = max(256, _BLOCK // len(hessian))
        for start in range(0, len(self.weights), step):
            rows = slice(start, start + step)
            x, share = columns[:, rows] * np.sqrt(self.weights[rows]), p[:, None, rows]
            if n_models > 1:
                spread = (share * x).reshape(len(hessian), -1)
                hessian -= spread @ spread.T
            scaled = np.sqrt(share * (1 - share)) * x
            own += scaled @ scaled.transpose(0, 2, 1)
        for k in range(n_models):
            block = slice(k * width, (k + 1) * width)
            hessian[block, block] = own[k] + np.diag(2 * self.ridge)
        return hessian


def minimise(loss: LogLoss, coef: Floats, max_steps: int | None, conjugate: bool) -> Solution:
    """Take Newton steps from `coef`, halving any that does not lower the loss enough."""
    if not coef.size:  # one class
        return Solution(coef, 0, True)
    value, p = loss.evaluate(coef)
    floor = _NEGLIGIBLE_LOSS * loss.weights.sum()
    limit = _MOST_STEPS if max_steps is None else max_steps
    for n_steps in range(limit):
        checkpoint()
        gradient = loss.gradient(coef, p)
        design = loss.design
        small = coef.size <= _MOST_DIRECT_COEFFICIENTS
        if small and isinstance(design, DenseDesign) and not conjugate:
            step = _solve_directly(loss.hessian(design.columns, p), gradient)
        else:
            step = _solve_by_conjugate_gradients(loss, p, gradient, value)
        promise = np.vdot(gradient, step)
        if not np.isfinite(promise + value):
            return Solution(np.full_like(coef, np.nan), n_steps, False)
        if not promise > _TOLERANCE * (value + floor):
            return Solution(coef, n_steps, True)
        p = np.empty(0)  # with many classes, two of these would outweigh the data
        for length in 0.5 ** np.arange(50):
            new_value, p = loss.evaluate(coef - length * step)
            if new_value < value - 1e-4 * length * promise:
                break
        else:
            return Solution(coef, n_steps, True)  # rounding hides any further gain
        coef, value = coef - length * step, new_value
    return Solution(coef, limit, False)


def _solve_directly(hessian: Floats, gradient: Floats) -> Floats:
    if not np.isfinite(hessian).all():
        return np.full_like(gradient, np.nan)
    # Indicators of one column sum to the ones, so a tiny ridge leaves the Hessian near singular.
    hessian[np.diag_indices_from(hessian)] += 1e-12 * hessian.diagonal() + 1e-300
    # SciPy's LAPACK would wake a second pool of threads, which then fights NumPy's.
    step = cholesky.solve(cholesky.factorise(hessian, 0.0), gradient.ravel())
    if not (np.isfinite(step).all() and step @ gradient.ravel() > 0):
        step[:] = np.linalg.lstsq(hessian, gradient.ravel())[0]
    return step.reshape(gradient.shape)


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
