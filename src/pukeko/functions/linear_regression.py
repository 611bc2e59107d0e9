"""LinearRegression: least squares, on the columns that earn their place."""

import numpy as np
from scipy import linalg

from pukeko.core.arrays import Floats, Labels
from pukeko.core.compat.text import grid
from pukeko.core.model.figures import figure
from pukeko.core.options import choice, real, switch
from pukeko.core.runtime.memory import require_memory
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns.nominal_to_binary import SupervisedNominalToBinary
from pukeko.filters.columns.replace_missing import ReplaceMissingValues
from pukeko.functions._solvers import least_squares
from pukeko.functions._solvers.least_squares import Fit, Moments, Sample
from pukeko.functions.linear import LinearModel

_SELECTIONS = {
    "m5": least_squares.M5,
    "none": least_squares.KEEP_ALL,
    "greedy": least_squares.GREEDY,
}


class LeastSquaresModel(LinearModel):
    """A linear model that knows how certain its coefficients are."""

    _standard_errors: Floats = stored("terms", key="standard_errors_")
    intercept_standard_error_: float = stored()
    r_squared_: float = stored()
    _n_rows: float = stored()
    _n_slopes: int = stored()

    def _keep_fit(self, sample: Sample, moments: Moments, fit: Fit) -> None:
        model = least_squares.coefficients(moments, fit, len(sample.columns))
        self._keep(model[:-1], model[-1])
        places, deviations = moments.positions[fit.kept], moments.deviations[fit.kept]
        error, total = least_squares.squared_error(sample, moments, fit), moments.gram[-1, -1]
        self.r_squared_ = float(1 - error / total) if total > 0 else 1.0
        self._n_rows, self._n_slopes = max(moments.weight, len(sample.rows)), len(places)
        freedom = self._n_rows - len(places) - 1
        noise = moments.deviations[-1] * np.sqrt(error / freedom) if freedom > 0 else np.nan
        # The covariance of the strengths is noise² · (L·Lᵀ)⁻¹.
        inverse = linalg.lapack.dtrtri(fit.factor, lower=True)[0] if len(places) else fit.factor
        leverage = np.square(inverse @ (moments.means[fit.kept] / deviations)).sum()
        self._standard_errors = np.full(len(self._coef), np.nan)
        self._standard_errors[places] = noise * np.linalg.norm(inverse, axis=0) / deviations
        self.intercept_standard_error_ = float(noise * np.sqrt(1 / moments.weight + leverage))

    @property
    def standard_errors_(self) -> Floats:
        self._require_fitted()
        return self._listed(self._standard_errors, np.nan)

    @property
    def selected_(self) -> Labels:
        """The names of the terms that were kept."""
        self._require_fitted()
        return self._term_names[self._coef != 0]

    def _analysis(self) -> str:
        kept = self._coef != 0
        values = np.append(self._coef[kept], self.intercept_)
        errors = np.append(self._standard_errors[kept], self.intercept_standard_error_)
        n, k, r_squared = self._n_rows, self._n_slopes, np.float64(self.r_squared_)
        with np.errstate(divide="ignore", invalid="ignore"):
            lines = zip([*self.selected_, "const"], values, errors, values / errors)
            figures = {
                "Degrees of freedom": n - k - 1,
                "R^2 value": r_squared,
                "Adjusted R^2": 1 - (1 - r_squared) * (n - 1) / (n - k - 1),
                "F-statistic": r_squared / k / ((1 - r_squared) / (n - k - 1)),
            }
        rows = [[name, *(figure(x, 4) for x in numbers)] for name, *numbers in lines]
        table = grid([["Variable", "Coefficient", "SE of Coef", "t-Stat"], *rows])
        summary = "\n".join(f"{name} = {figure(x, 4)}" for name, x in figures.items())
        return f"\n\nRegression Analysis:\n\n{table}\n\n{summary}"


class LinearRegression(LeastSquaresModel):
    """The line, or plane, of least squared error, without the columns that add too little.

    It minimises Σ wᵢ·(yᵢ − β·xᵢ − b)² + ridge·‖β‖² on standardised columns. Columns are then
    dropped for as long as that improves Akaike's criterion, in which each row counts once. Labels
    are ordered by their mean target, and become indicators of "at least this label".

    Attributes
    ----------
    coef_ : ndarray of shape (n_terms,)
        0 for a term that was dropped.
    intercept_ : float
    terms_, selected_ : ndarray
        The names of all terms, and of those that were kept.
    standard_errors_ : ndarray of shape (n_terms,)
    intercept_standard_error_, r_squared_ : float

    References
    ----------
    .. [1] H. Akaike, "A new look at the statistical model identification", IEEE Transactions on
       Automatic Control 19, 716-723, 1974.

    Examples
    --------
    >>> model = LinearRegression().fit([[0], [1], [2], [3]], [1.1, 2.9, 5.1, 6.9])
    >>> model.coef_.round(2).tolist(), round(model.r_squared_, 3)
    ([1.96], 0.998)
    """

    _weka_name = "weka.classifiers.functions.LinearRegression"
    _ignored_flags = {**LinearModel._ignored_flags, "-use-qr": False, "-minimal": False}
    _weights_unlike_copies = "as in Weka, columns are selected by the unweighted error"

    selection: str = choice(
        "-S",
        "Try dropping the weakest column, no column, or each column.",
        default="m5",
        words={"m5": "0", "none": "1", "greedy": "2"},
    )
    drop_collinear: bool = switch("-C", "First drop columns that are collinear.", default=True)
    ridge: float = real("-R", "Penalty on the squared coefficients.", default=1e-8, at_least=0)
    statistics: bool = switch("-additional-stats", "Describe standard errors and R² too.")

    def _fit(self, table: Table) -> None:
        table = self._prepare(table, SupervisedNominalToBinary(), ReplaceMissingValues())
        sample = whole_sample(table)
        options = float(self.ridge), bool(self.drop_collinear), _SELECTIONS[self.selection]
        moments = least_squares.moments_of(sample, np.arange(table.n_columns), checkpoint)
        fit = least_squares.choose_fit(sample, moments, *options, checkpoint)
        self._keep_fit(sample, moments, fit)

    def _describe(self) -> str:
        return super()._describe() + (self._analysis() if self.statistics else "")


def whole_sample(table: Table) -> Sample:
    require_room_for_squares(table)
    return Sample(table.columns, table.y, table.weights, np.arange(len(table)))


def require_room_for_squares(table: Table) -> None:
    require_memory(
        4 * 8 * table.n_columns**2,
        f"Least squares on {table.n_columns:,} columns",
        "Select fewer columns, or use SMOreg.",
    )
