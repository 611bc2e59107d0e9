"""Decorate: members that are made to disagree, by artificial rows."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.random import JavaRandom, next_double, next_gaussian
from pukeko.core.data.statistics import label_weights, summarise
from pukeko.core.distributions import normalise
from pukeko.core.learner import Classifier
from pukeko.core.options import base_learner, integer, real, seed
from pukeko.core.runtime.jit import kernel
from pukeko.core.runtime.memory import require_memory
from pukeko.core.table import Table, stacked
from pukeko.meta._ensemble.base import MOST_MEMBERS, Ensemble, numbered
from pukeko.meta._ensemble.boosting import rounds
from pukeko.meta._ensemble.pooling import own_answer, pooled
from pukeko.trees.j48 import J48


class Decorate(Ensemble, Classifier):
    """Add members that learn from the real rows, and from made-up rows that contradict the others.

    The artificial rows are drawn column by column, and get the classes that the committee finds
    unlikely. A new member stays only if the committee's training error does not rise.

    Attributes
    ----------
    estimators_ : list

    References
    ----------
    .. [1] P. Melville and R. Mooney, "Constructing diverse classifier ensembles using artificial
       training examples", IJCAI, 505-510, 2003.

    Examples
    --------
    >>> import pukeko
    >>> wine = pukeko.sample("wine")
    >>> len(Decorate(n_estimators=3).fit(wine.X, wine.y).estimators_)
    3
    """

    _weka_name = "weka.classifiers.meta.Decorate"
    _weights_unlike_copies = "rows are drawn at random"
    _example_flags = "-I 4"
    _reseedable = True
    _takes_weights = False

    estimator: Any = base_learner("classifier", J48)
    n_estimators: int = integer(
        "-E", "Members wanted.", default=15, at_least=1, at_most=MOST_MEMBERS
    )
    max_trials: int = integer(
        "-I", "Most members tried.", default=10, at_least=1, at_most=MOST_MEMBERS
    )
    artificial_share: float = real(
        "-R", "Artificial rows for each real one.", default=1.0, at_least=0
    )
    random_state: int = seed()

    def _fit(self, table: Table) -> None:
        base, random = self._base(), JavaRandom(self.random_state)
        n_rows = max(1, int(min(self.artificial_share * len(table), 1e15)))
        require_memory(32 * n_rows * table.n_columns, f"Making {n_rows:,} rows", "Lower -R.")
        self._members = [self._train_member(base._fresh(), table, "member 1")]
        votes = self._members[0]._predict(table)
        for trial in rounds(self.max_trials - 1):
            if len(self._members) == self.n_estimators:
                break
            rows = stacked([table, self._contrary(_artificial(table, n_rows, random), random)])
            member = self._train_member(base._fresh(), rows, f"trial {trial + 1}")
            joined = votes + member._predict(table)
            if (joined.argmax(axis=1) != table.y).sum() <= (votes.argmax(axis=1) != table.y).sum():
                self._members.append(member)
                votes = joined

    def _contrary(self, table: Table, random: JavaRandom) -> Table:
        """Draw each row's class in inverse proportion to the committee's probabilities."""
        shares = self._predict(table)
        with np.errstate(divide="ignore", over="ignore"):
            inverses = np.minimum(1 / shares, 1e300)
        limits = normalise(inverses).cumsum(axis=1)[:, :-1]
        return table.with_target((limits < random.doubles(len(table))[:, None]).sum(axis=1) * 1.0)

    def _predict(self, table: Table) -> Floats:
        return pooled(self._members, table, own_answer)

    def _describe(self) -> str:
        return numbered(f"Decorate, with {len(self._members)} members", self._members)


def _artificial(table: Table, n_rows: int, random: JavaRandom) -> Table:
    """Rows whose columns are independent, each with the real one's labels or mean and deviation."""
    summary, n_labels = summarise(table), table.schema.n_labels
    limits = np.ones((table.n_columns, n_labels.max(initial=1)))
    for j in np.flatnonzero(n_labels).tolist():
        limits[j, : n_labels[j] - 1] = normalise(label_weights(table, j) + 1).cumsum()[:-1]
    means = np.where(summary.weight > 1, summary.mean, np.nan)
    columns = _draw_columns(n_rows, n_labels, limits, means, summary.deviation, random.state)
    return Table(columns.T, table.schema, table.target)


@kernel
def _draw_columns(
    n_rows: int, n_labels: Ints, limits: Floats, means: Floats, deviations: Floats, state: Ints
) -> Floats:
    columns = np.empty((len(means), n_rows))
    for i in range(n_rows):
        for j in range(len(means)):
            if n_labels[j]:
                columns[j, i] = np.searchsorted(limits[j], next_double(state))
            else:
                columns[j, i] = next_gaussian(state) * deviations[j] + means[j]
        next_double(state)  # Weka draws a class too, and then replaces it
    return columns
