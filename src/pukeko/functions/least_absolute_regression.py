"""LeastAbsoluteRegression: the linear model of least absolute error."""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.scaling import Scaling
from pukeko.core.data.statistics import summarise
from pukeko.core.errors import DataError
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table
from pukeko.filters.columns.nominal_to_binary import SupervisedNominalToBinary
from pukeko.filters.columns.replace_missing import ReplaceMissingValues
from pukeko.functions._solvers import cholesky
from pukeko.functions._solvers.design import DenseDesign
from pukeko.functions._solvers.interior import Point, Solver, follow_path
from pukeko.functions.linear import LinearModel
from pukeko.functions.linear_regression import require_room_for_squares

_TOLERANCE = 1e-12  # on the mean error, in typical distances of a target from the median
_NEAR_ENOUGH = 1e-6  # likewise, where rounding bars the way


class LeastAbsoluteRegression(LinearModel):
    """The linear model that minimises Σ wᵢ·|yᵢ − β·xᵢ − b|, and so follows the median.

    A row pulls on it equally however far off it lies, so wild targets do little harm. The dual of
    this problem is a linear program: maximise Σ dᵢyᵢ with |dᵢ| ≤ wᵢ and Σ dᵢxᵢ = 0. Its
    multipliers are the coefficients, and an interior-point method finds them.

    Attributes
    ----------
    coef_ : ndarray of shape (n_terms,)
    intercept_ : float
    terms_ : ndarray of shape (n_terms,)

    References
    ----------
    .. [1] H. Wagner, "Linear programming techniques for regression analysis", Journal of the
       American Statistical Association 54, 206-212, 1959.

    Examples
    --------
    >>> model = LeastAbsoluteRegression().fit([[0], [1], [2], [3], [4]], [1, 3, 500, 7, 9])
    >>> model.coef_.round(6).tolist(), round(model.intercept_, 6)
    ([2.0], 1.0)
    """

    _weka_name = "pukeko.functions.LeastAbsoluteRegression"
    _weights_unlike_copies = "with more columns than rows, many models have no error"

    def _fit(self, table: Table) -> None:
        table = self._prepare(table, SupervisedNominalToBinary(), ReplaceMissingValues())
        table = table.where(table.weights > 0)
        require_room_for_squares(table)
        scaling = Scaling.to_unit_range(summarise(table, deviations=False))
        centre = np.median(table.y) if len(table) else 0.0
        distances = np.abs(table.y[table.y != centre] - centre)
        model = np.zeros(table.n_columns + 1)
        if distances.size:
            design, spread = DenseDesign(table.columns, scaling), np.median(distances)
            weights = table.weights / table.weights.mean()
            model = spread * _least_absolute(design, (table.y - centre) / spread, weights)
        coef, intercept = scaling.unscale(model[:-1], model[-1])
        self._keep(coef, float(intercept + centre))


def _least_absolute(design: DenseDesign, y: Floats, weights: Floats) -> Floats:
    """The unknowns are dᵢ + wᵢ. Each step is a weighted least-squares fit."""

    def solver_at(point: Point) -> Solver:
        ease, duals = 1 / point.stiffness(), point.slacks[0] - weights
        gram = design.weighted_gram(ease)
        gram[np.diag_indices_from(gram)] += 1e-14 * gram.diagonal() + 1e-300  # if it is singular
        factor = cholesky.factorise(gram, 0.0, checkpoint)
        residuals = y - design.scores(point.multipliers[None])[0]

        def solve(pull: Floats) -> tuple[Floats, Floats]:
            wanted = residuals + pull
            change = cholesky.solve(factor, design.moments((ease * wanted + duals)[None])[0])
            return ease * (wanted - design.scores(change[None])[0]), change

        return solve

    prices = np.abs(y).mean() + np.maximum([-y, y], 0)
    start = Point(np.array([weights, weights]), prices, np.zeros(design.width))
    end = follow_path(start, solver_at, _TOLERANCE)
    if not end.mean_product() <= _NEAR_ENOUGH:
        raise DataError(
            "LeastAbsoluteRegression found no solution. Look for wild values, or try SMOreg."
        )
    return end.multipliers
