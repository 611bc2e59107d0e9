"""The problem of `solver.py` by the interior-point method, for when SMO crawls.

On unscaled columns, or with a huge C, SMO needs billions of steps. This takes a few dozen, but each
solves a dense system in all rows.
"""

import numpy as np
from scipy import linalg

from pukeko.core.arrays import Floats
from pukeko.core.runtime.threads import checkpoint
from pukeko.functions._solvers.interior import Point, Solver, follow_path

MOST_PARTS = 3000
"""With more, one step would take seconds."""

_LEAST_PRODUCT = 1e-22


def interior_optimum(
    gram: Floats, targets: Floats, lower: Floats, upper: Floats, epsilon: float
) -> Floats:
    """The coefficients β. Each is a part above 0 less a part below, which makes |β| linear."""
    side, rows = np.nonzero([upper > 0, lower < 0])
    signs, bounds = np.where(side, -1.0, 1.0), np.array([upper, -lower])[side, rows]
    curvature = gram[np.ix_(rows, rows)] * np.outer(signs, signs)
    gains, n = signs * targets[rows] - epsilon, len(rows)
    system = np.empty((n + 1, n + 1), order="F")

    def solver_at(point: Point) -> Solver:
        parts, (intercept,) = point.slacks[0], point.multipliers
        system[:n, :n], system[n, :n], system[:, n] = curvature.T, signs, np.append(signs, 0)
        system[np.diag_indices(n)] += point.stiffness() + 1e-15 * curvature.diagonal()
        checkpoint()
        factors = linalg.lapack.dgetrf(system, overwrite_a=True)[:2]
        slopes = gains - curvature @ parts - intercept * signs

        def solve(pull: Floats) -> tuple[Floats, Floats]:
            change = linalg.lapack.dgetrs(*factors, np.append(slopes + pull, -signs @ parts))[0]
            return change[:n], change[n:]

        return solve

    start = Point(np.array([bounds, bounds]) / 2, np.ones((2, n)), np.zeros(1))
    point = follow_path(start, solver_at, _LEAST_PRODUCT * bounds.mean())
    rests = point.slacks < point.prices * bounds
    parts = np.select(list(rests), [0, bounds], point.slacks[0])
    return np.bincount(rows, signs * parts, len(targets)).astype(np.float64)
