"""Sequential minimal optimisation: improve two coefficients at a time.

`solver` states the problem, and calls this on a working set whose kernel matrix is at hand.
"""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.runtime.jit import borrowed, inline_kernel, kernel, kernel_with
from pukeko.functions._svm.rows import LazyRows, compute_row

_INDEX_BITS = 11
MOST_ROWS = 1 << _INDEX_BITS
"""The largest working set that `take_steps` can handle."""

_INDEX_MASK = MOST_ROWS - 1
_LEAST_KEY = -(2**63)
_ALL_BUT_SIGN = 2**63 - 1
_ROUND_OFF = 1e-12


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
        coefficients, residuals, lower, upper, epsilon = self
        return Dual(coefficients[rows], residuals[rows], lower[rows], upper[rows], epsilon)


@kernel
def slopes(dual: Dual) -> Floats:
    """Two lines: what the objective gains per unit as each β rises, and loses as each β falls."""
    both = np.empty((2, dual.residuals.size))
    rise, fall = both[0], both[1]
    for i in range(rise.size):
        rise[i], fall[i] = _row_slopes(
            dual.coefficients[i], dual.residuals[i], dual.lower[i], dual.upper[i], dual.epsilon
        )
    return both


@kernel
def _row_slopes(
    coefficient: float, residual: float, lower: float, upper: float, epsilon: float
) -> tuple[float, float]:
    """Moving away from 0 costs ε, moving towards it refunds ε, and a bound bars the way."""
    rise = residual + epsilon if coefficient < 0 else residual - epsilon
    fall = residual - epsilon if coefficient > 0 else residual + epsilon
    return (rise if coefficient < upper else -np.inf), (fall if coefficient > lower else np.inf)


@kernel
def _key(value: float, index: int) -> int:
    """An integer that sorts as `value` does, with `index` in its lowest bits.

    The largest of such keys tells where the largest value is, and unlike a plain search for that
    place, a maximum of integers compiles to vector instructions.
    """
    bits = np.float64(value).view(np.int64)
    ordered = bits ^ _ALL_BUT_SIGN if bits < 0 else bits
    return int(ordered & ~_INDEX_MASK | index)


@kernel
def _move(coefficient: float, step: float, limit: float) -> float:
    """Add `step`. Land exactly on a limit that only rounding would miss, or the row seems free."""
    moved = coefficient + step
    return limit if abs(limit - moved) <= _ROUND_OFF * max(abs(step), abs(limit)) else moved


@inline_kernel
def _slot_of(rows: LazyRows, i: int) -> int:
    return rows.slots[i] if rows.slots[i] >= 0 else compute_row(rows, i)


@kernel_with(fastmath={"contract"})
def take_steps(rows: LazyRows, dual: Dual, goal: float, most_steps: int) -> int:
    """Improve `dual` in place until its gap is at most `goal`, and return the number of steps.

    A step raises the βᵢ that rises most steeply and lowers another βⱼ by as much, which keeps the
    sum. Along that line the objective is a parabola, and j is the row whose parabola has the
    highest top (Fan, Chen and Lin, 2005).
    """
    coefficients, residuals, lower, upper, epsilon = dual
    size = coefficients.size
    rise, fall = slopes(dual)
    rows = borrowed(rows)
    gram, diagonal, step = rows.values, rows.diagonal, 0.0
    row_i = row_j = _slot_of(rows, size - 1)
    for n_steps in range(most_steps + 1):
        # Apply the last step to the slopes, and find the steepest rise and the cheapest fall.
        steepest = cheapest = _LEAST_KEY
        for t in range(size):
            change = step * (gram[row_i, t] - gram[row_j, t])
            residuals[t] -= change
            rise[t] -= change
            fall[t] -= change
            steepest = max(steepest, _key(rise[t], t))
            cheapest = max(cheapest, _key(-fall[t], t))
        i = steepest & _INDEX_MASK
        top, own = rise[i], diagonal[i]
        if not top - fall[cheapest & _INDEX_MASK] > goal or n_steps == most_steps:
            return n_steps

        row_i = _slot_of(rows, i)
        least_curvature = _ROUND_OFF * abs(own) + 1e-100  # equal rows would have none
        best = _LEAST_KEY
        for t in range(size):
            slope = top - fall[t]
            curvature = max(own + diagonal[t] - 2 * gram[row_i, t], least_curvature)
            best = max(best, _key(slope * abs(slope) / curvature, t))
        j = best & _INDEX_MASK
        row_j = _slot_of(rows, j)

        # Go to the top of the parabola, unless a bound or the kink of ε·|β| at 0 comes first.
        ceiling = 0.0 if coefficients[i] < 0 else upper[i]
        floor = 0.0 if coefficients[j] > 0 else lower[j]
        curvature = max(own + diagonal[j] - 2 * gram[row_i, j], least_curvature)
        step = min((top - fall[j]) / curvature, ceiling - coefficients[i], coefficients[j] - floor)
        coefficients[i] = _move(coefficients[i], step, ceiling)
        coefficients[j] = _move(coefficients[j], -step, floor)
        for t in (i, j):
            rise[t], fall[t] = _row_slopes(
                coefficients[t], residuals[t], lower[t], upper[t], epsilon
            )
    return most_steps
