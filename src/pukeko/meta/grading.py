"""Grading: for each member, a model of where it is right."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.schema import Column
from pukeko.core.distributions import one_hot
from pukeko.core.learner import Classifier, Learner
from pukeko.core.model.caveats import caveat
from pukeko.core.options import nested
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.meta._ensemble.combiner import classifiers
from pukeko.meta.stacking import Stacker
from pukeko.simple.zero_r import ZeroRClassifier

_IS_RIGHT = Column("PredConf", "nominal", ("0", "1"))


class Grading(Stacker, Classifier):
    """Each member has a grader, which learns from the original columns when that member is right.

    A member votes for its label with its grader's confidence, if the grader trusts it.

    Attributes
    ----------
    estimators_ : list
    final_estimators_ : list
        The grader of each member.

    References
    ----------
    .. [1] A. Seewald and J. Fürnkranz, "An evaluation of grading classifiers", Intelligent Data
       Analysis, 115-124, 2001.

    Examples
    --------
    >>> import pukeko
    >>> wine, members = pukeko.sample("wine"), [pukeko.trees.J48(), pukeko.simple.NaiveBayes()]
    >>> Grading(members, final_estimator=members[0]).fit(wine.X, wine.y).score(wine.X, wine.y) > 0.9
    True
    """

    _weka_name = "weka.classifiers.meta.Grading"
    _example_flags = '-X 3 -M "IBk -K 3" -B J48 -B NaiveBayes'

    estimators: Any = classifiers()
    final_estimator: Any = nested("-M", "The grader.", "classifier", ZeroRClassifier)

    _class_sizes: Floats = stored("classes")

    def _problems(self, held_out: Table, answers: list[Floats]) -> list[Table]:
        self._class_sizes = held_out.class_weights()
        verdicts = (answer.argmax(axis=1) == held_out.y for answer in answers)
        return [held_out.with_target(is_right * 1.0, _IS_RIGHT) for is_right in verdicts]

    def _combine(self, table: Table, answers: list[Floats]) -> Floats:
        verdicts = np.array([grader._predict(table) for grader in self._tops])
        wrong, right = verdicts[..., 0], verdicts[..., 1]
        trust = np.where(right > wrong, right, -wrong)
        trust = np.where((trust < 0).all(axis=0), 1 + trust, np.maximum(trust, 0))
        votes = np.zeros_like(answers[0])
        for answer, confidence in zip(answers, trust):
            votes[np.arange(len(table)), answer.argmax(axis=1)] += confidence
        leading = votes == votes.max(axis=1, keepdims=True)
        return one_hot(np.where(leading, self._class_sizes, -1).argmax(axis=1), votes.shape[1])

    def _probability_caveat(self, n_classes: int) -> str:
        return caveat(self._name, "0 or 1", "use Stacking with -M Logistic")

    def _is_top(self, model: Learner) -> bool:
        return model._serves(self._schema, len(_IS_RIGHT.labels))
