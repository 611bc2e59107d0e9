"""StackingC: stacking with one small regression for each class."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.schema import Schema
from pukeko.core.learner import Classifier, Learner
from pukeko.core.options import nested
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.functions.linear_regression import LinearRegression
from pukeko.meta._ensemble.combiner import classifiers
from pukeko.meta._ensemble.indicators import from_memberships, numeric_problem
from pukeko.meta.stacking import Stacker


class StackingC(Stacker, Classifier):
    """Stacking in which the model for a class sees only the members' probabilities for that class.

    Attributes
    ----------
    estimators_ : list
    final_estimators_ : list
        A regression for each declared class.

    References
    ----------
    .. [1] A. Seewald, "How to make stacking better and faster while also taking care of an unknown
       weakness", ICML, 554-561, 2002.

    Examples
    --------
    >>> import pukeko
    >>> wine, members = pukeko.sample("wine"), [pukeko.trees.J48(), pukeko.simple.NaiveBayes()]
    >>> len(StackingC(members).fit(wine.X, wine.y).final_estimators_)
    3
    """

    _weka_name = "weka.classifiers.meta.StackingC"
    _example_flags = "-X 3 -B J48 -B NaiveBayes"

    estimators: Any = classifiers()
    final_estimator: Any = nested(
        "-M", "The top learner.", "regressor", lambda: LinearRegression(selection="none")
    )

    _tops: list[Learner] = stored("classes")

    def _problems(self, held_out: Table, answers: list[Floats]) -> list[Table]:
        columns, by_class = self._answer_columns(), np.array(answers).T
        return [
            numeric_problem(held_out.with_predictors(shares, columns), held_out.y == k)
            for k, shares in enumerate(by_class)
        ]

    def _combine(self, table: Table, answers: list[Floats]) -> Floats:
        pairs = zip(self._tops, np.array(answers).T)
        return from_memberships([t._predict(table.with_predictors(p, t._schema)) for t, p in pairs])

    def _is_top(self, model: Learner) -> bool:
        return model._serves(Schema.of_array(len(self._members)), 0)
