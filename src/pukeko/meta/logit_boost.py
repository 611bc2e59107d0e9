"""LogitBoost: additive logistic regression, with any regressor as the building block."""

import math
from collections.abc import Generator, Iterator, Sequence
from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.sampling import resample
from pukeko.core.data.schema import Column
from pukeko.core.data.statistics import total
from pukeko.core.errors import OptionError
from pukeko.core.learner import Classifier, Learner
from pukeko.core.options import base_learner, integer, real, seed, switch
from pukeko.core.runtime.threads import run_each
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.functions._solvers.logit_step import add_step, log_losses, shares_of, working_problem
from pukeko.meta._ensemble.base import MOST_MEMBERS, sections
from pukeko.meta._ensemble.boosting import Booster, heaviest_rows, numbers_from, rounds, weight_mass
from pukeko.simple.zero_r import prior
from pukeko.trees.decision_stump import DecisionStumpRegressor

_RESPONSE = Column("response")


class LogitBooster(Booster, Classifier):
    """What LogitBoost and RacedIncrementalLogitBoost share. `_members` is round after round."""

    _reseedable = True

    estimator: Any = base_learner("regressor", DecisionStumpRegressor)
    resample: bool = switch("-Q", "Draw rows by their weights instead of passing the weights on.")
    random_state: int = seed()

    def _problem(self, table: Table, shares: Floats, k: int, bound: float) -> Table:
        responses, weights = working_problem(shares, table.y, k, table.weights, bound)
        return table.with_target(responses, _RESPONSE).with_weights(weights)

    def _train_round(
        self, problems: Sequence[Table], random: JavaRandom, number: int
    ) -> list[Learner]:
        base = self._base()
        if self.resample or not base._takes_weights:
            problems = [resample(rows, random) if rows.weights.any() else rows for rows in problems]

        def train(rows: Table) -> Learner:
            return self._train_member(base._fresh(), rows, f"round {number}")

        # The first member has all threads, for what it works out on behalf of the others.
        alone = 1 if number == 1 else 0
        cells = len(problems[0]) * problems[0].n_columns
        return [*map(train, problems[:alone]), *run_each(train, problems[alone:], cells=cells)]

    def _add_round(
        self, scores: Floats, members: Sequence[Learner], table: Table, shrinkage: float = 1
    ) -> None:
        """With two classes, one member may stand for both."""
        steps = [shrinkage * numbers_from(member, table) for member in members]
        add_step(scores, np.array(steps if len(steps) == len(scores) else [steps[0], -steps[0]]))

    def _staged_scores(
        self, table: Table, start: Floats, per_round: int, shrinkage: float
    ) -> Iterator[Floats]:
        scores = np.repeat(start[:, None], len(table), axis=1)
        if not self._members:
            yield scores
        for first in range(0, len(self._members), per_round):
            self._add_round(scores, self._members[first : first + per_round], table, shrinkage)
            yield scores

    def _output(self, scores: Floats, n_rounds: int, table: Table) -> Floats:
        return shares_of(scores).T

    def _rounds_text(self, title: str, per_round: int) -> str:
        labels, n_rounds = self._target.texts[:per_round], len(self._members) // per_round
        headings = (f"Round {n + 1}, class {label}" for n in range(n_rounds) for label in labels)
        text = sections(title, zip(headings, self._members))
        return f"{text}\n\nNumber of performed iterations: {n_rounds}"

    def _member_classes(self) -> int:
        return 0


class LogitBoost(LogitBooster):
    """Boosting as Newton's method on the likelihood, for any number of classes.

    Each round fits a regression for each class, to a response that says how far the class's
    probability is off, with most weight on the rows that are in doubt.

    Attributes
    ----------
    estimators_ : list
        For each round, a member for each declared class; with two classes, only for the first.
    loss_curve_ : list of float
        The mean of −ln P(own class) on the training rows, after each round.

    References
    ----------
    .. [1] J. Friedman, T. Hastie and R. Tibshirani, "Additive logistic regression: a statistical
       view of boosting", Annals of Statistics 28, 337-407, 2000.

    Examples
    --------
    >>> import pukeko
    >>> wine = pukeko.sample("wine")
    >>> LogitBoost().fit(wine.X, wine.y).score(wine.X, wine.y)
    1.0
    """

    _weka_name = "weka.classifiers.meta.LogitBoost"
    _grows_by_rounds = True
    _weights_unlike_copies = "rounding decides between equally good splits"
    _ignored_flags = {**Booster._ignored_flags, "-O": True, "-E": True}

    n_estimators: int = integer("-I", "Most rounds.", default=10, at_least=0, at_most=MOST_MEMBERS)
    learning_rate: float = real("-H", "The share of each step that is taken.", default=1.0, above=0)
    response_bound: float = real("-Z", "The largest size of a response.", default=3.0, above=0)
    weight_mass: int = weight_mass()
    tol: float | None = real(
        "-L", "Stop once the loss changes by less than this.", default=None, above=0, none=0
    )
    start_from_prior: bool = switch("-use-estimated-priors", "Start from the class shares.")

    loss_curve_: list[float] = stored()
    _start: Floats = stored("classes")

    def _check_options(self) -> None:
        if self.resample and self.weight_mass < 100:
            raise OptionError("LogitBoost cannot both resample (-Q) and trim (-P). Leave one out.")

    def _fit(self, table: Table) -> None:
        for _ in self._boost(table):
            pass

    def _stages(self, train: Table, test: Table) -> Generator[Floats, None, None]:
        scores = np.zeros((test.n_classes, len(test)))
        for members in self._boost(train):
            if members:
                self._add_round(scores, members, test, self.learning_rate)
            else:
                scores += self._start[:, None]
            yield shares_of(scores).T

    def _boost(self, table: Table) -> Iterator[list[Learner]]:
        """No members for the start, and then those of each round after which it may go on."""
        random, weight = JavaRandom(self.random_state), total(table.weights)
        from_prior = self.start_from_prior or not table.n_columns
        logs = np.array([math.log(p) if from_prior else 0.0 for p in prior(table)])
        self._start, self._members = logs - total(logs) / len(logs), []
        scores = np.repeat(self._start[:, None], len(table), axis=1)
        shares = shares_of(scores)
        if from_prior:  # not by way of the logarithms: the last bit decides between splits
            shares = np.repeat(prior(table)[:, None], len(table), axis=1)
        losses = [log_losses(shares, table.y) @ table.weights / weight]
        yield []
        for number in rounds(self.n_estimators):
            if not table.n_columns:
                break
            problems = []
            for k in range(self._per_round()):
                rows = self._problem(table, shares, k, float(self.response_bound))
                rows = rows.with_weights(rows.weights * (weight / (total(rows.weights) or 1)))
                problems.append(heaviest_rows(rows, self.weight_mass))
            members = self._train_round(problems, random, number)
            self._members += members
            self._add_round(scores, members, table, self.learning_rate)
            shares = shares_of(scores)
            losses.append(log_losses(shares, table.y) @ table.weights / weight)
            if self.tol and abs(losses[-1] - losses[-2]) < self.tol:
                break
            yield members
        self.loss_curve_ = [float(loss) for loss in losses[1:]]

    def _per_round(self) -> int:
        return 1 if len(self._start) == 2 else len(self._start)

    def _scores(self, table: Table) -> Iterator[Floats]:
        return self._staged_scores(table, self._start, self._per_round(), self.learning_rate)

    def _describe(self) -> str:
        return self._rounds_text("LogitBoost: Base classifiers", self._per_round())

    def _is_sound(self) -> bool:
        return super()._is_sound() and len(self._members) % self._per_round() == 0
