"""SimpleLinearRegression: a straight line through the one best column."""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.overflow import finite_answers
from pukeko.core.data.statistics import column_values
from pukeko.core.model.figures import figure
from pukeko.core.options import switch
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns.nominal_to_binary import SupervisedNominalToBinary
from pukeko.functions._solvers import least_squares
from pukeko.functions._solvers.lines import fit_line
from pukeko.functions.linear_regression import LeastSquaresModel


class SimpleLinearRegression(LeastSquaresModel):
    """Fit a line to each column, and keep the one with the least squared error.

    Rows that lack the column's value are predicted by their own mean target.

    Attributes
    ----------
    coef_ : ndarray of shape (n_terms,)
        0 for all but one term.
    intercept_ : float
    terms_, selected_ : ndarray
        The names of all terms, and of the chosen one.
    missing_prediction_ : float

    Examples
    --------
    >>> model = SimpleLinearRegression().fit([[5, 0], [1, 1], [4, 2], [3, None]], [1, 3, 5, 9])
    >>> model.selected_.tolist(), model.predict([[0, 10], [0, None]]).round(3).tolist()
    (['x1'], [21.0, 9.0])
    """

    _weka_name = "weka.classifiers.functions.SimpleLinearRegression"
    _is_weak = True

    statistics: bool = switch("-additional-stats", "Describe standard errors and R² too.")

    _column: int | None = stored()
    missing_prediction_: float = stored()

    def _fit(self, table: Table) -> None:
        table = self._prepare(table, SupervisedNominalToBinary())
        y = table.y - _mean(table.y, table.weights)
        gains = np.array([_gain(x, y, table.weights) for x in table.columns])
        chosen = np.flatnonzero((gains >= 0) & (gains == gains.max(initial=0)))[:1]
        known = ~np.isnan(table.columns[chosen]).any(axis=0)
        sample = least_squares.Sample(table.columns, table.y, table.weights, np.flatnonzero(known))
        moments = least_squares.moments_of(sample, chosen)
        fit = least_squares.choose_fit(sample, moments, 0.0, False, least_squares.KEEP_ALL)
        self._keep_fit(sample, moments, fit)
        self._column = int(chosen[0]) if len(chosen) else None
        holes = np.where(known, 0.0, table.weights)
        self.missing_prediction_ = _mean(table.y, holes if holes.any() else table.weights)

    @finite_answers
    def _predict(self, table: Table) -> Floats:
        if self._column is None:
            return np.full(len(table), self.intercept_)
        x = column_values(self._terms(table), self._column)
        line = self.intercept_ + self._coef[self._column] * x
        return np.where(np.isnan(x), self.missing_prediction_, line)

    def _describe(self) -> str:
        intercept = figure(self.intercept_, 2)
        if self._column is None:
            return f"Predicting constant {intercept}"
        name, slope = self._term_names[self._column], figure(self._coef[self._column], 2)
        otherwise = figure(self.missing_prediction_, 2)
        return (
            f"Linear regression on {name}\n\n{slope} * {name} + {intercept}\n\n"
            f"Predicting {otherwise} if attribute value is missing."
        ) + (self._analysis() if self.statistics else "")

    def _is_sound(self) -> bool:
        is_a_term = self._column is None or 0 <= self._column < len(self._term_names)
        return super()._is_sound() and is_a_term


def _mean(y: Floats, weights: Floats) -> float:
    return float(y @ weights / weights.sum()) if weights.any() else 0.0


def _gain(x: Floats, centred_y: Floats, weights: Floats) -> float:
    """The fall in squared error from a line, and from a mean of their own for rows without x."""
    known = np.where(np.isnan(x), 0.0, weights)
    missing = weights - known
    known_mean, missing_mean = _mean(centred_y, known), _mean(centred_y, missing)
    x = np.nan_to_num(x)
    _, _, gain = fit_line(x, _mean(x, known), centred_y - known_mean, known, known.sum())
    if gain < 0:  # x is constant
        return gain
    return gain + (known.sum() * known_mean**2 + missing.sum() * missing_mean**2)
