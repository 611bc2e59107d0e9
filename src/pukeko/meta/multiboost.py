"""MultiBoostAB: boosting that starts afresh from random weights now and then."""

import math
from collections.abc import Iterator
from typing import Self

import numpy as np

from pukeko.core.arrays import Bools, Floats
from pukeko.core.compat.random import JavaRandom
from pukeko.core.data.statistics import total
from pukeko.core.learner import Classifier
from pukeko.core.options import integer
from pukeko.core.table import Table
from pukeko.meta.adaboost import AdaBoostM1


class MultiBoostAB(AdaBoostM1):
    """AdaBoostM1 in sub-committees, each of which starts from random weights.

    Boosting lowers bias, and the random restarts lower variance, as bagging does.

    Attributes
    ----------
    estimators_, estimator_weights_, estimator_errors_
        As for AdaBoostM1.

    References
    ----------
    .. [1] G. Webb, "MultiBoosting: a technique for combining boosting and wagging", Machine
       Learning 40, 159-196, 2000.

    Examples
    --------
    >>> import pukeko
    >>> cells = pukeko.sample("breast_cancer")
    >>> MultiBoostAB().fit(cells.X, cells.y).score(cells.X, cells.y) > 0.93
    True
    """

    _weka_name = "weka.classifiers.meta.MultiBoostAB"

    n_committees: int = integer("-C", "Sub-committees.", default=3, at_least=1)
    committee_size: int | None = integer(
        "-committee-size", "Their rounds, in place of -C.", default=None, at_least=1, none=0
    )

    def _boost(self, table: Table) -> Iterator[tuple[Classifier, float]]:
        self._restarts = JavaRandom(self.random_state)
        yield from super()._boost(table)
        del self._restarts

    def _limited_to(self, n_rounds: int) -> Self:
        return self._fresh(n_estimators=n_rounds, committee_size=self._committee_size())

    def _committee_size(self) -> int:
        return self.committee_size or max(1, self.n_estimators // self.n_committees)

    def _next_weights(self, weights: Floats, wrong: Bools, odds: float, number: int) -> Floats:
        if number % self._committee_size() != 0:
            return super()._next_weights(weights, wrong, odds, number)
        # Wagging: each row's weight is a draw from the exponential distribution.
        draws = np.maximum(self._restarts.doubles(len(weights)) * 9999 / 10000, 1e-300)
        fresh = -np.array(list(map(math.log, draws.tolist())))
        return fresh * total(weights) / total(fresh)
