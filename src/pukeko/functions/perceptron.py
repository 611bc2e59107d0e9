"""Perceptron: the textbook rule for finding a separating hyperplane."""

from collections.abc import Iterable
from itertools import repeat

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.overflow import LARGEST_SQUARED
from pukeko.core.options import integer
from pukeko.core.runtime.jit import kernel_with
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns.nominal_to_binary import NominalToBinary
from pukeko.filters.columns.replace_missing import ReplaceMissingValues
from pukeko.functions._threshold_unit import ThresholdUnit


class Perceptron(ThresholdUnit):
    """Start with weights of zero, and add or subtract every row that is on the wrong side.

    If a hyperplane separates the two classes, this finds one after finitely many mistakes. If none
    does it never settles, so the passes are limited. Rows are taken in order, and not scaled.

    Attributes
    ----------
    coef_ : ndarray of shape (1, n_terms)
    intercept_ : ndarray of shape (1,)
    terms_ : ndarray of shape (n_terms,)
    separable_ : bool
        Whether the last pass made no mistake, which proves its rows separable.
    n_iter_, n_mistakes_ : int
        The passes, and the corrections made in them.

    References
    ----------
    .. [1] F. Rosenblatt, "The perceptron: a probabilistic model for information storage and
       organization in the brain", Psychological Review 65, 386-408, 1958.

    Examples
    --------
    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> Perceptron().fit(X, [0, 0, 0, 1]).separable_, Perceptron().fit(X, [0, 1, 1, 0]).separable_
    (True, False)
    """

    _weka_name = "pukeko.functions.Perceptron"
    _weights_unlike_copies = "a weight scales one step, where a copy is tried again"
    _example_flags = "-I 50"

    max_iter: int = integer("-I", "Most passes over the rows.", default=1000, at_least=1)

    _weights: Floats = stored("terms + 1")
    separable_: bool = stored()
    n_iter_: int = stored()

    def _largest_cell(self) -> float:
        return LARGEST_SQUARED

    def _begin(self, table: Table) -> None:
        super()._begin(table)
        table = self._prepare(table, ReplaceMissingValues(), NominalToBinary())
        self._weights = np.zeros(table.n_columns + 1)
        self.n_iter_, self.separable_ = 0, False

    def _fit(self, table: Table) -> None:
        self._begin(table)
        self._update(table, self.max_iter)

    def _update(self, table: Table, most_passes: int = 1) -> None:
        rows, steps = self._inputs(table), (2 * table.y - 1) * table.weights
        for _ in range(most_passes):
            checkpoint()
            n_mistakes = _correct(rows, steps, self._weights)
            self.n_iter_ += 1
            self.n_mistakes_ += n_mistakes
            self.separable_ = n_mistakes == 0
            if self.separable_:
                break

    def _passes(self, n_rows: int) -> Iterable[Ints]:
        return repeat(np.arange(n_rows), self.max_iter)

    def _line(self) -> tuple[Floats, float]:
        return self._weights[:-1], float(self._weights[-1])

    def _describe(self) -> str:
        verdict = "were separated" if self.separable_ else "were not separated"
        return f"{super()._describe()}\nThe classes {verdict} in {self.n_iter_} passes."


@kernel_with(fastmath={"reassoc"})
def _correct(rows: Floats, steps: Floats, weights: Floats) -> int:
    """One pass. A row's step is its weight, with the sign that its sum should have."""
    n_mistakes = 0
    for i in range(len(rows)):
        total = weights[-1]
        for j in range(rows.shape[1]):
            total += weights[j] * rows[i, j]
        if steps[i] != 0 and not np.sign(steps[i]) * total > 0:
            n_mistakes += 1
            weights[-1] += steps[i]
            for j in range(rows.shape[1]):
                weights[j] += steps[i] * rows[i, j]
    return n_mistakes
