"""MetaCost: costs built into the labels that a learner is trained on."""

from pukeko.core.model.caveats import DECIDE_LATER, caveat
from pukeko.core.options import integer
from pukeko.core.table import Table
from pukeko.meta._ensemble.base import MOST_MEMBERS
from pukeko.meta._ensemble.costed import CostWrapper
from pukeko.meta.bagging import BaggingClassifier


class MetaCost(CostWrapper):
    """Relabel each training row with its cheapest class, as bagging estimates it, and learn that.

    The result is a single readable model that has the costs built in.

    Attributes
    ----------
    estimator_ : estimator
    cost_matrix_ : pandas.DataFrame

    References
    ----------
    .. [1] P. Domingos, "MetaCost: a general method for making classifiers cost-sensitive", KDD,
       155-164, 1999.

    Examples
    --------
    >>> import pukeko
    >>> cells, costs = pukeko.sample("breast_cancer"), {"malignant": {"benign": 20}}
    >>> model = MetaCost(pukeko.trees.J48(), cost=costs).fit(cells.X, cells.y)
    >>> bool((model.predict(cells.X) == "malignant").sum() > (cells.y == "malignant").sum())
    True
    """

    _weka_name = "weka.classifiers.meta.MetaCost"
    _weights_unlike_copies = "rows are drawn at random"
    _example_flags = "-I 5 -cost-matrix {} -W J48"
    _takes_weights = False
    _passes_weights_on = True

    n_estimators: int = integer("-I", "Bags.", default=10, at_least=1, at_most=MOST_MEMBERS)
    bag_percent: int = integer("-P", "The size of a bag.", default=100, at_least=1, at_most=100)

    def _fit(self, table: Table) -> None:
        self._costs = self._matrix_for(table)
        options = ("estimator", "n_estimators", "bag_percent", "random_state")
        bagger = BaggingClassifier(**{name: self._part(name) for name in options})._train(table)
        cheapest = self._cheapest(bagger._predict(table))
        self._train_model(self._base()._fresh(), table.with_target(cheapest * 1.0))

    def _probability_caveat(self, n_classes: int) -> str:
        return caveat(self._name, "learned from changed labels", DECIDE_LATER)

    def _describe(self) -> str:
        return self._with_costs(f"MetaCost, relabelling by {self.n_estimators} bags")
