"""Vote: different learners on the same rows, combined by a fixed rule."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.distributions import normalise, one_hot
from pukeko.core.learner import Classifier, Regressor
from pukeko.core.model.caveats import caveat
from pukeko.core.options import choice, switch
from pukeko.core.table import Table
from pukeko.meta._ensemble.base import numbered, rows_for
from pukeko.meta._ensemble.combiner import Combiner, classifiers, regressors

_RULES = {"average": "AVG", "minimum": "MIN", "maximum": "MAX"}
_OF_NUMBERS: dict[str, Any] = {
    "average": np.mean,
    "minimum": np.min,
    "maximum": np.max,
    "median": np.ma.median,
}


class Vote(Combiner):
    _weka_name = "weka.classifiers.meta.Vote"
    _refused_flags = {"-P": "Java's model files cannot be read. Train that member here, with -B."}

    rule: str = choice("-R", "How the answers are combined.", default="average", words=_RULES)
    describe_members: bool = switch("-do-not-print", "Describe every member.", default=True)

    def _fit(self, table: Table) -> None:
        members = [base._fresh() for base in self._bases()]
        self._members = self._train_each(
            members, table, lambda position: rows_for(members[position], table, self.random_state)
        )

    def _answers(self, table: Table) -> Floats:
        return np.array([member._predict(table) for member in self._members])

    def _describe(self) -> str:
        names = ", ".join(member._name for member in self._members)
        title = f"Vote combines the answers of {names} by the rule '{self.rule}'"
        return numbered(title, self._members if self.describe_members else [])


class VoteClassifier(Vote, Classifier):
    """Combine different learners by a fixed rule, such as the average of their probabilities.

    A tied majority is settled by the average.

    Attributes
    ----------
    estimators_ : list

    References
    ----------
    .. [1] J. Kittler, M. Hatef, R. Duin and J. Matas, "On combining classifiers", IEEE PAMI 20,
       226-239, 1998.

    Examples
    --------
    >>> import pukeko
    >>> wine, members = pukeko.sample("wine"), [pukeko.trees.J48(), pukeko.simple.NaiveBayes()]
    >>> VoteClassifier(members, rule="product").fit(wine.X, wine.y).score(wine.X, wine.y) > 0.98
    True
    """

    _example_flags = "-B J48 -B NaiveBayes"

    estimators: Any = classifiers()
    rule: str = choice(
        "-R",
        "How the answers are combined; for numbers also 'median' (MED).",
        default="average",
        words=_RULES | {"product": "PROD", "majority": "MAJ"},
    )

    def _probability_caveat(self, n_classes: int) -> str:
        if self.rule == "average":
            return super()._probability_caveat(n_classes)
        return caveat("Vote", f"the {self.rule} of its members'", "give it -R AVG")

    def _predict(self, table: Table) -> Floats:
        answers = self._answers(table)
        best = answers.max(axis=2, keepdims=True)
        if self.rule == "product":
            return normalise(np.where(best > 0, answers, 1.0).prod(axis=0) * best.any(axis=0))
        if self.rule != "majority":
            return normalise(_OF_NUMBERS[self.rule](answers, axis=0))
        votes = ((answers == best) & (best > 0)).sum(axis=0)
        is_tied = (votes == votes.max(axis=1, keepdims=True)).sum(axis=1) > 1
        winners = np.where(is_tied, answers.sum(axis=0).argmax(axis=1), votes.argmax(axis=1))
        return one_hot(winners, votes.shape[1])


class VoteRegressor(Vote, Regressor):
    """Like VoteClassifier, with the mean, median, least or greatest of the members' numbers.

    Examples
    --------
    >>> from pukeko.simple import IBkRegressor, ZeroRRegressor
    >>> VoteRegressor([ZeroRRegressor(), IBkRegressor()]).fit([[1], [2]], [0.0, 8.0]).predict([[2]])
    array([6.])
    """

    _example_flags = "-B REPTree -B LinearRegression"
    _weights_unlike_copies = "they are so in the members of its example"

    estimators: Any = regressors()
    rule: str = choice(
        "-R", "How the answers are combined.", default="average", words=_RULES | {"median": "MED"}
    )

    def _predict(self, table: Table) -> Floats:
        answers = np.ma.masked_invalid(self._answers(table))
        return np.ma.filled(_OF_NUMBERS[self.rule](answers, axis=0), np.nan)
