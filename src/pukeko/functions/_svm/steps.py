"""Sequential minimal optimisation: improve two coefficients at a time.

`solver` states the problem, and calls `take_steps` on a working set whose kernel matrix is at hand.

J. Platt, "Fast training of support vector machines using sequential minimal optimization", 1998.
The pair is chosen as in R. Fan, P. Chen and C. Lin, "Working set selection using second order
information for training support vector machines", JMLR 6, 1889-1918, 2005. Their αₜ is yₜβₜ here.
Their −yₜ∇f(α)ₜ is `rise` for the rows in I_up, and `fall` for those in I_low.
"""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.runtime.jit import borrowed, kernel, kernel_with
from pukeko.functions._svm.argmax import MOST_VALUES, rough_argmax, rough_argmin
from pukeko.functions._svm.rows import LazyRows, row_of

MOST_ROWS = MOST_VALUES
"""The largest working set that `take_steps` can handle."""

_ROUND_OFF = 1e-12

_part_of_step = kernel_with(fastmath={"contract"}, forceinline=True)


class Dual(NamedTuple):
    """The coefficients β, each between its bounds, with the residuals r = t − Kβ."""

    coefficients: Floats
    residuals: Floats
    lower: Floats
    upper: Floats
    epsilon: float

    def free(self) -> Bools:
        """Which β rest neither on a bound nor at 0, and so are likely to move again."""
        coefficients = self.coefficients
        return (self.lower < coefficients) & (coefficients < self.upper) & (coefficients != 0)

    def take(self, rows: Ints) -> "Dual":
        """A copy of some rows: the problem that remains when the other β are held still."""
        return Dual(
            coefficients=self.coefficients[rows],
            residuals=self.residuals[rows],
            lower=self.lower[rows],
            upper=self.upper[rows],
            epsilon=self.epsilon,
        )


@kernel_with(fastmath={"contract"})
def take_steps(gram: LazyRows, dual: Dual, goal: float, most_steps: int) -> int:
    """Improve `dual` in place until its gap is at most `goal`, and return the number of steps.

    A step raises one βᵢ and lowers another βⱼ by as much, which keeps the sum. Along that line the
    objective is a parabola, with slope rise[i] − fall[j] and curvature Kᵢᵢ + Kⱼⱼ − 2·Kᵢⱼ.
    """
    gram, dual = borrowed(gram), borrowed(dual)
    both = slopes(dual)
    rise, fall = both[0], both[1]  # unpacked, Numba would not know that they are contiguous
    diagonal, gains = gram.diagonal, np.empty(rise.size)
    for n_steps in range(most_steps):
        # i is the row that rises most steeply. If no row falls for less, this is the optimum.
        i = rough_argmax(rise)
        gap = rise[i] - fall[rough_argmin(fall)]
        if not gap > goal:
            return n_steps

        # j is the partner whose parabola has the highest top.
        K_i, K_ii, steepest = row_of(gram, i), diagonal[i], rise[i]
        for t in range(gains.size):
            slope = steepest - fall[t]
            gains[t] = slope * abs(slope) / _curvature(K_ii, diagonal[t], K_i[t])
        j = rough_argmax(gains)
        K_j = row_of(gram, j)

        # Go to that top, or as far towards it as the bounds allow.
        to_the_top = (steepest - fall[j]) / _curvature(K_ii, diagonal[j], K_i[j])
        step = _trade(dual, i, j, to_the_top)
        rise[i], fall[i] = _slopes_at(dual, i)
        rise[j], fall[j] = _slopes_at(dual, j)

        # The model's output has changed on every row.
        for t in range(rise.size):
            change = step * (K_i[t] - K_j[t])
            dual.residuals[t] -= change
            rise[t] -= change
            fall[t] -= change
    return most_steps


@kernel
def slopes(dual: Dual) -> Floats:
    """Two lines: what the objective gains per unit as each β rises, and loses as each β falls."""
    dual = borrowed(dual)
    both = np.empty((2, dual.residuals.size))
    rise, fall = both[0], both[1]
    for i in range(rise.size):
        rise[i], fall[i] = _slopes_at(dual, i)
    return both


@_part_of_step
def _slopes_at(dual: Dual, i: int) -> tuple[float, float]:
    beta, residual = dual.coefficients[i], dual.residuals[i]
    return slopes_of(beta, residual, dual.lower[i], dual.upper[i], dual.epsilon)


@_part_of_step
def slopes_of(
    beta: float, residual: float, lower: float, upper: float, epsilon: float
) -> tuple[float, float]:
    """Moving away from 0 costs ε, moving towards it refunds ε, and a bound bars the way."""
    rise = residual + epsilon if beta < 0 else residual - epsilon
    fall = residual - epsilon if beta > 0 else residual + epsilon
    return (rise if beta < upper else -np.inf), (fall if beta > lower else np.inf)


@_part_of_step
def _curvature(K_ii: float, K_jj: float, K_ij: float) -> float:
    """Equal rows would have none, so they are given a little."""
    return max(K_ii + K_jj - 2 * K_ij, _ROUND_OFF * abs(K_ii) + 1e-100)


@_part_of_step
def _trade(dual: Dual, i: int, j: int, wanted: float) -> float:
    """Raise βᵢ and lower βⱼ, stopping at a bound or at the kink of ε·|β| at 0. Returns how far."""
    beta = dual.coefficients
    ceiling = 0.0 if beta[i] < 0 else dual.upper[i]
    floor = 0.0 if beta[j] > 0 else dual.lower[j]
    step = min(wanted, ceiling - beta[i], beta[j] - floor)
    beta[i] = _moved(beta[i], step, ceiling)
    beta[j] = _moved(beta[j], -step, floor)
    return step


@_part_of_step
def _moved(beta: float, step: float, limit: float) -> float:
    """Add `step`. Land exactly on a limit that only rounding would miss, or the row seems free."""
    moved = beta + step
    return limit if abs(limit - moved) <= _ROUND_OFF * max(abs(step), abs(limit)) else moved
