"""WeightedInstancesHandlerWrapper: row weights for a learner that cannot use them."""

from typing import Any

from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.sampling import resample
from pukeko.core.learner import Classifier, Regressor
from pukeko.core.model.scheme import short_scheme
from pukeko.core.options import base_learner, seed, switch
from pukeko.core.table import Table
from pukeko.meta._ensemble.wrapper import Wrapper
from pukeko.simple.zero_r import ZeroRClassifier, ZeroRRegressor


class WeightedInstancesHandlerWrapper(Wrapper):
    _weka_name = "weka.classifiers.meta.WeightedInstancesHandlerWrapper"
    _reseedable = _keeps_unlabelled = True

    always: bool = switch("-force-resample-with-weights", "Draw rows for any learner and weights.")
    random_state: int = seed()

    def _check_target(self, table: Table) -> None:
        self._base()._check_target(table)

    def _fit(self, table: Table) -> None:
        base = self._base()
        if self.always or not (base._takes_weights or (table.weights == 1).all()):
            table = resample(table, JavaRandom(self.random_state))
        self._train_model(base._fresh(), table)

    def _describe(self) -> str:
        base = self._members[0]
        return self._with_model(
            f"WeightedInstancesHandlerWrapper\n\nForce resample with weights: {self.always}\n"
            f"Base classifier: {short_scheme(base)}\nIt takes weights: {base._takes_weights}"
        )


class WeightedInstancesHandlerWrapperClassifier(WeightedInstancesHandlerWrapper, Classifier):
    """Draw rows in proportion to their weights, for a learner that is blind to them.

    Every pukeko learner does that by itself. This one is for Weka's schemes, and to force a draw.

    Attributes
    ----------
    estimator_ : estimator

    Examples
    --------
    >>> model = WeightedInstancesHandlerWrapperClassifier(always=True)
    >>> model.fit([[0], [0], [0]], list("aab"), sample_weight=[1, 1, 98]).predict([[0]]).tolist()
    ['b']
    """

    _example_flags = "-W NaiveBayes"

    estimator: Any = base_learner("classifier", ZeroRClassifier)


class WeightedInstancesHandlerWrapperRegressor(WeightedInstancesHandlerWrapper, Regressor):
    """Like WeightedInstancesHandlerWrapperClassifier, for numbers.

    Examples
    --------
    >>> model = WeightedInstancesHandlerWrapperRegressor(always=True)
    >>> model.fit([[0], [0]], [1.0, 5.0], sample_weight=[1, 999]).predict([[0]]).tolist()
    [5.0]
    """

    _example_flags = "-W SimpleLinearRegression"

    estimator: Any = base_learner("regressor", ZeroRRegressor)
