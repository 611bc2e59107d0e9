"""LWL: a new model for each row to be predicted, from the rows near it."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.overflow import require_cells_within
from pukeko.core.data.statistics import total
from pukeko.core.errors import OptionError
from pukeko.core.learner import Classifier, Learner, Regressor
from pukeko.core.model.foreign import as_learner
from pukeko.core.options import base_learner, choice, integer
from pukeko.core.runtime.threads import checkpoint, run_each
from pukeko.core.table import Table
from pukeko.simple._neighbours import distances_to_all
from pukeko.simple._remembering import Measuring
from pukeko.simple.zero_r import zero_r_for
from pukeko.trees.decision_stump import DecisionStumpClassifier, DecisionStumpRegressor

_EDGE = 1.0001  # so that the farthest neighbour still counts
_KERNELS: dict[str, Callable[[Floats], Any]] = {
    "linear": lambda z: _EDGE - z,
    "epanechnikov": lambda z: 0.75 * (_EDGE - z * z),
    "tricube": lambda z: (_EDGE - z**3) ** 3,
    "inverse_distance": lambda z: 1 / (1 + z),
    "gaussian": lambda z: np.exp(-z * z),
    "constant": np.ones_like,
}
_QUERIES_PER_JOB = 32


class LWL(Measuring):
    _weka_name = "weka.classifiers.lazy.LWL"
    _weights_unlike_copies = "as in Weka, it also counts rows"
    _refuses_some_members = True

    n_neighbors: int | None = integer(
        "-K", "The number of neighbours, or None for all rows.", default=None, at_least=1, none=0
    )
    weighting: str = choice(
        "-U",
        "How a row's weight falls with its distance, as a share of the farthest neighbour's.",
        default="linear",
        words={name: str(number) for number, name in enumerate(_KERNELS)},
    )

    def _base(self) -> Learner:
        return as_learner(self._part("estimator"))

    def _check_options(self) -> None:
        super()._check_options()
        if not (base := self._base())._takes_weights:
            raise OptionError(
                f"LWL weights rows by their distance, but {base._name} takes no weights. Use a "
                "learner such as NaiveBayes, or wrap it in WeightedInstancesHandlerWrapper."
            )

    def _check_target(self, table: Table) -> None:
        self._base()._check_target(table)

    def _probability_caveat(self, n_classes: int) -> str:
        return self._base()._probability_caveat(n_classes)

    def _predict(self, table: Table) -> Floats:
        require_cells_within(self._largest_cell(), table)
        if not (table.n_columns and len(table)):
            return zero_r_for(self._rows)._predict(table)
        store, scaling = self._index(np.arange(len(self._rows), dtype=np.float64))
        queries, base = self._as_measured(table.by_row, scaling), self._base()
        in_order = _depends_on_order(base)

        def answers_from(start: int) -> list[Floats]:
            answers = []
            for i in range(start, min(start + _QUERIES_PER_JOB, len(table))):
                checkpoint()
                rows = self._neighbours(
                    distances_to_all(store, queries[i], self._measure), in_order
                )
                answers.append(base._fresh()._train(rows)._predict(table.take(np.array([i]))))
            return answers

        starts, cells = range(0, len(table), _QUERIES_PER_JOB), len(table) * store.blocks.size
        parts = run_each(answers_from, starts, label="Local models", cells=cells)
        return np.concatenate([answer for part in parts for answer in part])

    def _neighbours(self, distances: Floats, in_order: bool) -> Table:
        """The nearest rows, and any that are just as near, weighted by their distances."""
        rows, n_known = self._rows, int(np.count_nonzero(distances < np.inf))
        if not n_known:
            return rows
        k = min(self.n_neighbors or n_known, n_known)
        reach = distances[
            distances.argmax() if k == len(rows) else distances.argpartition(k - 1)[k - 1]
        ]
        # If all rows stay in their order, what the base works out about them serves every query.
        if k < len(rows) or in_order:
            near = np.flatnonzero(distances <= reach)
            near = near[np.argsort(distances[near], kind="stable")]
            rows, distances = rows.take(near), distances[near]
        shares = distances / reach if reach > 0 else np.ones(len(rows))
        weights = rows.weights * _KERNELS[self.weighting](shares)
        return rows.with_weights(weights * total(rows.weights) / (total(weights) or 1.0))

    def _describe(self) -> str:
        return (
            "Locally weighted learning\n===========================\n"
            f"Using classifier: {getattr(self._base(), '_weka_name', self._base()._name)}\n"
            f"Using {self.weighting.replace('_', '-')} weighting kernels\n"
            f"Using {self.n_neighbors or 'all'} neighbours"
        )


class LWLClassifier(LWL, Classifier):
    """For each row to be predicted, fit the base learner to the training rows weighted by nearness.

    A simple learner so follows a curved boundary, and naive Bayes needs its columns to be
    independent only close by.

    References
    ----------
    .. [1] E. Frank, M. Hall and B. Pfahringer, "Locally weighted naive Bayes", UAI, 249-256, 2003.

    Examples
    --------
    >>> X, y = [[x] for x in range(9)], list("aaabbbaaa")
    >>> "".join(LWLClassifier(n_neighbors=4).fit(X, y).predict(X))
    'aaabbbaaa'
    """

    estimator: Any = base_learner("classifier", DecisionStumpClassifier)


class LWLRegressor(LWL, Regressor):
    """Like LWLClassifier, for numbers.

    References
    ----------
    .. [1] C. Atkeson, A. Moore and S. Schaal, "Locally weighted learning", Artificial Intelligence
       Review 11, 11-73, 1997.

    Examples
    --------
    >>> from pukeko.functions import SimpleLinearRegression
    >>> X, y = [[x] for x in range(-9, 10)], [abs(x) + 0.0 for x in range(-9, 10)]
    >>> LWLRegressor(SimpleLinearRegression(), n_neighbors=4).fit(X, y).predict([[-5.5]]).round(3)
    array([5.5])
    """

    _example_flags = "-K 20"

    estimator: Any = base_learner("regressor", DecisionStumpRegressor)


def _depends_on_order(part: Any) -> bool:
    """Whether it draws or shuffles rows, and so must get them as Weka gives them: nearest first."""
    return "random_state" in part.get_params() or bool(part._weights_unlike_copies)
