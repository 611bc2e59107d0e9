"""Winnow: a threshold unit that learns by multiplying."""

import warnings
from collections.abc import Iterable
from itertools import repeat

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.errors import DataWarning, listing
from pukeko.core.options import integer, real, switch
from pukeko.core.runtime.jit import kernel
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns.nominal_to_binary import NominalToBinary
from pukeko.filters.columns.replace_missing import ReplaceMissingValues
from pukeko.functions._threshold_unit import ThresholdUnit

_LARGEST_WEIGHT = 1e300
_FOR, _AGAINST = 0, 1  # the lines of weights; unless it is balanced, the second stays at 0


class Winnow(ThresholdUnit):
    """A learner for two classes and very many attributes, most of them irrelevant.

    After a mistake, the weights of the active inputs are all multiplied or all divided. So the
    mistakes grow only with the logarithm of the number of attributes. Inputs are labels, booleans
    or 0 and 1; any other numeric column counts as active above its mean, with a warning.

    Attributes
    ----------
    coef_ : ndarray of shape (1, n_terms)
    intercept_ : ndarray of shape (1,)
    terms_ : ndarray of shape (n_terms,)
    n_mistakes_ : int

    References
    ----------
    .. [1] N. Littlestone, "Learning quickly when irrelevant attributes abound: a new
       linear-threshold algorithm", Machine Learning 2, 285-318, 1988.

    Examples
    --------
    >>> X = np.random.default_rng(0).random((200, 30)) < 0.3
    >>> model = Winnow(n_epochs=3).fit(X, X[:, 4] | X[:, 17])
    >>> sorted(model.coef_[0].argsort()[-2:].tolist())
    [4, 17]
    """

    _weka_name = "weka.classifiers.functions.Winnow"
    _weights_unlike_copies = "rows are shuffled"
    _example_flags = "-I 5"
    _updateable_in_weka = True
    _takes_weights = False
    _is_weak = True

    balanced: bool = switch("-L", "Keep a second weight for each input, which counts against.")
    n_epochs: int = integer("-I", "Passes over the rows.", default=1, at_least=1)
    promotion: float = real("-A", "Factor after a sum that was too low.", default=2.0, above=0)
    demotion: float = real("-B", "Factor after a sum that was too high.", default=0.5, above=0)
    threshold: float = real("-H", "If negative, the number of inputs.", default=-1.0)
    initial_weight: float = real("-W", "What every weight starts at.", default=2.0, above=0)
    random_state: int = integer("-S", "Seed of the shuffle; -1 keeps the order.", default=1)

    _weights: Floats = stored("2, terms")
    _cuts: Floats = stored("terms")

    def _begin(self, table: Table) -> None:
        super()._begin(table)
        is_binary = np.isin(np.nan_to_num(table.columns), (0, 1)).all(axis=1)
        is_graded = ~(is_binary | table.schema.is_nominal)
        graded = [table.schema[j].name for j in np.flatnonzero(is_graded)]
        if graded:
            message = (
                f"Winnow takes yes-or-no inputs, so it only sees whether {listing(graded)} are "
                "above their means. Put it behind the Discretize filter to show it more."
            )
            warnings.warn(message, DataWarning, stacklevel=2)
        columns = self._prepare(table, ReplaceMissingValues(), NominalToBinary()).columns
        means = columns.sum(axis=1) / max(len(table), 1)
        self._cuts = np.where(np.isin(self._term_names, graded), means, 0.5)
        self._weights = np.zeros((2, len(columns)))
        self._weights[_FOR] = self.initial_weight
        if self.balanced:
            self._weights[_AGAINST] = self.initial_weight

    def _begin_as_weka(self, table: Table) -> None:
        """Numbers, which Weka refuses, need rows to start from, for their cuts."""
        self._begin(table.take(np.arange(0)) if table.schema.is_nominal.all() else table)

    def _inputs(self, table: Table) -> Floats:
        return (super()._inputs(table) > self._cuts).astype(np.float64)

    def _fit(self, table: Table) -> None:
        self._begin(table)
        self._learn(table, self._order(len(table)), self.n_epochs)

    def _order(self, n_rows: int) -> Ints:
        order = np.arange(n_rows)
        return order if self.random_state == -1 else JavaRandom(self.random_state).shuffled(order)

    def _passes(self, n_rows: int) -> Iterable[Ints]:
        return repeat(self._order(n_rows), self.n_epochs)

    def _update(self, table: Table) -> None:
        self._learn(table, np.arange(len(table)), 1)

    def _learn(self, table: Table, order: Ints, n_epochs: int) -> None:
        active, positive = self._inputs(table), table.y == 1
        threshold, promotion, demotion = (
            self._threshold(),
            float(self.promotion),
            float(self.demotion),
        )
        for _ in range(n_epochs):
            checkpoint()
            self.n_mistakes_ += _rescale(
                active, positive, order, threshold, promotion, demotion, self._weights
            )

    def _threshold(self) -> float:
        return float(len(self._term_names) if self.threshold < 0 else self.threshold)

    def _line(self) -> tuple[Floats, float]:
        return self._weights[_FOR] - self._weights[_AGAINST], -self._threshold()


@kernel
def _rescale(
    active: Floats,
    positive: Bools,
    order: Ints,
    threshold: float,
    promotion: float,
    demotion: float,
    weights: Floats,
) -> int:
    """One pass over the rows. Returns the number of mistakes."""
    n_mistakes = 0
    for i in order:
        total = 0.0
        for j in range(active.shape[1]):
            total += active[i, j] * (weights[_FOR, j] - weights[_AGAINST, j])
        if (total > threshold) != positive[i]:
            n_mistakes += 1
            factor, opposite = (promotion, demotion) if positive[i] else (demotion, promotion)
            for j in range(active.shape[1]):
                if active[i, j]:
                    weights[_FOR, j] = min(weights[_FOR, j] * factor, _LARGEST_WEIGHT)
                    weights[_AGAINST, j] = min(weights[_AGAINST, j] * opposite, _LARGEST_WEIGHT)
    return n_mistakes
