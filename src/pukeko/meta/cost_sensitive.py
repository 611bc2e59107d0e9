"""Learning when some mistakes cost more than others."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats
from pukeko.core.distributions import one_hot
from pukeko.core.errors import OptionError
from pukeko.core.learner import Classifier
from pukeko.core.options import base_learner, declare, integer, seed, switch, text
from pukeko.core.random import JavaRandom
from pukeko.core.sampling import resample
from pukeko.core.statistics import TOLERANCE, total
from pukeko.core.table import Table
from pukeko.core.text import format_number, grid
from pukeko.evaluation.costs import Costs, cost_matrix, is_file
from pukeko.meta.bagging import BaggingClassifier
from pukeko.meta.ensemble import MOST_MEMBERS, rows_for
from pukeko.meta.wrapper import Wrapper
from pukeko.simple.zero_r import ZeroRClassifier

_COSTS_HELP = (
    "The cost of each prediction (column) for each actual class (row): a mapping or frame keyed "
    "by label, an array in declared order, Weka's text, or a file."
)


class CostWrapper(Wrapper, Classifier):
    _reseedable = True

    estimator: Any = base_learner("classifier", ZeroRClassifier)
    cost: Any = declare(Costs(default=None, flag="-cost-matrix", help=_COSTS_HELP))
    cost_folder: str = text(
        "-N", "Without costs, the folder with the table's file RELATION.cost.", default="."
    )
    random_state: int = seed()

    @property
    def cost_matrix_(self) -> pd.DataFrame:
        """The costs that were used, by label."""
        self._require_fitted()
        axes = (pd.Index(self._target.labels, name=name) for name in ("actual", "predicted"))
        return pd.DataFrame(self._costs, *axes)

    def _check_target(self, table: Table) -> None:
        self._matrix_for(table)

    def _matrix_for(self, table: Table) -> Floats:
        if (costs := self._cost_file(table) or self.cost) is not None:
            return cost_matrix(costs, table.target)
        raise OptionError(
            f"{self._name} needs costs. Give cost={{'actual': {{'predicted': 5}}}}, or "
            '-cost-matrix "[0 1; 5 0]" with a row for each actual class.'
        )

    def _cost_file(self, table: Table) -> Path | None:
        if self.cost is not None:
            return Path(self.cost) if is_file(self.cost) else None
        path = Path(self.cost_folder, f"{Path(table.target.relation).name}.cost")
        with suppress(OSError):  # a relation can be too long for a file's name
            if table.target.relation and path.is_file():
                return path
        return None

    def _cheapest(self, distribution: Floats) -> Any:
        """The class of least expected cost."""
        return (distribution @ self._costs).argmin(axis=1)

    def _with_costs(self, title: str) -> str:
        labels = self._target.texts
        rows = [[label, *map(format_number, row)] for label, row in zip(labels, self._costs)]
        matrix = grid([["actual \\ predicted", *labels], *rows])
        return f"{self._with_model(title)}\n\nCost Matrix\n\n{matrix}"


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

    minimize_expected_cost: bool = switch("-M", "Predict the cheapest class; do not reweight.")

    def _fit(self, table: Table) -> None:
        base, self._costs = self._base(), self._matrix_for(table)
        if self.minimize_expected_cost:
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

    def _describe(self) -> str:
        how = "minimized expected cost" if self.minimize_expected_cost else "reweighted rows"
        return self._with_costs(f"CostSensitiveClassifier using {how}")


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

    def _describe(self) -> str:
        return self._with_costs(f"MetaCost, relabelling by {self.n_estimators} bags")
