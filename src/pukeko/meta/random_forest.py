"""RandomForest: bagged random trees."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.sorting import index_sort
from pukeko.core.compat.text import aligned
from pukeko.core.learner import Classifier, Regressor
from pukeko.core.model.figures import places
from pukeko.core.options import integer, switch
from pukeko.meta._ensemble.base import MOST_MEMBERS
from pukeko.meta.bagging import Bagger
from pukeko.trees._growing.tree import Tree
from pukeko.trees.random_tree import (
    RandomTree,
    RandomTreeClassifier,
    RandomTreeOptions,
    RandomTreeRegressor,
)

_IMPORTANCE = (
    "Attribute importance based on average impurity decrease "
    "(and number of nodes using that attribute)"
)


class RandomForest(RandomTreeOptions, Bagger):
    _weka_name = "weka.classifiers.trees.RandomForest"
    _example_flags = "-I 10"

    n_estimators: int = integer("-I", "Trees.", default=100, at_least=1, at_most=MOST_MEMBERS)
    describe_importance: bool = switch("-attribute-importance", "Describe each column's mean gain.")

    @property
    def mean_gains_(self) -> Floats:
        self._require_fitted()
        return self._tests_by_column()[0]

    def _tests_by_column(self) -> tuple[Floats, Floats]:
        """The mean gain of the nodes that test it, and their number."""
        gains, counts = np.zeros((2, len(self._schema)))
        for tree in self._trees():
            inner = tree.n_children > 0
            np.add.at(gains, tree.column[inner], tree.gain[inner])
            np.add.at(counts, tree.column[inner], 1)
        return self._schema.as_given(gains / np.maximum(counts, 1)), self._schema.as_given(counts)

    def _trees(self) -> list[Tree]:
        return [member._tree for member in self._members if isinstance(member, RandomTree)]

    def _base(self, name: str = "estimator") -> Any:
        kind = RandomTreeClassifier if isinstance(self, Classifier) else RandomTreeRegressor
        return kind(**{option: getattr(self, option) for option in RandomTreeOptions._options})

    def _copies_as_weights(self) -> bool:
        return True

    def _describe(self) -> str:
        text = f"RandomForest\n\n{super()._describe()}"
        if not self.describe_importance:
            return text
        (gains, counts), names = self._tests_by_column(), self._schema.given_names
        lines = (
            f"{aligned(gains[j], 10, places(2))} ({counts[j]:6.0f})  {names[j]}"
            for j in index_sort(gains)[::-1]
        )
        return "\n".join([text, "", _IMPORTANCE, "", *lines])


class RandomForestClassifier(RandomForest, Classifier):
    """Bagging of unpruned trees that each choose among a few random columns at every node.

    The random choice makes the trees less alike, so that averaging them gains more.

    Attributes
    ----------
    estimators_, oob_prediction_, oob_error_
        As for BaggingClassifier.
    feature_importances_ : ndarray of shape (n_columns,)
        Each column's share of the fall in entropy or squared error, weighted by the rows that its
        tests part and averaged over the trees, as in scikit-learn.
    mean_gains_ : ndarray of shape (n_columns,)
        Weka's importance: the mean gain of the nodes that test each column, whatever their size.

    References
    ----------
    .. [1] L. Breiman, "Random forests", Machine Learning 45, 5-32, 2001.

    Examples
    --------
    >>> import pukeko
    >>> wine = pukeko.sample("wine")
    >>> RandomForestClassifier(oob_score=True).fit(wine.X, wine.y).oob_error_ < 0.05
    True
    """


class RandomForestRegressor(RandomForest, Regressor):
    """Like RandomForestClassifier, with the mean of the trees' numbers.

    Examples
    --------
    >>> X, y = [[x] for x in range(40)], [0.0] * 20 + [8.0] * 20
    >>> RandomForestRegressor().fit(X, y).predict([[3], [35]]).tolist()
    [0.0, 8.0]
    """
