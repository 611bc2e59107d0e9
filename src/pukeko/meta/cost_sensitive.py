"""CostSensitiveClassifier: costs as row weights, or as the rule for predicting."""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.sampling import resample
from pukeko.core.data.statistics import TOLERANCE, total
from pukeko.core.distributions import one_hot
from pukeko.core.errors import OptionError
from pukeko.core.model.caveats import DECIDE_LATER, caveat, warn_of_caveat
from pukeko.core.options import switch
from pukeko.core.table import Table
from pukeko.meta._ensemble.base import rows_for
from pukeko.meta._ensemble.costed import CostWrapper


class CostSensitiveClassifier(CostWrapper):
    """Weight each training row by what a mistake on it costs, or predict the cheapest class.

    Reweighting suits any learner. Minimising the expected cost needs good probabilities.

    Attributes
    ----------
    estimator_ : estimator
    cost_matrix_ : pandas.DataFrame

    References
    ----------
    .. [1] C. Elkan, "The foundations of cost-sensitive learning", IJCAI, 973-978, 2001.

    Examples
    --------
    >>> X, y = [[1], [2], [3]], ["good", "good", "bad"]
    >>> CostSensitiveClassifier(cost={"bad": {"good": 5}}).fit(X, y).predict([[1]]).tolist()
    ['bad']
    """

    _weka_name = "weka.classifiers.meta.CostSensitiveClassifier"
    _example_flags = "-cost-matrix {} -W J48"

    minimize_expected_cost: bool = switch("-M", "Predict the cheapest class; do not reweight.")

    def _fit(self, table: Table) -> None:
        base, self._costs = self._base(), self._matrix_for(table)
        if self.minimize_expected_cost:
            warn_of_caveat(base._probability_caveat(table.n_classes))
            table = rows_for(base, table, self.random_state)
        else:
            table = table.with_weights(table.weights * self._factors(table)[table.classes])
            if not base._takes_weights:
                table = resample(table, JavaRandom(self.random_state))
        self._train_model(base._fresh(), table.where(table.weights > 0))

    def _factors(self, table: Table) -> Floats:
        """For each class, in proportion to its costs; the total weight stays as it is."""
        costs, weights = self._costs, table.class_weights()
        if (np.abs(costs.diagonal()) >= TOLERANCE).any():
            costs = costs - costs.diagonal()
        sums = np.maximum(costs.sum(axis=1), 0)
        if (costs < -TOLERANCE).any() or (len(sums) > 1 and not sums.any()):
            raise OptionError(
                "To reweight rows, a wrong answer must cost at least as much as a right one, and "
                "some more. Correct the costs, or minimise the expected cost (-M)."
            )
        paid = total(sums * weights)
        return sums * total(weights) / paid if paid > 0 else np.ones(len(sums))

    def _predict(self, table: Table) -> Floats:
        distribution = super()._predict(table)
        if not self.minimize_expected_cost:
            return distribution
        return one_hot(self._cheapest(distribution), len(self._costs))

    def _probability_caveat(self, n_classes: int) -> str:
        outputs = "1 for the cheapest class" if self.minimize_expected_cost else "skewed by weights"
        return caveat(self._name, outputs, DECIDE_LATER)

    def _describe(self) -> str:
        how = "minimized expected cost" if self.minimize_expected_cost else "reweighted rows"
        return self._with_costs(f"CostSensitiveClassifier using {how}")
