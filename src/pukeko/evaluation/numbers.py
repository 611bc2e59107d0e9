"""The result of testing a regressor."""

import numpy as np

from pukeko.core.arrays import Bools, Floats
from pukeko.evaluation.layout import error_lines, figure_line
from pukeko.evaluation.result import Result, ratio


class RegressionResult(Result):
    """Predicted numbers beside the true ones, with their figures. Print it for a report."""

    _task = "regression"
    _figures = ("correlation",)
    _beyond_weka = ("r2",)

    @property
    def predictions(self) -> Floats:
        """The prediction for each test row, in the rows' own order."""
        return self._outputs

    @property
    def actual(self) -> Floats:
        """The true number of each test row."""
        return self._y

    @property
    def answered(self) -> Bools:
        return ~np.isnan(self._outputs)

    @property
    def error_rate(self) -> float:
        """The figure that tuners minimise, which is `rmse`."""
        return self.rmse

    @property
    def correlation(self) -> float:
        """Pearson's, between predictions and truth; 0 if either is constant."""
        weights = self._weights[self._scored]
        pair = np.array([self._y[self._scored], self._outputs[self._scored]])
        if not weights.sum() > 0:
            return np.nan
        if not np.ptp(pair, axis=1).all():
            return 0.0
        pair /= np.ptp(pair, axis=1, keepdims=True)
        (xx, xy), (_, yy) = np.cov(pair, aweights=weights, ddof=0)
        return float(xy / np.sqrt(xx * yy)) if xx * yy > 0 else 0.0

    @property
    def r2(self) -> float:
        """The share of the test rows' variance that is explained. Their own mean would score 0."""
        weights, y = self._weights[self._scored], self._y[self._scored]
        if not (weights.sum() > 0 and np.ptp(y[weights > 0]) > 0):
            return np.nan
        mean = np.full(len(self._y), np.average(y, weights=weights))
        share = ratio(self.rmse, self._mean_error(mean, 2))
        return 1 - share * share

    def _errors(self, outputs: Floats, rows: Bools) -> Floats:
        return (outputs[rows] - self._y[rows])[:, None]

    def _report(self) -> str:
        return figure_line("Correlation coefficient", self.correlation) + error_lines(self)
