"""IBk: the vote of the nearest stored rows."""

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.overflow import (
    finite_answers,
    require_cells_within,
)
from pukeko.core.data.scaling import Scaling
from pukeko.core.learner import Classifier, Regressor
from pukeko.core.model.caveats import caveat
from pukeko.core.options import flag_choice, integer, switch
from pukeko.core.runtime.threads import run_each
from pukeko.core.stored import stored
from pukeko.core.table import Table, stacked
from pukeko.simple._neighbours import BY_INVERSE_DISTANCE, BY_SIMILARITY, EQUALLY, Store, poll
from pukeko.simple._remembering import Measuring
from pukeko.simple.zero_r import prior

_WEIGHTINGS = {
    "uniform": (EQUALLY, ""),
    "similarity": (BY_SIMILARITY, "similarity-weighted "),
    "distance": (BY_INVERSE_DISTANCE, "inverse-distance-weighted "),
}
_CELLS_PER_JOB = 10**8
_MOST_QUERIES_PER_JOB = 512


class IBk(Measuring):
    _weka_name = "weka.classifiers.lazy.IBk"
    _option_order = ("n_neighbors", "weights", "window", "choose_k", "squared_error", ...)
    _weights_unlike_copies = "as in Weka, it also counts rows"

    n_neighbors: int = integer("-K", "The number of neighbours, k.", default=1, at_least=1)
    weights: str = flag_choice(
        "A neighbour's vote: 1, 1 − distance, or 1 / distance.",
        default="uniform",
        flags={"similarity": "-F", "distance": "-I"},
    )
    window: int | None = integer("-W", "Keep only the last rows.", default=None, at_least=1, none=0)
    choose_k: bool = switch("-X", "Choose among 1 to k neighbours by leaving one row out.")
    squared_error: bool = switch("-E", "Choose by squared error, and not by absolute error.")

    n_neighbors_: int = stored()
    _store: Store = stored("any, columns")
    _scaling: Scaling = stored("columns")
    _fallback: Floats = stored("answer")

    def _update(self, table: Table) -> None:
        super()._update(table)
        if self.window:
            self._rows = stacked([self._rows.take(np.arange(len(self._rows))[-self.window :])])
        self._fallback = prior(self._rows)
        self._store, self._scaling = self._index(self._rows.y)
        self.n_neighbors_ = min(self.n_neighbors, len(self._rows))
        if self.choose_k and self.n_neighbors_ > 1:
            self.n_neighbors_ = self._best_count()

    def _best_count(self) -> int:
        counts, y = np.arange(1, self.n_neighbors_ + 1), self._store.y[:, None]
        answers = self._answers(self._store.own_rows(), counts, are_own=True)
        if self._rows.target.is_nominal:
            errors = answers.argmax(axis=2) != y
        else:
            errors = np.abs(answers - y) ** (2 if self.squared_error else 1)
        return int(counts[errors.sum(axis=0).argmin()])

    @finite_answers
    def _predict(self, table: Table) -> Floats:
        require_cells_within(self._largest_cell(), table)
        queries = self._as_measured(table.by_row, self._scaling)
        return self._answers(queries, np.array([self.n_neighbors_]))[:, 0]

    def _answers(self, queries: Floats, counts: Ints, are_own: bool = False) -> Floats:
        """For each query, the prediction from each number of neighbours."""
        store, n_classes = self._store, self._rows.n_classes
        step = min(_MOST_QUERIES_PER_JOB, 1 + _CELLS_PER_JOB // (1 + store.blocks.size))

        def poll_from(start: int) -> Floats:
            rules = _WEIGHTINGS[self.weights][0], n_classes, start if are_own else -1
            return poll(store, queries[start : start + step], self._measure, counts, *rules)

        starts, cells = range(0, max(len(queries), 1), step), len(queries) * len(store.y)
        votes = np.concatenate(run_each(poll_from, starts, cells=cells))
        if n_classes:
            # Summed in this order, equal votes give equal shares, which ROC curves need.
            n = len(store.y)
            return (votes + 1 / n) / (votes.sum(axis=2, keepdims=True) + n_classes / n)
        fallback = np.full(votes.shape[:2], self._fallback)
        return np.divide(votes[..., 0], votes[..., 1], out=fallback, where=votes[..., 1] > 0)

    def _describe(self) -> str:
        return (
            f"IB1 instance-based classifier\nusing {self.n_neighbors_} "
            f"{_WEIGHTINGS[self.weights][1]}nearest neighbour(s) for classification"
        )

    def _is_sound(self) -> bool:
        return (
            super()._is_sound()
            and self._target.allows(self._store.y)
            and 1 <= self.n_neighbors_ <= len(self._rows) == len(self._store.y)
        )


class IBkClassifier(IBk, Classifier):
    """Let the k nearest training rows vote, and any others that are just as near.

    Distance is by default Euclidean, on columns scaled to their ranges. Two labels are 0 or 1
    apart, and a missing value is as far away as it could be.

    Attributes
    ----------
    n_neighbors_ : int
        The k that is used.

    References
    ----------
    .. [1] D. Aha, D. Kibler and M. Albert, "Instance-based learning algorithms", Machine Learning
       6, 37-66, 1991.

    Examples
    --------
    >>> IBkClassifier(n_neighbors=3).fit([[0], [1], [2], [9]], list("abbc")).predict([[0]]).tolist()
    ['b']
    """

    def _probability_caveat(self, n_classes: int) -> str:
        if self.n_neighbors > 1:
            return ""
        return caveat("IBk", "the vote of one row", "give it more neighbours, as with -K 15")


class IBkRegressor(IBk, Regressor):
    """Like IBkClassifier, with the mean target of the neighbours.

    Examples
    --------
    >>> IBkRegressor(n_neighbors=2).fit([[0], [1], [9]], [2.0, 4.0, 50.0]).predict([[0]]).tolist()
    [3.0]
    """

    _example_flags = "-K 3"
