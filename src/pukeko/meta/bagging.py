"""Bagging: members that each learn from a bootstrap sample."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.random import JavaRandom, signed32
from pukeko.core.compat.sampling import AliasSampler
from pukeko.core.distributions import one_hot
from pukeko.core.errors import OptionError
from pukeko.core.learner import Classifier, Regressor
from pukeko.core.model.moments import Moment
from pukeko.core.model.scheme import short_scheme
from pukeko.core.options import base_learner, integer, seed, switch
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.evaluation.held_out import Predicted, baseline_of
from pukeko.evaluation.methods import result_on
from pukeko.meta._ensemble.base import MOST_MEMBERS, Ensemble, numbered
from pukeko.meta._ensemble.pooling import Pool, pooled
from pukeko.trees.rep_tree import REPTreeClassifier, REPTreeRegressor


class Bagger(Ensemble):
    """What Bagging and RandomForest share."""

    _reseedable = True
    _weights_unlike_copies = "rows are drawn at random"
    _keeps_unlabelled = True
    _ignored_flags = {
        **Ensemble._ignored_flags,
        "-store-out-of-bag-predictions": False,
        "-output-out-of-bag-complexity-statistics": False,
    }

    n_estimators: int = integer("-I", "Members.", default=10, at_least=1, at_most=MOST_MEMBERS)
    bag_percent: int = integer("-P", "The size of a bag.", default=100, at_least=1, at_most=100)
    oob_score: bool = switch("-O", "Test each row on the members that did not draw it.")
    describe_members: bool = switch("-print", "Describe every member.")
    random_state: int = seed()

    oob_prediction_: Floats = stored("any, answer", when="oob_score")
    oob_error_: float = stored(when="oob_score")
    _oob_summary: str = stored(when="oob_score")

    def _copies_as_weights(self) -> bool:
        raise NotImplementedError

    def _fit(self, table: Table) -> None:
        base, random = self._base(), JavaRandom(self.random_state)
        draw = self._drawer(table)

        def bag(position: int) -> Table:
            if not self._copies_as_weights():
                rows = draw(position)
                return table.take(rows).with_weights(np.ones(len(rows)))
            counts = np.bincount(draw(position), minlength=len(table))
            return table.with_weights(counts.astype(np.float64)).where(counts > 0)

        members = [base._copy(random) for _ in range(self.n_estimators)]
        self._members = self._train_each(members, table, bag)
        if self.oob_score:
            pool, blind = Pool(len(table), table.n_classes), table.with_target(table.y * np.nan)
            for position, member in enumerate(self._members):
                answers = self._answer(member, blind)
                answers[draw(position)] = 0.0 if table.n_classes else np.nan
                pool.add(answers)
            self.oob_prediction_ = pool.average()
            self._judge_out_of_bag(table)

    def _drawer(self, table: Table) -> Callable[[int], Ints]:
        """From a member's position to the rows of its bag."""
        sampler = AliasSampler(table.weights)
        size = max(1, int(len(table) * (self.bag_percent / 100)))
        return lambda place: sampler.draw(size, JavaRandom(signed32(self.random_state + place)))

    def _moments_of(self, train: Table, watched: Table) -> Iterator[Moment]:
        self._train(train)
        draw = self._drawer(train)
        pool, left_out = Pool(len(watched), train.n_classes), Pool(len(train), train.n_classes)
        for position, member in enumerate(self._members):
            counts = np.bincount(draw(position), minlength=len(train)).astype(np.float64)
            pool.add(self._answer(member, watched))
            left_out.add(self._answer(member, train) * (counts == 0)[:, None])
            is_answered = left_out.sums.any(axis=1)
            misses = (left_out.sums.argmax(axis=1) != train.y)[is_answered]
            error = float(misses.mean()) if len(misses) else None
            yield Moment(f"With {position + 1} bag(s)", pool.average, counts, held_out_error=error)

    def _judge_out_of_bag(self, table: Table) -> None:
        answered = result_on(table, Predicted(self.oob_prediction_, None)).answered
        predicted = Predicted(self.oob_prediction_[answered], baseline_of(table.labelled()))
        result = result_on(table.where(answered), predicted)
        self.oob_error_ = result.error_rate if table.n_classes else result.mae
        self._oob_summary = result._report().partition("\n\n")[0]

    def _answer(self, member: Any, table: Table) -> Floats:
        return member._predict(table)

    def _predict(self, table: Table) -> Floats:
        return pooled(self._members, table, self._answer)

    def _describe(self) -> str:
        base = short_scheme(self._base())
        text = f"Bagging with {len(self._members)} iterations and base learner\n\n{base}"
        if self.describe_members:
            text = numbered(text, self._members)
        if self.oob_score:
            text += f"\n\n*** Out-of-bag estimates ***\n\n{self._oob_summary}"
        return text


class Bagging(Bagger):
    _weka_name = "weka.classifiers.meta.Bagging"

    copies_as_weights: bool = switch(
        "-represent-copies-using-weights", "Put a row in a bag once, weighted by its count."
    )

    def _check_options(self) -> None:
        if self.copies_as_weights and not (base := self._base())._takes_weights:
            raise OptionError(f"{base._name} cannot take weights. Leave out copies_as_weights.")

    def _copies_as_weights(self) -> bool:
        return self.copies_as_weights


class BaggingClassifier(Bagging, Classifier):
    """Train each member on its own bootstrap sample, and average their answers.

    Averaging removes much of the variance of an unstable learner, such as a tree. A sample leaves
    out about a third of the rows, which can therefore test its member for free.

    Attributes
    ----------
    estimators_ : list
    oob_prediction_ : ndarray
        With `oob_score`, each training row's number, or its distribution over the declared classes.
    oob_error_ : float
        The error rate of these, or their mean absolute error.

    References
    ----------
    .. [1] L. Breiman, "Bagging predictors", Machine Learning 24, 123-140, 1996.

    Examples
    --------
    >>> import pukeko
    >>> iris = pukeko.sample("iris")
    >>> BaggingClassifier(oob_score=True).fit(iris.X, iris.y).oob_error_ < 0.1
    True
    """

    estimator: Any = base_learner("classifier", REPTreeClassifier)
    count_votes: bool = switch(
        "-count-votes", "Count the members' labels, not their probabilities."
    )

    def _answer(self, member: Any, table: Table) -> Floats:
        if self.count_votes:
            return one_hot(member._classify(table), len(member._target.labels))
        return member._predict(table)


class BaggingRegressor(Bagging, Regressor):
    """Like BaggingClassifier, with the mean of the members' numbers.

    Examples
    --------
    >>> X, y = [[x] for x in range(40)], [0.0] * 20 + [8.0] * 20
    >>> BaggingRegressor().fit(X, y).predict([[3], [35]]).round().tolist()
    [0.0, 8.0]
    """

    estimator: Any = base_learner("regressor", REPTreeRegressor)
