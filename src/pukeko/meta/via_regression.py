"""ClassificationViaRegression: classes, from learners that predict numbers."""

import math
from typing import Any

import numpy as np

from pukeko.core.arrays import Bools, Floats
from pukeko.core.distributions import normalise
from pukeko.core.learner import Classifier
from pukeko.core.model.caveats import caveat
from pukeko.core.options import base_learner, switch
from pukeko.core.stored import Sizes, stored
from pukeko.core.table import Table
from pukeko.functions._solvers.pairs import ClassPairs
from pukeko.meta._ensemble.base import Ensemble, sections
from pukeko.meta._ensemble.indicators import from_memberships, numeric_problem
from pukeko.trees.m5p import M5P


class ClassificationViaRegression(Ensemble, Classifier):
    """Fit a regression to each class's 0 and 1, and predict the class with the largest output.

    Pairwise regression fits one for each pair of classes instead, to +1 and −1, and lets them
    vote. Unlike a single line for each class, that can find a class that lies between two others.

    Attributes
    ----------
    estimators_ : list
        A regression for each declared class, or for each pair of them.

    References
    ----------
    .. [1] E. Frank, Y. Wang, S. Inglis, G. Holmes and I. Witten, "Using model trees for
       classification", Machine Learning 32, 63-76, 1998.

    Examples
    --------
    >>> from pukeko.functions import SimpleLinearRegression
    >>> X, y = [[0], [1], [4], [5], [8], [9]], list("aabbcc")
    >>> "".join(ClassificationViaRegression(SimpleLinearRegression()).fit(X, y).predict(X))
    'aaaccc'
    >>> pairwise = ClassificationViaRegression(SimpleLinearRegression(), pairwise=True)
    >>> "".join(pairwise.fit(X, y).predict(X))
    'aabbcc'
    """

    _weka_name = "weka.classifiers.meta.ClassificationViaRegression"
    _weights_unlike_copies = "they are so in its default member"

    estimator: Any = base_learner("regressor", M5P)
    pairwise: bool = switch("-pairwise", "Fit a regression for each pair of classes, and vote.")

    _voting: Bools = stored("pairs", when="pairwise")

    def _fit(self, table: Table) -> None:
        base, k = self._base(), table.n_classes
        if not self.pairwise:
            self._members = self._train_each(
                [base._fresh() for _ in range(k)],
                table,
                lambda own: numeric_problem(table, table.y == own),
            )
            return
        pairs, occurs = ClassPairs.of(k), table.class_weights() > 0

        def problem(pair: int) -> Table:
            signs = 1.0 * (table.y == pairs.first[pair]) - (table.y == pairs.second[pair])
            return numeric_problem(table, signs).where(signs != 0)

        self._voting = occurs[pairs.first] | occurs[pairs.second]
        self._members = self._train_each([base._fresh() for _ in pairs.first], table, problem)

    def _predict(self, table: Table) -> Floats:
        predictions = [member._predict(table) for member in self._members]
        if not self.pairwise:
            return from_memberships(predictions)
        if not predictions:
            return np.ones((len(table), 1))
        pairs = ClassPairs.of(len(self._target.labels))
        return normalise(pairs.votes(np.column_stack(predictions) >= 0, self._voting))

    def _probability_caveat(self, n_classes: int) -> str:
        if not self.pairwise:
            return ""
        return caveat(self._name, "shares of a vote", "leave out -pairwise")

    def _describe(self) -> str:
        labels = self._target.texts
        titles = [f"Class {label}" for label in labels]
        if self.pairwise:
            pairs = ClassPairs.of(len(labels))
            titles = [f"{labels[a]} (+1) against {labels[b]} (-1)" for a, b in zip(*pairs[:2])]
        return sections("Classification via Regression", zip(titles, self._members))

    def _known_sizes(self) -> Sizes:
        return super()._known_sizes() | {"pairs": math.comb(len(self._target.labels), 2)}

    def _member_classes(self) -> int:
        return 0
