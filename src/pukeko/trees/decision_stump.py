"""DecisionStump: a tree with one test."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.impurity import SUM, WEIGHT
from pukeko.core.compat.text import java_number
from pukeko.core.data.statistics import column_values, total
from pukeko.core.distributions import add_classes, normalise
from pukeko.core.learner import Classifier, Regressor
from pukeko.core.model.importance import WithImportances
from pukeko.core.model.outline import Line, Outlined, one_level
from pukeko.core.runtime.jit import kernel
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.simple.zero_r import prior, repeated
from pukeko.trees._growing.importance import branch_falls
from pukeko.trees._stump.search import LEFT, MISSING, RIGHT, best_test


class DecisionStump(Outlined, WithImportances):
    _weka_name = "weka.classifiers.trees.DecisionStump"
    _is_weak = True

    _column: int | None = stored()
    """None if no column offers a test."""
    _point: float = stored()
    _branch_weights: Floats = stored("branches")
    _leaves: Floats = stored("3, answer")

    def _fit(self, table: Table) -> None:
        test = best_test(table)
        if test is None:
            self._column, self._point = None, 0.0
            self._branch_weights = table.weights.sum(keepdims=True)
            self._leaves = self._unsplit(table)
        else:
            self._column, self._point = test.column, test.point
            self._branch_weights = self._weights_in(test.tally)
            self._leaves = self._leaves_of(test.tally, table)

    def _is_sound(self) -> bool:
        n_branches = 1 if self._column is None else 3
        return super()._is_sound() and len(self._branch_weights) == n_branches and self._test_fits()

    def _test_fits(self) -> bool:
        if self._column is None:
            return True
        if self._column not in range(len(self._schema)):
            return False
        column = self._schema[self._column]
        return not column.is_nominal or self._point in range(len(column.labels))

    def _leaves_of(self, tally: Floats, table: Table) -> Floats:
        raise NotImplementedError

    def _weights_in(self, tally: Floats) -> Floats:
        return tally.sum(axis=1) if isinstance(self, Classifier) else tally[:, WEIGHT]

    def _answers(self) -> list[tuple[Any, str]]:
        """What each branch predicts, as a value and as text."""
        raise NotImplementedError

    def _unsplit(self, table: Table) -> Floats:
        return repeated(prior(table), 3)

    def _impurity_falls(self) -> Floats:
        falls, weights = np.zeros(len(self._schema)), np.maximum(self._branch_weights, 0)
        if self._column is not None:
            whole = normalise(weights) @ self._leaves
            falls[self._column] = branch_falls(weights, self._leaves, whole).sum()
        return falls

    def _by_branch(self, table: Table, answers: np.ndarray) -> np.ndarray:
        """For each row, the one of three answers that its branch has."""
        if (j := self._column) is None:
            return np.full(len(table), answers[LEFT])
        routed = np.empty(len(table), answers.dtype)
        _route(column_values(table, j), self._point, self._schema[j].is_nominal, answers, routed)
        return routed

    def _outline(self) -> list[Line]:
        column = None if self._column is None else self._schema[self._column]
        value: Any = self._point
        signs, text = ("<=", ">"), java_number(value)
        if column is not None and column.is_nominal:
            signs, text, value = ("=", "!="), column.texts[int(value)], column.labels[int(value)]
        tests = [*((sign, value, f"{sign} {text}") for sign in signs), ("is", None, "is missing")]
        parts = zip(self._answers(), self._branch_weights.tolist(), tests)
        return one_level(
            column, [Line(said, w, answer, *test) for (said, answer), w, test in parts]
        )

    def _describe(self) -> str:
        return f"Decision Stump\n\nClassifications\n\n{self._indented()}"


class DecisionStumpClassifier(DecisionStump, Classifier):
    """The one test that leaves least entropy, or squared error: the usual member for boosting.

    The test is a threshold, or one label against the rest. Missing values get a third branch.

    References
    ----------
    .. [1] W. Iba and P. Langley, "Induction of one-level decision trees", ICML, 233-240, 1992.

    Examples
    --------
    >>> stump = DecisionStumpClassifier().fit([[1], [2], [4]], ["low", "low", "high"])
    >>> stump.predict([[2.9], [3.1], [None]]).tolist()
    ['low', 'high', 'low']
    """

    def _leaves_of(self, tally: Floats, table: Table) -> Floats:
        _to_shares(tally, table.y, table.weights)
        return tally

    def _unsplit(self, table: Table) -> Floats:
        if not (table.n_columns and table.weights.any()):
            return super()._unsplit(table)
        return self._leaves_of(np.zeros((3, table.n_classes)), table)

    def _predict(self, table: Table) -> Floats:
        return self._leaves.take(self._by_branch(table, np.arange(3)), axis=0)

    def _classify(self, table: Table) -> Ints:
        return self._by_branch(table, self._leaves.argmax(axis=1))

    def _answers(self) -> list[tuple[Any, str]]:
        return [
            (self._target.labels[k], self._target.texts[k]) for k in self._leaves.argmax(axis=1)
        ]

    def _describe(self) -> str:
        tests = [f"{line.column} {line.condition}" for line in self._outline()[1:]] or ["(any row)"]
        distributions = (
            "\n".join([test, "\t".join(self._target.texts), "\t".join(map(java_number, leaf))])
            for test, leaf in zip(tests, self._leaves.tolist())
        )
        return f"{super()._describe()}\n\nClass distributions\n\n" + "\n".join(distributions)


class DecisionStumpRegressor(DecisionStump, Regressor):
    """The one test that leaves least squared error, with the mean of each of its branches.

    References
    ----------
    .. [1] W. Iba and P. Langley, "Induction of one-level decision trees", ICML, 233-240, 1992.

    Examples
    --------
    >>> DecisionStumpRegressor().fit([[1], [2], [4]], [1.0, 2.0, 9.0]).predict([[0], [5]]).tolist()
    [1.5, 9.0]
    """

    def _leaves_of(self, tally: Floats, table: Table) -> Floats:
        means = np.empty(3)
        _to_means(tally, table.y, table.weights, means)
        return means

    def _predict(self, table: Table) -> Floats:
        return self._by_branch(table, self._leaves)

    def _answers(self) -> list[tuple[Any, str]]:
        return [(mean, java_number(mean)) for mean in self._leaves.tolist()]


@kernel
def _route(
    values: Floats, point: float, is_nominal: bool, answers: np.ndarray, routed: np.ndarray
) -> None:
    left, right, missing = answers[LEFT], answers[RIGHT], answers[MISSING]
    for i in range(len(values)):
        goes_left = values[i] == point if is_nominal else values[i] <= point
        side = left if goes_left else right
        routed[i] = missing if np.isnan(values[i]) else side


@kernel
def _to_shares(tally: Floats, y: Floats, weights: Floats) -> None:
    """Normalise each line. An empty missing line stands for all rows, and other ones copy it."""
    if not total(tally[MISSING]) > 0:
        add_classes(tally[MISSING], y, weights)
    for turn in range(3):
        line = (MISSING + turn) % 3
        weight = total(tally[line])
        for k in range(tally.shape[1]):
            tally[line, k] = max(tally[line, k] / weight, 0.0) if weight > 0 else tally[MISSING, k]


@kernel
def _to_means(tally: Floats, y: Floats, weights: Floats, means: Floats) -> None:
    moment, weight = 0.0, 0.0
    for i in range(len(y)):
        moment += y[i] * weights[i]
        weight += weights[i]
    for line in range(3):
        has_rows = tally[line, WEIGHT] > 0
        means[line] = tally[line, SUM] / tally[line, WEIGHT] if has_rows else moment / weight
