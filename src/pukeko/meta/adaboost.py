"""AdaBoostM1: members that each attend to the rows which the earlier ones got wrong."""

import math
import warnings
from collections.abc import Generator, Iterator
from typing import Any, NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.sampling import resample
from pukeko.core.compat.text import format_number
from pukeko.core.data.alignment import require_aligned
from pukeko.core.data.statistics import TOLERANCE, total
from pukeko.core.data.target import encode_target_like
from pukeko.core.distributions import normalise, softmax
from pukeko.core.errors import FitWarning
from pukeko.core.learner import UNCLASSIFIED, Classifier
from pukeko.core.options import base_learner, integer, seed, switch
from pukeko.core.runtime.jit import kernel
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.meta._ensemble.base import MOST_MEMBERS, sections
from pukeko.meta._ensemble.boosting import Booster, heaviest_rows, rounds, weight_mass
from pukeko.simple.zero_r import zero_r_for
from pukeko.trees.decision_stump import DecisionStumpClassifier

_MOST_DRAWS = 10


class AdaBoostM1(Booster, Classifier):
    """Boosting: each round gives more weight to the rows that the last member got wrong.

    A member with weighted error ε gets a vote of ln((1 − ε)/ε), and its mistakes are multiplied by
    (1 − ε)/ε, so that they hold half of the weight in the next round. Boosting stops at a member
    that is perfect, or no better than one half.

    Attributes
    ----------
    estimators_ : list
        The members, one for each round that was kept.
    estimator_weights_ : ndarray of shape (n_rounds,)
        Their votes.
    estimator_errors_ : ndarray of shape (n_rounds,)
        Their weighted errors.

    References
    ----------
    .. [1] Y. Freund and R. Schapire, "Experiments with a new boosting algorithm", ICML, 148-156,
       1996.

    Examples
    --------
    >>> X, y = [[1], [2], [3], [4], [5], [6]], list("aabbaa")
    >>> ["".join(labels) for labels in AdaBoostM1(n_estimators=3).fit(X, y).staged_predict(X)]
    ['aaaaaa', 'aabbbb', 'aabbaa']
    """

    _weka_name = "weka.classifiers.meta.AdaBoostM1"
    _weights_unlike_copies = "rounding decides between equally good splits"
    _reseedable = _grows_by_rounds = True

    estimator: Any = base_learner("classifier", DecisionStumpClassifier)
    n_estimators: int = integer("-I", "Most rounds.", default=10, at_least=0, at_most=MOST_MEMBERS)
    weight_mass: int = weight_mass()
    resample: bool = switch("-Q", "Draw rows by their weights instead of passing the weights on.")
    redraw: bool = switch(
        "-redraw", "When resampling, draw again after a member with an error of one half or more."
    )
    random_state: int = seed()

    estimator_weights_: Floats = stored("members")
    estimator_errors_: Floats = stored("rounds")

    def margins(self, X: Any, y: Any) -> Floats:
        """For each row, the share of the vote for its class, less the most for any other.

        A margin lies between −1 and 1, and is positive if the row is classified correctly.
        """
        require_aligned(X=X, y=y)
        table = self._encode(X)
        y = encode_target_like(y, len(table), self._target, self._name)
        *_, votes = self._scores(table)
        own = y[:, None] == np.arange(votes.shape[1])
        lead = (votes * own).sum(axis=1) - (votes * ~own).max(axis=1)
        return np.where(np.isnan(y), np.nan, lead / self.estimator_weights_.sum())

    def _fit(self, table: Table) -> None:
        self._members, errors = [], []
        if table.n_columns:
            for member, error in self._boost(table):
                self._members.append(member)
                errors.append(error)
        if not self._members:
            self._members = [zero_r_for(table)]
        self.estimator_errors_ = np.array(errors)
        alone = len(self._members) == 1
        self.estimator_weights_ = np.array([1.0] if alone else [math.log(_odds(e)) for e in errors])

    def _stages(self, train: Table, test: Table) -> Generator[Floats, None, None]:
        yield zero_r_for(train)._predict(test)
        votes = np.zeros((len(test), test.n_classes))
        for number, (member, error) in enumerate(self._boost(train), start=1):
            if _is_perfect(error) or _no_better_than_half(error):
                return
            Answers(member._classify(test)).add_vote(votes, math.log(_odds(error)))
            yield member._predict(test) if number == 1 else softmax(votes)

    def _boost(self, table: Table) -> Iterator[tuple[Classifier, float]]:
        """Each member that is kept, with its weighted error."""
        base, random = self._base(), JavaRandom(self.random_state)
        resampling = self.resample or not base._takes_weights
        weights = table.weights / (total(table.weights) if resampling else 1.0)
        for number in rounds(self.n_estimators):
            weighted = table.with_weights(weights)
            member, answers, error = self._next_member(base, weighted, resampling, random, number)
            if _is_perfect(error) or _no_better_than_half(error):
                if number == 1:  # there is no other member to answer
                    self._warn_of_early_end(member, error, table.n_classes)
                    yield member, error
                return
            yield member, error
            weights = self._next_weights(weights, answers.not_right(table), _odds(error), number)

    def _next_member(
        self, base: Classifier, table: Table, resampling: bool, random: JavaRandom, number: int
    ) -> tuple[Classifier, "Answers", float]:
        """A fitted member, its answers for the table, and its weighted error."""
        rows = heaviest_rows(table, self.weight_mass)

        def attempt(member: Classifier, sample: Table) -> tuple[Classifier, Answers, float]:
            member = self._train_member(member, sample, f"round {number}")
            answers = Answers(member._classify(table))
            return member, answers, answers.error(table)

        if not resampling:
            return attempt(base._copy(random), rows)
        for _ in range(_MOST_DRAWS):
            member, answers, error = attempt(base._fresh(), resample(rows, random))
            if not (_is_perfect(error) or (self.redraw and _no_better_than_half(error))):
                break
        return member, answers, error

    def _next_weights(self, weights: Floats, wrong: Bools, odds: float, number: int) -> Floats:
        return _raised(weights, wrong, odds)

    def _row_weights(self, table: Table) -> Iterator[Floats | None]:
        weights = table.weights
        yield weights
        for number, (member, error) in enumerate(
            zip(self._members, self.estimator_errors_), start=1
        ):
            wrong = Answers(member._classify(table)).not_right(table)
            weights = self._next_weights(weights, wrong, _odds(error), number)
            yield weights

    def _warn_of_early_end(self, member: Classifier, error: float, n_classes: int) -> None:
        if self.n_estimators < 2:
            return
        if _is_perfect(error):
            cause, remedy = "makes no mistakes on the training rows", "a weaker base learner"
        else:
            cause = "gets half or more of the training rows wrong"
            remedy = "a stronger base learner, such as J48"
            if n_classes > 2:
                remedy += ", or LogitBoost, which suits many classes"
        message = f"{self._name} stopped at once, because {member._name} {cause}. Try {remedy}."
        warnings.warn(message, FitWarning, stacklevel=2)

    def _is_sound(self) -> bool:
        """Without any round, ZeroR is the one member."""
        n_members = max(len(self.estimator_errors_), 1)
        return (
            super()._is_sound()
            and len(self._members) == len(self.estimator_weights_) == n_members
            and all(isinstance(member, Classifier) for member in self._members)
        )

    def _credit(self, position: int, falls: Floats) -> Floats:
        return self.estimator_weights_[position] * normalise(falls)

    def _scores(self, table: Table) -> Iterator[Floats]:
        votes = np.zeros((len(table), len(self._target.labels)))
        for member, vote in zip(self._members, self.estimator_weights_.tolist()):
            Answers(member._classify(table)).add_vote(votes, vote)
            yield votes

    def _output(self, scores: Floats, n_rounds: int, table: Table) -> Floats:
        return self._members[0]._predict(table) if n_rounds == 1 else softmax(scores)

    def _probability_caveat(self, n_classes: int) -> str:
        """Its votes are log odds, whatever the members give, unless one member answers alone."""
        n_members = len(self._members) if self.__sklearn_is_fitted__() else self.n_estimators
        return super()._probability_caveat(n_classes) if n_members == 1 else ""

    def _describe(self) -> str:
        if len(self._members) == 1:
            title = f"{self._name}: No boosting possible, one classifier used!"
            return sections(title, [("Classifier", self._members[0])])
        votes = (format_number(vote, 2) for vote in self.estimator_weights_)
        headings = (f"Round {n}, weight: {vote}" for n, vote in enumerate(votes, start=1))
        title = f"{self._name}: Base classifiers and their weights"
        text = sections(title, zip(headings, self._members))
        return f"{text}\n\nNumber of performed Iterations: {len(self._members)}"


class Answers(NamedTuple):
    """A member's label for each row, and what boosting makes of a row that it leaves unclassified.

    In the paper every row gets a label, and is right or wrong. Here a member may give none, as
    RandomTree -U does. To give Weka's numbers, such a row is no error, but gains weight as an error
    does, and its vote goes to the first class.
    """

    labels: Ints

    def error(self, table: Table) -> float:
        return _weighted_error(self.labels, table.y, table.weights)

    def not_right(self, table: Table) -> Bools:
        """The rows that gain weight."""
        return self.labels != table.y

    def add_vote(self, votes: Floats, vote: float) -> None:
        _add_vote(votes, self.labels, vote)


@kernel
def _weighted_error(labels: Ints, y: Floats, weights: Floats) -> float:
    wrong, weight = 0.0, 0.0
    for i in range(len(y)):
        is_error = (labels[i] != y[i]) & (labels[i] != UNCLASSIFIED)
        wrong += weights[i] * is_error  # a product, since the processor cannot guess a jump here
        weight += weights[i]
    return wrong / weight


@kernel
def _add_vote(votes: Floats, labels: Ints, vote: float) -> None:
    for i in range(len(labels)):
        voted_for = 0 if labels[i] == UNCLASSIFIED else labels[i]
        votes[i, voted_for] += vote


def _is_perfect(error: float) -> bool:
    return error < TOLERANCE


def _no_better_than_half(error: float) -> bool:
    return 0.5 - error < TOLERANCE


def _odds(error: float) -> float:
    return (1 - error) / error


@kernel
def _raised(weights: Floats, wrong: Bools, odds: float) -> Floats:
    """Multiply the weights of the mistakes by the odds, and restore the total."""
    raised, before, after = np.empty(len(weights)), 0.0, 0.0
    for i in range(len(weights)):
        raised[i] = weights[i] * (odds if wrong[i] else 1.0)
        before, after = before + weights[i], after + raised[i]
    for i in range(len(weights)):
        raised[i] = raised[i] * before / after
    return raised
