"""LeastMedSq: a linear model that ignores outliers."""

import math

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.compat.random import JavaRandom, next_double
from pukeko.core.compat.sorting import sort_together
from pukeko.core.options import integer, seed
from pukeko.core.runtime.jit import glue, kernel
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns.nominal_to_binary import SupervisedNominalToBinary
from pukeko.filters.columns.replace_missing import ReplaceMissingValues
from pukeko.functions._solvers.cholesky import Pause
from pukeko.functions._solvers.least_squares import (
    DEFAULT_RIDGE,
    KEEP_ALL,
    Sample,
    fit_linear,
    residuals,
)
from pukeko.functions.linear import LinearModel
from pukeko.functions.linear_regression import whole_sample

_FEW_ROWS = (500, 50, 22, 17, 15, 14)  # for samples of 1 to 6 rows
_NORMAL_SPREAD = 1.4826  # a normal deviation, in median absolute residuals
_OUTLYING = 2.5
_NO_ROW = -1
_WORK_PER_SPELL = 10**8


class LeastMedSq(LinearModel):
    """Least median of squares: a linear model that up to half of the rows cannot spoil.

    Many small random samples are fitted, and the one with the least median squared residual marks
    the outliers. The final model is least squares on the other rows.

    Attributes
    ----------
    coef_ : ndarray of shape (n_terms,)
    intercept_ : float
    terms_ : ndarray of shape (n_terms,)
    inliers_ : ndarray of bool
        Which training rows the final model was fitted to.

    References
    ----------
    .. [1] P. Rousseeuw and A. Leroy, "Robust Regression and Outlier Detection", Wiley, 1987.

    Examples
    --------
    >>> X, y = [[x] for x in range(8)], [0.1, 1.9, 4.1, 90.0, 7.9, 10.1, 11.9, 14.0]
    >>> LeastMedSq(sample_size=3).fit(X, y).coef_.round(1).tolist()
    [2.0]
    """

    _weka_name = "weka.classifiers.functions.LeastMedSq"
    _weights_unlike_copies = "rows are drawn at random"
    _takes_weights = False

    sample_size: int = integer("-S", "Rows in each trial.", default=4, at_least=1)
    random_state: int = seed("-G", default=0)

    inliers_: Bools = stored("any")

    def _fit(self, table: Table) -> None:
        self._require_rows(table, max(self.sample_size, 2), "Give more, or lower -S.")
        table = self._prepare(table, SupervisedNominalToBinary(), ReplaceMissingValues())
        sample, (width, n) = whole_sample(table), table.columns.shape
        state, model, median = JavaRandom(self.random_state).state, np.zeros(width + 1), np.inf
        n_trials = _number_of_trials(n, self.sample_size)
        spell = _WORK_PER_SPELL // (1 + n * width + width**3)
        fit_each = _fit_each if spell > 0 else _fit_each_with_pauses
        for done in range(0, n_trials, max(spell, 1)):
            checkpoint()
            draws = _draw(n, int(self.sample_size), min(max(spell, 1), n_trials - done), state)
            median = _keep_best(sample, fit_each(sample, draws), median, model)

        # Weka divides in whole numbers, so this correction for small tables is mostly 0.
        correction = int(5 / (n - width - 1)) if n != width + 1 else 0
        spread = _NORMAL_SPREAD * (1 + correction) * median
        self.inliers_ = np.abs(residuals(sample, model)) < _OUTLYING * spread
        if self.inliers_.any():
            model = fit_each(sample, np.flatnonzero(self.inliers_)[np.newaxis])[0]
        self._keep(model[:-1], model[-1])


def _number_of_trials(n_rows: int, size: int) -> int:
    if size > len(_FEW_ROWS):
        return 3000
    return math.comb(n_rows, size) if n_rows < _FEW_ROWS[size - 1] else 500 * size


@glue
def _least_squares(whole: Sample, draw: Ints, pause: Pause) -> Floats:
    size = len(draw)
    while draw[size - 1] == _NO_ROW:
        size -= 1
    sample = Sample(whole.columns, whole.y, whole.weights, draw[:size])
    return fit_linear(sample, np.arange(len(whole.columns)), DEFAULT_RIDGE, True, KEEP_ALL, pause)


@kernel
def _fit_each(whole: Sample, draws: Ints) -> Floats:
    """A model for each line of rows."""
    models = np.empty((len(draws), len(whole.columns) + 1))
    for trial in range(len(draws)):
        for j, coefficient in enumerate(_least_squares(whole, draws[trial], None)):
            models[trial, j] = coefficient
    return models


def _fit_each_with_pauses(whole: Sample, draws: Ints) -> Floats:
    """Likewise, where even one fit is too long to go without a chance to interrupt."""
    return np.array([_least_squares(whole, draw, checkpoint) for draw in draws])


@kernel
def _keep_best(whole: Sample, models: Floats, least: float, best: Floats) -> float:
    """Keep in `best` the model of least median absolute residual, and return that median."""
    n = len(whole.rows)
    for trial in range(len(models)):
        errors, n_smaller = residuals(whole, models[trial]), 0
        for i in range(n):
            errors[i] = abs(errors[i])
            if errors[i] < least:
                n_smaller += 1
        if n_smaller > n // 2:  # only then is the median worth finding
            sort_together(errors, np.arange(n))
            least = errors[n // 2]
            for j in range(len(best)):
                best[j] = models[trial, j]
    return least


@kernel
def _draw(n_rows: int, size: int, n_trials: int, state: Ints) -> Ints:
    """Distinct rows. As in Weka, a repeat counts as a draw, and the last row is never drawn."""
    draws = np.empty((n_trials, size), np.int64)
    for trial in range(n_trials):
        rows, count = draws[trial], 0
        for place in range(size):
            row = rows[place] = _NO_ROW
            while row < 0:
                row = int(next_double(state) * n_rows) - 1
            for earlier in range(count):
                if rows[earlier] == row:
                    break
            else:
                rows[count] = row
                count += 1
    return draws
