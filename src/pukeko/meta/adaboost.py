"""AdaBoostM1: members that each attend to the rows which the earlier ones got wrong."""

import math
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.sampling import resample
from pukeko.core.compat.text import format_number
from pukeko.core.data.statistics import TOLERANCE, total
from pukeko.core.data.target import encode_target_like
from pukeko.core.distributions import softmax
from pukeko.core.errors import FitWarning
from pukeko.core.learner import Classifier
from pukeko.core.options import base_learner, integer, seed, switch
from pukeko.core.runtime.jit import kernel
from pukeko.core.table import Table
from pukeko.meta._ensemble.base import sections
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
    _reseedable = True

    estimator: Any = base_learner("classifier", DecisionStumpClassifier)
    n_estimators: int = integer("-I", "Most rounds.", default=10, at_least=0)
    weight_mass: int = weight_mass()
    resample: bool = switch("-Q", "Draw rows by their weights instead of passing the weights on.")
    redraw: bool = switch(
        "-redraw", "When resampling, draw again after a member with an error of one half or more."
    )
    random_state: int = seed()

    def margins(self, X: Any, y: Any) -> Floats:
        """For each row, the share of the vote for its class, less the most for any other.

        A margin lies between −1 and 1, and is positive if the row is classified correctly.
        """
        table = self._encode(X)
        y = encode_target_like(y, len(table), self._target, self._name)
        *_, votes = self._scores(table)
        own = y[:, None] == np.arange(votes.shape[1])
        lead = (votes * own).sum(axis=1) - (votes * ~own).max(axis=1)
        return np.where(np.isnan(y), np.nan, lead / self.estimator_weights_.sum())

    def _fit(self, table: Table) -> None:
        base, random = self._base(), JavaRandom(self.random_state)
        resampling = self.resample or not base._takes_weights
        weights = table.weights / (total(table.weights) if resampling else 1.0)
        self._members, errors = [], []
        for number in rounds(self.n_estimators if table.n_columns else 0):
            weighted = table.with_weights(weights)
            member, wrong, error = self._next_member(base, weighted, resampling, random, number)
            is_last = error < TOLERANCE or _no_better_than_half(error)
            if not is_last or number == 1:
                self._members.append(member)
                errors.append(error)
            if is_last:
                if number == 1:
                    self._warn_of_early_end(member, error, table.n_classes)
                break
            weights = self._next_weights(weights, wrong, (1 - error) / error, number)
        if not self._members:
            self._members = [zero_r_for(table)]
        self.estimator_errors_ = np.array(errors)
        alone = len(self._members) == 1
        self.estimator_weights_ = np.array([1.0] if alone else [_vote(e) for e in errors])

    def _next_member(
        self, base: Classifier, table: Table, resampling: bool, random: JavaRandom, number: int
    ) -> tuple[Classifier, Bools, float]:
        """A fitted member, the rows that it gets wrong, and its weighted error."""
        rows = heaviest_rows(table, self.weight_mass)
        for _ in range(_MOST_DRAWS if resampling else 1):
            if resampling:
                member, sample = base._fresh(), resample(rows, random)
            else:
                member, sample = base._copy(random), rows
            member = self._train_member(member, sample, f"round {number}")
            labels = member._classify(table)
            error = _weighted_error(labels, table.y, table.weights)
            if not (error < TOLERANCE or (self.redraw and _no_better_than_half(error))):
                break
        return member, labels != table.y, error

    def _next_weights(self, weights: Floats, wrong: Bools, odds: float, number: int) -> Floats:
        return _raised(weights, wrong, odds)

    def _warn_of_early_end(self, member: Classifier, error: float, n_classes: int) -> None:
        if self.n_estimators < 2:
            return
        if error < TOLERANCE:
            cause, remedy = "makes no mistakes on the training rows", "a weaker base learner"
        else:
            cause = "gets half or more of the training rows wrong"
            remedy = "a stronger base learner, such as J48"
            remedy += ", or LogitBoost, which suits many classes" * (n_classes > 2)
        message = f"{self._name} stopped at once, because {member._name} {cause}. Try {remedy}."
        warnings.warn(message, FitWarning, stacklevel=2)

    def _scores(self, table: Table) -> Iterator[Floats]:
        votes = np.zeros((len(table), len(self._target.labels)))
        for member, vote in zip(self._members, self.estimator_weights_.tolist()):
            _add_vote(votes, member._classify(table), vote)
            yield votes

    def _output(self, scores: Floats, n_rounds: int, table: Table) -> Floats:
        return self._members[0]._predict(table) if n_rounds == 1 else softmax(scores)

    def _describe(self) -> str:
        if len(self._members) == 1:
            title = f"{self._name}: No boosting possible, one classifier used!"
            return sections(title, [("Classifier", self._members[0])])
        votes = (format_number(vote, 2) for vote in self.estimator_weights_)
        headings = (f"Round {n}, weight: {vote}" for n, vote in enumerate(votes, start=1))
        title = f"{self._name}: Base classifiers and their weights"
        text = sections(title, zip(headings, self._members))
        return f"{text}\n\nNumber of performed Iterations: {len(self._members)}"


def _no_better_than_half(error: float) -> bool:
    return 0.5 - error < TOLERANCE


def _vote(error: float) -> float:
    return math.log((1 - error) / error)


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


@kernel
def _weighted_error(labels: Ints, y: Floats, weights: Floats) -> float:
    """Unclassified rows count only in the total."""
    wrong, weight = 0.0, 0.0
    for i in range(len(y)):
        wrong += weights[i] * ((labels[i] != y[i]) & (labels[i] >= 0))
        weight += weights[i]
    return wrong / weight


@kernel
def _add_vote(votes: Floats, labels: Ints, vote: float) -> None:
    for i in range(len(labels)):
        votes[i, max(labels[i], 0)] += vote
