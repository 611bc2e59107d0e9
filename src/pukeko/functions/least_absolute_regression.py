"""LeastAbsoluteRegression: the linear model of least absolute error."""

from functools import partial

import numpy as np
from scipy import optimize

from pukeko.core.data.scaling import Scaling
from pukeko.core.data.statistics import summarise, summarise_target
from pukeko.core.errors import DataError
from pukeko.core.runtime.threads import run_aside
from pukeko.core.table import Table
from pukeko.filters.columns.nominal_to_binary import SupervisedNominalToBinary
from pukeko.filters.columns.replace_missing import ReplaceMissingValues
from pukeko.functions._solvers.design import DenseDesign
from pukeko.functions.linear import LinearModel


class LeastAbsoluteRegression(LinearModel):
    """The linear model that minimises Σ wᵢ·|yᵢ − β·xᵢ − b|, and so follows the median.

    A row pulls on it equally however far off it lies, so wild targets do little harm. The dual of
    this problem is a linear program: maximise Σ dᵢyᵢ with |dᵢ| ≤ wᵢ and Σ dᵢxᵢ = 0. Its
    multipliers are the coefficients.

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
        scaling = Scaling.to_unit_range(summarise(table))
        target_scaling = Scaling.to_unit_deviation(summarise_target(table))
        centre, spread = target_scaling.centre[0], target_scaling.spread[0]
        design, limits = (
            DenseDesign(table.columns, scaling),
            table.weights / (table.weights.mean() or 1),
        )
        solve = partial(
            optimize.linprog,
            (centre - table.y) / spread,
            A_eq=design.columns,
            b_eq=np.zeros(design.width),
            bounds=np.column_stack([-limits, limits]),
            method="highs-ipm",
        )
        if not (program := run_aside(solve)).success:
            raise DataError(f"{self._name} found no solution. {program.message} Try SMOreg.")
        model = -spread * program.eqlin.marginals
        coef, intercept = scaling.unscale(model[:-1], model[-1])
        self._keep(coef, float(intercept + centre))
