"""What the boosters share."""

from collections.abc import Iterator
from itertools import repeat
from typing import Any, Self

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.sorting import index_sort
from pukeko.core.data.statistics import total
from pukeko.core.learner import Classifier, Learner
from pukeko.core.model.moments import Moment
from pukeko.core.options import integer
from pukeko.core.runtime.progress import tracking
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table
from pukeko.meta._ensemble.base import Ensemble, MemberError


class Booster(Ensemble):
    """A model that grows by rounds. It keeps a running score, from which its output follows."""

    _ignored_flags = {**Ensemble._ignored_flags, "-resume": False}

    def staged_predict(self, X: Any) -> Iterator[Any]:
        """What `predict` would have given after each round."""
        for output in self._staged_outputs(self._encode(X)):
            yield self._labels_of(output) if isinstance(self, Classifier) else output

    def _limited_to(self, n_rounds: int) -> Self:
        return self._fresh(n_estimators=n_rounds)

    def _scores(self, table: Table) -> Iterator[Floats]:
        """The score after each round. It may be one array that is updated in place."""
        raise NotImplementedError

    def _output(self, scores: Floats, n_rounds: int, table: Table) -> Floats:
        raise NotImplementedError

    def _credit(self, position: int, falls: Floats) -> Floats:
        """Late rounds have little left to explain, and count for as little."""
        return falls

    def _staged_outputs(self, table: Table) -> Iterator[Floats]:
        for n_rounds, scores in enumerate(self._scores(table), start=1):
            yield self._output(scores, n_rounds, table)

    def _row_weights(self, table: Table) -> Iterator[Floats | None]:
        """What its own training rows counted for in each round, if it weights them."""
        return repeat(None)

    def _moments_of(self, train: Table, watched: Table) -> Iterator[Moment]:
        self._train(train)
        stages = zip(self._staged_outputs(watched), self._row_weights(train))
        for number, (outputs, weights) in enumerate(stages, start=1):
            yield Moment(f"After round {number}", outputs.copy, weights)

    def _predict(self, table: Table) -> Floats:
        for stage in enumerate(self._scores(table), start=1):
            checkpoint()
            n_rounds, scores = stage
        return self._output(scores, n_rounds, table)


def rounds(limit: int) -> Iterator[int]:
    """Count from 1, with a progress bar and a chance to stop."""
    with tracking("Rounds", limit) as advance:
        for number in range(1, limit + 1):
            checkpoint()
            yield number
            advance()


def numbers_from(member: Learner, table: Table) -> Floats:
    """A regressor's predictions. Boosting cannot go on from a missing one."""
    numbers = member._predict(table)
    if np.count_nonzero(np.isnan(numbers)):
        raise MemberError(
            f"{member._name} left a row unanswered. Boost a learner that answers all."
        )
    return numbers


def weight_mass() -> Any:
    help = "Train each member on the heaviest rows that hold this percentage of the weight."
    return integer("-P", help, default=100, at_least=1, at_most=100)


def heaviest_rows(table: Table, percentage: int) -> Table:
    """The heaviest rows that exceed a share of the weight. Equal weights stay together."""
    if percentage >= 100:
        return table
    order = index_sort(table.weights)[::-1]
    weights = table.weights[order]
    enough = np.cumsum(weights) > total(table.weights) * (percentage / 100)
    stops = np.append(enough[:-1] & (weights[:-1] != weights[1:]), True)
    return table.take(order[: stops.argmax() + 1].copy())
