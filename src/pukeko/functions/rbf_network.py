"""RBFNetwork: a linear model on how near a row is to each of some clusters."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.overflow import finite_answers
from pukeko.core.data.scaling import Scaling
from pukeko.core.data.schema import Column, Schema
from pukeko.core.distributions import softmax
from pukeko.core.learner import Classifier, Learner, Regressor
from pukeko.core.options import integer, real, seed
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns.standardize import Standardize
from pukeko.functions._solvers.clusters import Cluster, find_clusters
from pukeko.functions.linear import FunctionLearner
from pukeko.functions.linear_regression import LinearRegression
from pukeko.functions.logistic import Logistic


class RBFNetwork(FunctionLearner):
    _weka_name = "weka.classifiers.functions.RBFNetwork"
    _weights_unlike_copies = "rows are drawn at random"

    n_clusters: int = integer("-B", "Clusters for each class.", default=2, at_least=1)
    min_deviation: float = real("-W", "The least width of a cluster.", default=0.1, above=0)
    ridge: float = real("-R", "Penalty of the output model.", default=1e-8, at_least=0)
    max_iter: int | None = integer(
        "-M", "Most steps of the logistic model.", default=None, at_least=0, none=-1
    )
    random_state: int = seed()

    _clusters: list[Cluster] = stored("units")
    _units: list[Column] = stored("units")
    output_model_: Learner = stored()
    n_iter_: int = stored()

    @property
    def centres_(self) -> Floats:
        """The middle of each unit, in the numeric columns' own units."""
        return self._scale.undo(np.array([cluster.means for cluster in self._clusters]))

    @property
    def deviations_(self) -> Floats:
        """Likewise, how far each unit reaches."""
        return self._scale.spread * np.array([cluster.deviations for cluster in self._clusters])

    @property
    def _scale(self) -> Scaling:
        self._require_fitted()
        step: Any = self._filters.filters[0]
        return Scaling(step.centre_, step.spread_).of(np.flatnonzero(~self._schema.is_nominal))

    def _output_model(self) -> Learner:
        raise NotImplementedError

    def _fit(self, table: Table) -> None:
        table = self._prepare(table.where(table.weights > 0), Standardize())
        groups = table.classes if table.target.is_nominal else np.zeros(len(table), np.int64)
        self._clusters, self._units = [], []
        for k in np.unique(groups):
            group = table.where(groups == k)
            share = group.weights.sum() / table.weights.sum()
            found = find_clusters(
                group, self.n_clusters, self.random_state, self.min_deviation, share
            )
            self._clusters += found
            self._units += [Column(f"pCluster_{k}_{number}") for number in range(len(found))]
        self.output_model_ = self._output_model()._train(self._memberships(table))
        self.n_iter_ = max(getattr(self.output_model_, "n_iter_", 1), 1)

    def _memberships(self, table: Table) -> Table:
        densities = np.array([cluster.log_density(table) for cluster in self._clusters])
        return table.with_predictors(softmax(densities.T), self._units)

    @finite_answers
    def _predict(self, table: Table) -> Floats:
        return self.output_model_._predict(self._memberships(self._terms(table)))

    def _describe(self) -> str:
        return f"Radial basis function network\n\n{self.output_model_._describe()}"

    def _is_sound(self) -> bool:
        return (
            super()._is_sound()
            and all(cluster.fits(self._terms_schema()) for cluster in self._clusters)
            and self.output_model_._serves(Schema(tuple(self._units)), len(self._target.labels))
        )


class RBFNetworkClassifier(RBFNetwork, Classifier):
    """A network whose hidden units are bells around clusters, found by k-means in each class.

    A row's membership of each cluster is the input of a logistic or linear model.

    Attributes
    ----------
    output_model_ : Logistic or LinearRegression
        Its terms are named after each cluster's class and number.

    References
    ----------
    .. [1] J. Moody and C. Darken, "Fast learning in networks of locally-tuned processing units",
       Neural Computation 1, 281-294, 1989.

    Examples
    --------
    >>> X, y = [[0], [1], [4], [5], [8], [9]], ["out", "out", "in", "in", "out", "out"]
    >>> RBFNetworkClassifier().fit(X, y).predict([[0.5], [4.5], [8.5]]).tolist()
    ['out', 'in', 'out']
    """

    def _output_model(self) -> Learner:
        return Logistic(ridge=self.ridge, max_iter=self.max_iter)


class RBFNetworkRegressor(RBFNetwork, Regressor):
    """Like RBFNetworkClassifier, with all rows clustered together and a linear output.

    Examples
    --------
    >>> model = RBFNetworkRegressor().fit([[0], [1], [8], [9]], [1.0, 1.0, 5.0, 5.0])
    >>> model.predict([[2], [7]]).round(3).tolist()
    [1.0, 5.0]
    """

    _is_weak = True
    _example_flags = "-B 8"

    def _output_model(self) -> Learner:
        return LinearRegression(selection="none", ridge=self.ridge)
