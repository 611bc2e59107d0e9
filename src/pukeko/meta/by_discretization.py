"""RegressionByDiscretization: numbers, from learners that predict classes."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy import integrate, special

from pukeko.core.arrays import Floats
from pukeko.core.data.schema import Schema
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.learner import Regressor
from pukeko.core.options import base_learner, integer, switch
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns._cuts import equal_frequency
from pukeko.filters.columns.discretize import Discretize
from pukeko.meta._ensemble.base import Ensemble
from pukeko.meta._ensemble.pooling import in_blocks
from pukeko.meta._ensemble.wrapper import Wrapper
from pukeko.trees.j48 import J48

_GRID = np.linspace(0, 1, 1001)


class RegressionByDiscretization(Wrapper, Regressor):
    """Cut the target into bins, classify, and average the bins' means by their probabilities.

    Attributes
    ----------
    estimator_ : estimator
    bin_means_ : ndarray of shape (n_bins,)
        NaN for a bin without training rows, which counts for nothing.

    References
    ----------
    .. [1] E. Frank and R. Bouckaert, "Conditional density estimation with class probability
       estimators", ACML, 65-81, 2009.

    Examples
    --------
    >>> X, y = [[1], [2], [3], [4]], [1.0, 2.0, 8.0, 9.0]
    >>> RegressionByDiscretization(n_bins=2).fit(X, y).predict([[1], [4]]).tolist()
    [1.5, 8.5]
    """

    _weka_name = "weka.classifiers.meta.RegressionByDiscretization"
    _takes_weights = False
    _passes_weights_on = True
    _ignored_flags = {
        **Ensemble._ignored_flags,
        "-K weka.estimators.UnivariateEqualFrequencyHistogramEstimator": True,
    }

    estimator: Any = base_learner("classifier", J48)
    n_bins: int = integer("-B", "Most bins.", default=10, at_least=1, at_most=10_000)
    equal_frequency: bool = switch("-F", "Make the bins equally full, not equally wide.")
    drop_empty: bool = switch("-E", "Do not declare the bins that have no rows.")
    median: bool = switch("-A", "Predict the median of a histogram, which lowers absolute error.")

    bin_means_: Floats = stored("bins")
    _edges: Floats = stored("intervals + 1", when="median")
    _masses: Floats = stored("bins, intervals", when="median")
    _moments: Floats = stored("2, bins", when="median")

    def _fit(self, table: Table) -> None:
        strategy = "frequency" if self.equal_frequency else "width"
        alone = Table(table.y[:, None], Schema((table.target,)), weights=table.weights)
        binned = Discretize(n_bins=self.n_bins, strategy=strategy)._train(alone)
        bins, target = binned.columns[0].astype(np.int64), binned.schema[0]
        if self.drop_empty:
            used, bins = np.unique(bins, return_inverse=True)
            target = replace(target, labels=tuple(target.labels[k] for k in used))
        sizes = np.bincount(bins, table.weights, len(target.labels))
        shares = table.weights / sizes[bins]
        self.bin_means_ = np.bincount(bins, shares * table.y, len(sizes)).astype(np.float64)
        self.bin_means_[sizes == 0] = np.nan
        if self.median:
            self._prepare_histogram(table.y, bins, shares * len(table))
        self._train_model(self._base()._fresh(), table.with_target(bins * 1.0, target))

    def _predict(self, table: Table) -> Floats:
        if self.median:
            return in_blocks(lambda rows: self._medians(self._shares(rows)), table)
        return self._shares(table) @ np.nan_to_num(self.bin_means_)

    def _shares(self, table: Table) -> Floats:
        used = ~np.isnan(self.bin_means_)
        shares = self._members[0]._predict(table) * used
        shares[~shares.any(axis=1)] = used
        return shares / shares.sum(axis=1, keepdims=True)

    def _prepare_histogram(self, y: Floats, bins: Any, weights: Floats) -> None:
        """What each bin gives to each interval of the histogram, and to the first two moments."""
        cuts, n_bins = equal_frequency(y, np.ones(len(y)), self.n_bins), len(self.bin_means_)
        self._edges = np.array([y.min(), *cuts, y.max()])
        self._masses = np.zeros((n_bins, len(cuts) + 1))
        np.add.at(self._masses, (bins, cuts.searchsorted(y)), weights)
        scaled = (y - y.min()) / (np.ptp(y) or 1)
        self._moments = np.array([np.bincount(bins, weights * scaled**p, n_bins) for p in (1, 2)])

    def _medians(self, shares: Floats) -> Floats:
        """Integrate a density that is flat within each interval, with normal tails outside."""
        low, span = self._edges[0], np.ptp(self._edges)
        if not span or not len(shares):
            return np.full(len(shares), low)
        edges, masses = (self._edges - low) / span, shares @ self._masses
        mass = masses.sum(axis=1, keepdims=True)
        mean, square = (shares @ self._moments.T / mass).T[:, :, None]
        width = np.sqrt(np.maximum(square - mean**2, 0)) * mass**-0.25
        width = np.maximum(width, min(TOLERANCE / span, 1.0))
        margin = special.ndtri(0.975) * width
        grid = _GRID * (1 + 2 * margin) - margin
        heights = 1 + masses / np.maximum(np.diff(edges), 1e-300)
        inside = np.take_along_axis(heights, edges[1:-1].searchsorted(grid), axis=1)
        beyond = np.maximum(-grid, grid - 1)
        tails = np.exp(-0.5 * np.clip(beyond / width, 0, 9) ** 2) / (width * np.sqrt(2 * np.pi))
        density = np.where(beyond > 0, tails, inside) / (mass + 2)
        reached = integrate.cumulative_trapezoid(density, grid, initial=0) >= 0.5
        reached[:, -1] = True
        return low + span * grid[np.arange(len(grid)), reached.argmax(axis=1)]

    def _describe(self) -> str:
        return self._with_model(f"Regression by discretization, into {len(self.bin_means_)} bins")

    def _member_classes(self) -> int:
        return len(self.bin_means_)
