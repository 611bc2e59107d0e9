"""AdditiveRegression: each member learns what the earlier ones left over."""

from collections.abc import Generator, Iterator
from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.text import java_number
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.learner import Learner, Regressor
from pukeko.core.options import base_learner, integer, real, switch
from pukeko.core.runtime.jit import kernel
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.meta._ensemble.base import MOST_MEMBERS, numbered
from pukeko.meta._ensemble.boosting import Booster, numbers_from, rounds
from pukeko.simple.zero_r import prior
from pukeko.trees.decision_stump import DecisionStumpRegressor


class AdditiveRegression(Booster, Regressor):
    """Gradient boosting: start from the mean, and fit each member to the residuals.

    Attributes
    ----------
    estimators_ : list
    intercept_ : float
        The constant that the members add to.
    loss_curve_ : list of float
        The summed error on the training rows, after each round.

    References
    ----------
    .. [1] J. Friedman, "Greedy function approximation: a gradient boosting machine", Annals of
       Statistics 29, 1189-1232, 2001.

    Examples
    --------
    >>> model = AdditiveRegression(n_estimators=2).fit([[1], [2], [3]], [0.0, 2.0, 10.0])
    >>> [stage.tolist() for stage in model.staged_predict([[1], [2], [3]])]
    [[1.0, 1.0, 10.0], [0.0, 1.5, 10.5]]
    """

    _weka_name = "weka.classifiers.meta.AdditiveRegression"
    _grows_by_rounds = True
    _weights_unlike_copies = "rounding decides between equally good splits"

    estimator: Any = base_learner("regressor", DecisionStumpRegressor)
    n_estimators: int = integer("-I", "Most rounds.", default=10, at_least=0, at_most=MOST_MEMBERS)
    learning_rate: float = real("-S", "The share of each step that is taken.", default=1.0, above=0)
    absolute_error: bool = switch("-A", "Start from the median, and stop by absolute error.")

    intercept_: float = stored()
    loss_curve_: list[float] = stored()

    def _fit(self, table: Table) -> None:
        for _ in self._boost(table):
            pass

    def _stages(self, train: Table, test: Table) -> Generator[Floats, None, None]:
        scores = np.zeros(len(test))
        for member in self._boost(train):
            if member is None:
                scores = scores + self.intercept_
            else:
                scores = _stepped(scores, float(self.learning_rate), numbers_from(member, test))
            yield scores

    def _boost(self, table: Table) -> Iterator[Learner | None]:
        """None for the start, and then each round's member."""
        middle = max(len(table) // 2 - 1, 0)  # Weka's median, one rank low for an odd count
        self.intercept_ = float(np.sort(table.y)[middle] if self.absolute_error else prior(table))
        base, rate, residuals = self._base(), float(self.learning_rate), table.y - self.intercept_
        self._members, losses = [], [self._loss(residuals, table.weights)]
        yield None
        for number in rounds(self.n_estimators):
            if not table.n_columns:
                break
            member = self._train_member(
                base._fresh(), table.with_target(residuals), f"round {number}"
            )
            self._members.append(member)
            residuals = _stepped(residuals, -rate, numbers_from(member, table))
            losses.append(self._loss(residuals, table.weights))
            yield member
            if not losses[-2] - losses[-1] > TOLERANCE:
                break
        self.loss_curve_ = losses[1:]

    def _loss(self, residuals: Floats, weights: Floats) -> float:
        return _summed_error(residuals, weights, bool(self.absolute_error))

    def _scores(self, table: Table) -> Iterator[Floats]:
        scores = np.full(len(table), self.intercept_)
        if not self._members:
            yield scores
        for member in self._members:
            scores = _stepped(scores, float(self.learning_rate), numbers_from(member, table))
            yield scores

    def _output(self, scores: Floats, n_rounds: int, table: Table) -> Floats:
        return scores

    def _describe(self) -> str:
        title = f"Additive Regression\n\nInitial prediction: {java_number(self.intercept_)}"
        return numbered(f"{title}\n\n{len(self._members)} models generated.", self._members)


@kernel
def _stepped(start: Floats, rate: float, step: Floats) -> Floats:
    end = np.empty(len(start))
    for i in range(len(start)):
        end[i] = start[i] + rate * step[i]
    return end


@kernel
def _summed_error(residuals: Floats, weights: Floats, absolute: bool) -> float:
    error = 0.0
    for i in range(len(residuals)):
        size = abs(residuals[i])
        error += weights[i] * size * (1.0 if absolute else size)
    return error
