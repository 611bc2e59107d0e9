"""Winnow: a threshold unit that learns by multiplying."""

import warnings

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.errors import DataWarning, listing
from pukeko.core.options import integer, real, switch
from pukeko.core.runtime.jit import kernel
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table
from pukeko.filters.columns.nominal_to_binary import NominalToBinary
from pukeko.filters.columns.replace_missing import ReplaceMissingValues
from pukeko.functions._threshold_unit import ThresholdUnit

_LARGEST_WEIGHT = 1e300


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
        self._cuts = np.where(np.isin(self.terms_, graded), means, 0.5)
        self._weights = np.outer(
            [1, self.balanced], np.full(len(columns), 1.0 * self.initial_weight)
        )

    def _inputs(self, table: Table) -> Floats:
        return (super()._inputs(table) > self._cuts).astype(np.float64)

    def _fit(self, table: Table) -> None:
        self._begin(table)
        order = np.arange(len(table))
        if self.random_state != -1:
            order = JavaRandom(self.random_state).shuffled(order)
        self._learn(table, order, self.n_epochs)

    def _update(self, table: Table) -> None:
        self._learn(table, np.arange(len(table)), 1)

    def _learn(self, table: Table, order: Ints, n_epochs: int) -> None:
        active, threshold = self._inputs(table), -self._line()[1]
        factors = np.array([self.demotion, self.promotion], np.float64)
        for _ in range(n_epochs):
            checkpoint()
            self.n_mistakes_ += _rescale(active, table.y, order, threshold, factors, self._weights)

    def _line(self) -> tuple[Floats, float]:
        threshold = len(self.terms_) if self.threshold < 0 else self.threshold
        return self._weights[0] - self._weights[1], -float(threshold)


@kernel
def _rescale(
    active: Floats, y: Floats, order: Ints, threshold: float, factors: Floats, weights: Floats
) -> int:
    """One pass. `weights` has a line that counts for the second class, and one against it."""
    n_mistakes = 0
    for i in order:
        label, total = int(y[i]), 0.0
        for j in range(active.shape[1]):
            total += active[i, j] * (weights[0, j] - weights[1, j])
        if (total > threshold) != label:
            n_mistakes += 1
            for j in range(active.shape[1]):
                if active[i, j]:
                    weights[0, j] = min(weights[0, j] * factors[label], _LARGEST_WEIGHT)
                    weights[1, j] = min(weights[1, j] * factors[1 - label], _LARGEST_WEIGHT)
    return n_mistakes
