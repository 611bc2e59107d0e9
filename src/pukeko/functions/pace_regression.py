"""PaceRegression: least squares, adjusted for how much of each effect is chance."""

import math
import warnings

import numpy as np
from scipy import linalg

from pukeko.core.arrays import Floats
from pukeko.core.errors import FitWarning
from pukeko.core.options import choice, real
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table
from pukeko.filters.columns.nominal_to_binary import NominalToBinary
from pukeko.filters.columns.replace_missing import ReplaceMissingValues
from pukeko.functions._solvers import cholesky
from pukeko.functions._solvers.pace_mixtures import chi_square_estimate, normal_estimate
from pukeko.functions.linear import LinearModel

_NORMAL = ("eb", "nested", "subset")
_CHI_SQUARE = ("pace2", "pace4", "pace6")
_SPARE_ROWS = 21
_WORK_PER_SPELL = 10**9
_DEPENDENT = 1e-11  # a column this near to the span of the others, for its length, adds nothing


class PaceRegression(LinearModel):
    """Projection adjustment by contribution estimation: a linear model for many weak columns.

    The least-squares fit is split into independent effects, each in units of the noise. These are
    then shrunk or dropped, by a fixed threshold or in the light of all the other effects.

    Attributes
    ----------
    coef_ : ndarray of shape (n_terms,)
    intercept_ : float
    terms_ : ndarray of shape (n_terms,)

    References
    ----------
    .. [1] Y. Wang and I. Witten, "Modeling for optimal probability prediction", ICML, 650-657,
       2002.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(100, 4))
    >>> y = 3 * X[:, 0] + X[:, 3]
    >>> PaceRegression(estimator="bic").fit(X[:, :3], y).coef_.round().tolist()
    [3.0, 0.0, 0.0]
    """

    _weka_name = "weka.classifiers.functions.PaceRegression"

    estimator: str = choice(
        "-E",
        "How the effects are adjusted.",
        default="eb",
        words=(*_NORMAL, *_CHI_SQUARE, "ols", "olsc", "aic", "bic", "ric"),
    )
    threshold: float = real(
        "-S", "The least squared effect that olsc keeps.", default=2.0, at_least=0
    )

    def _fit(self, table: Table) -> None:
        table = self._prepare(table, ReplaceMissingValues(), NominalToBinary())
        n, width = len(table), table.n_columns + 1
        if n < table.n_columns + _SPARE_ROWS:
            message = (
                f"PaceRegression needs {_SPARE_ROWS} more rows than columns to judge the noise, "
                f"but has {n} rows and {table.n_columns} columns. Try LinearRegression."
            )
            warnings.warn(message, FitWarning, stacklevel=2)
        design = np.vstack([np.ones(n), table.columns, table.y])
        design *= np.sqrt(table.weights / table.weights.mean())
        units = np.abs(design).max(axis=1)
        units[units == 0] = 1
        design /= units[:, None]
        # Lengths and angles are all that count, and this small triangle has the same as the table.
        triangle = _triangle(design.T)
        order = _by_importance(triangle, _independent(triangle[:, :width]))
        triangle, k = _triangle(triangle[:, [*order, -1]]), len(order)
        effects = triangle[:k, k]
        noise = triangle[k, k] / math.sqrt(n - k) if n > k else 0.0
        if noise > _DEPENDENT * np.abs(effects).max():
            effects = noise * self._adjusted(effects / noise, n, width)
        model = np.zeros(width)
        model[order] = linalg.solve_triangular(triangle[:k, :k], effects) * units[-1] / units[order]
        self._keep(model[1:], model[0])

    def _adjusted(self, effects: Floats, n_rows: int, width: int) -> Floats:
        if self.estimator in _NORMAL:
            return normal_estimate(effects, self.estimator)
        if self.estimator in _CHI_SQUARE:
            return chi_square_estimate(effects, self.estimator)
        thresholds = {"ols": 0, "aic": 2, "bic": math.log(n_rows), "ric": 2 * math.log(width)}
        threshold = self.threshold if self.estimator == "olsc" else thresholds[self.estimator]
        return np.where(effects**2 >= threshold, effects, 0.0)


def _triangle(matrix: Floats) -> Floats:
    """R of the QR factorisation, with no negative entry on its diagonal, a few rows at a time."""
    n_rows, width = matrix.shape
    triangle, spell = np.zeros((width, width), order="F"), 32 + _WORK_PER_SPELL // width**2
    for start in range(0, n_rows, spell):
        checkpoint()
        rows = matrix[start : start + spell]
        triangle = linalg.lapack.dtpqrt(0, min(width, 32), triangle, rows, overwrite_a=True)[0]
    return triangle * np.where(triangle.diagonal() < 0, -1, 1)[:, None]


def _independent(matrix: Floats) -> list[int]:
    """The columns that do not lie in the span of those before them."""
    kept: list[int] = []
    room = np.empty(matrix.T.shape)
    for j, column in enumerate(matrix.T):
        checkpoint()
        basis = room[: len(kept)]
        rest = column - (basis @ column) @ basis
        rest -= (basis @ rest) @ basis
        if np.linalg.norm(rest) > _DEPENDENT * np.linalg.norm(column):
            room[len(kept)] = rest / np.linalg.norm(rest)
            kept.append(j)
    return kept


def _by_importance(matrix: Floats, kept: list[int]) -> list[int]:
    """Backward elimination: the column that is least missed goes last. The ones stay first."""
    dropped: list[int] = []
    factor = _triangle(matrix[:, [*kept, -1]]).T.copy()
    while (k := len(kept)) > 2:
        checkpoint()
        inverse = linalg.lapack.dtrtri(factor[:k, :k].T)[0]
        losses = (inverse @ factor[k, :k]) ** 2 / np.square(inverse).sum(axis=1)
        gone = 1 + int(losses[1:].argmin())
        dropped.append(kept.pop(gone))
        factor = cholesky.without(factor, gone)
    return kept + dropped[::-1]
