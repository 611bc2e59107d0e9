"""The one optimisation problem behind SMO and SMOreg.

Given targets t, a kernel matrix K and bounds, find the coefficients β that maximise

    Σ tᵢβᵢ − ε·Σ |βᵢ| − ½·ΣΣ βᵢβⱼKᵢⱼ,   with lowerᵢ ≤ βᵢ ≤ upperᵢ and Σ βᵢ = 0.

The model is then f(x) = Σ βᵢ·k(xᵢ, x) + b. Regression has bounds ±C·w. Classification has t = ±1
and ε = 0, and lets each β leave 0 only towards its own target's side, as far as C·w.

Since the sum is fixed, one β can rise only if another falls. The *gap* is the most that such a
trade gains per unit: the steepest rise less the cheapest fall. At the optimum it is at most 0.
The solver stops when it is at most twice the tolerance, and b lies midway between the two slopes
(Keerthi, Shevade, Bhattacharyya and Murthy, 2001).

Each round improves a small *working set* by SMO steps, then brings all residuals up to date with
one product (Joachims, 1999). So the many steps touch little memory, and kernel values are computed
in blocks. A small problem on which this makes no headway goes to `interior.py`. A large one
with the linear kernel starts in `coordinates.py`, which leaves the rounds little or nothing to do.
"""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.errors import DataError
from pukeko.core.runtime.threads import checkpoint
from pukeko.functions._svm.coordinates import descend_by_coordinates
from pukeko.functions._svm.interior import MOST_PARTS, interior_optimum
from pukeko.functions._svm.matrix import KernelMatrix
from pukeko.functions._svm.rows import LazyRows
from pukeko.functions._svm.steps import MOST_ROWS, Dual, slopes, take_steps
from pukeko.functions.kernels import NOT_FINITE

_FEW_ROWS = 192  # so few are one working set
_LEAST_NEWCOMERS = 32  # from each side of the gap
_ROUND_GOAL = 0.1  # a round ends when its own gap is this share of the whole problem's
_MOST_STEPS_PER_ROUND = 50_000
_HEAD_START = 4  # steps for each row of a small problem, before it turns to working sets
_PATIENCE = 1_000_000  # steps on a small problem, before it turns to the interior-point method
_SHRINK_FROM = 4096  # rows
_SHRINK_GOAL = 0.1


class Problem(NamedTuple):
    """What the formula above needs besides K. The bounds enclose 0."""

    targets: Floats
    lower: Floats
    upper: Floats
    epsilon: float = 0.0


class Solution(NamedTuple):
    """β and b, and the number of steps taken."""

    coefficients: Floats
    intercept: float
    n_steps: int


def solve(matrix: KernelMatrix, problem: Problem, tolerance: float) -> Solution:
    """Solve the problem, or refuse it after 10 million steps, or 1,000 a row if that is more."""
    n_rows, goal = problem.targets.size, 2 * tolerance
    dual = Dual(
        coefficients=np.zeros(n_rows),
        residuals=problem.targets.astype(np.float64),
        lower=problem.lower,
        upper=problem.upper,
        epsilon=float(problem.epsilon),
    )
    is_small = np.count_nonzero([problem.lower, problem.upper]) <= MOST_PARTS
    most_steps = max(10_000_000, 1000 * n_rows)
    search = _Search(_PATIENCE if is_small else most_steps)
    with np.errstate(all="ignore"):  # overflow is reported once, as an error
        if n_rows > MOST_ROWS and matrix.kernel._is_linear:
            search.n_steps = descend_by_coordinates(matrix.points, dual, goal)
        elif n_rows <= MOST_ROWS and (gram := matrix.lazy_rows()) is not None:
            search.run_smo(gram, dual, goal, _HEAD_START * n_rows)
        _require_finite(dual.residuals)
        search.close_gap(matrix, dual, goal)
        if is_small and _gap(dual) > goal and search.steps_left <= 0:
            dual = _nearer_optimum(matrix, problem, dual)
            search.steps_left = most_steps
            search.close_gap(matrix, dual, goal)
    if not max(_gap(dual), search.noise) <= goal:
        raise DataError(
            "The support vector machine cannot reach its optimum on these rows. Scale the data "
            "(scaling='normalize', -N 0), or lower C or the kernel's exponent."
        )
    rise, fall = slopes(dual)
    return Solution(dual.coefficients, float(rise.max() + fall.min()) / 2, search.n_steps)


def _gap(dual: Dual) -> float:
    rise, fall = slopes(dual)
    return float(rise.max() - fall.min())


def _nearer_optimum(matrix: KernelMatrix, problem: Problem, dual: Dual) -> Dual:
    """The interior-point method's answer, unless rounding has made it worse than `dual`."""
    gram = matrix.square(np.arange(problem.targets.size))
    found = interior_optimum(gram, *problem)
    other = dual._replace(coefficients=found, residuals=problem.targets - gram @ found)
    sums_to_zero = abs(found.sum()) <= 1e-9 * np.abs(found).sum()
    return other if sums_to_zero and _gap(other) < _gap(dual) else dual


class _Search:
    """The rounds of one call of `solve`, and the account that makes sure they end."""

    def __init__(self, most_steps: int) -> None:
        self.n_steps = 0
        self.steps_left = most_steps
        self.noise = 0.0  # the rounding error of a slope; a smaller gap means nothing

    def close_gap(self, matrix: KernelMatrix, dual: Dual, goal: float) -> None:
        """Improve `dual` in place until its gap is at most `goal`, or no more can be done."""
        n_rows = dual.coefficients.size
        unsettled = np.flatnonzero(dual.free())
        while self.steps_left > 0:
            checkpoint()
            rise, fall = slopes(dual)
            steepest, cheapest = rise.max(), fall.min()
            gap = steepest - cheapest
            if gap <= max(goal, self.noise):
                return

            hopeful = (rise > cheapest) | (fall < steepest)  # the rows that some trade would help
            if _is_worth_shrinking(matrix, hopeful):
                rows = np.flatnonzero(hopeful)
                part = dual.take(rows)
                self.close_gap(matrix.take(rows), part, max(goal, _SHRINK_GOAL * gap))
            else:
                rows = _next_working_set(unsettled, rise, fall)
                part, gram = dual.take(rows), LazyRows.known(matrix.square(rows))
                own_goal = goal if rows.size == n_rows else max(goal, _ROUND_GOAL * gap)
                self.run_smo(gram, part, own_goal, _MOST_STEPS_PER_ROUND)

            # Take over the part's coefficients, and bring every row's residual up to date.
            change = part.coefficients - dual.coefficients[rows]
            moved = change.nonzero()[0]
            if moved.size == 0:
                return
            dual.coefficients[rows] = part.coefficients
            free = part.free()
            unsettled = rows[free]
            dual.residuals[:] -= matrix.product(rows[moved], change[moved], keep=free[moved])
            _require_finite(dual.residuals)

    def run_smo(self, gram: LazyRows, part: Dual, goal: float, most_steps: int) -> None:
        """Take steps on a working set, and charge them to the account."""
        diagonal = gram.diagonal
        _require_finite(diagonal)
        most_steps = min(self.steps_left, most_steps)
        n_steps = take_steps(gram, part, max(goal, self.noise), most_steps)
        self.n_steps += n_steps
        self.steps_left -= max(n_steps, diagonal.size)  # idle rounds must run out too
        self.noise = np.finfo(float).eps * float(np.abs(part.coefficients * diagonal).max())


def _is_worth_shrinking(matrix: KernelMatrix, hopeful: Bools) -> bool:
    """Whether to solve for the hopeful rows alone: they are few, and rows of K are costly."""
    if hopeful.size < _SHRINK_FROM or matrix.kernel._is_linear:
        return False
    return bool(np.count_nonzero(hopeful) <= hopeful.size // 4)


def _next_working_set(unsettled: Ints, rise: Floats, fall: Floats) -> Ints:
    """The rows at either end of the gap, then those of the last set that are still unsettled."""
    n_rows = rise.size
    kept = unsettled[: MOST_ROWS // 2]
    n_new = max(_LEAST_NEWCOMERS, kept.size // 4)
    if n_rows <= max(_FEW_ROWS, kept.size + 2 * n_new):
        return np.arange(n_rows)
    chosen = np.zeros(n_rows, dtype=bool)
    for cost in (-rise, fall.copy()):
        cost[kept] = np.inf
        chosen[cost.argpartition(n_new)[:n_new]] = True
    chosen[kept] = False
    return np.concatenate((chosen.nonzero()[0], kept))


def _require_finite(values: Floats) -> None:
    if not np.isfinite(values).all():
        raise DataError(NOT_FINITE)
