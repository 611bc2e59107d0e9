"""RandomSubSpace: each member sees all the rows, and some of the columns."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.sampling import data_dependent_random
from pukeko.core.data.schema import Column, Schema
from pukeko.core.distributions import normalise
from pukeko.core.learner import Classifier, Learner, Regressor
from pukeko.core.options import base_learner, integer, real, seed
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.meta._ensemble.base import MOST_MEMBERS, Ensemble, rows_for, sections
from pukeko.meta._ensemble.pooling import pooled
from pukeko.simple.zero_r import zero_r_for
from pukeko.trees.rep_tree import REPTreeClassifier, REPTreeRegressor


class RandomSubSpace(Ensemble):
    _weka_name = "weka.classifiers.meta.RandomSubSpace"
    _weights_unlike_copies = "a row's text seeds the draws"
    _reseedable = _keeps_unlabelled = True

    size: float = real(
        "-P", "Columns for each member: a share if below 1, else a count.", default=0.5, above=0
    )
    n_estimators: int = integer("-I", "Members.", default=10, at_least=1, at_most=MOST_MEMBERS)
    random_state: int = seed()

    _members: list[Learner] = stored("members")
    estimators_features_: Ints = stored("members, any")

    def _check_target(self, table: Table) -> None:
        self._base()._check_target(table)

    def _fit(self, table: Table) -> None:
        if not table.n_columns:
            self._members = [zero_r_for(table)]
            self.estimators_features_ = np.empty((1, 0), np.int64)
            return
        wanted = self.size * table.n_columns if self.size < 1 else self.size
        size = min(max(math.floor(wanted + 0.5), 1), table.n_columns)
        base, random = self._base(), data_dependent_random(table, self.random_state)
        order, subsets, members, views = np.arange(table.n_columns), [], [], []
        for _ in range(self.n_estimators):
            own_random = data_dependent_random(table, random.next_int())
            order = random.shuffled(order)
            subsets.append(order[:size])
            views.append(rows_for(base, table, own_random))
            members.append(base._copy(own_random))
        self.estimators_features_ = np.array(subsets)
        self._members = self._train_each(members, table, lambda k: _subspace(views[k], subsets[k]))

    def _predict(self, table: Table) -> Floats:
        subset_of = dict(zip(map(id, self._members), self.estimators_features_))

        def answer(member: Learner, rows: Table) -> Floats:
            return member._predict(rows.select(subset_of[id(member)]))

        return pooled(self._members, table, answer)

    def _impurity_falls(self) -> Floats:
        falls = np.zeros(len(self._schema))
        for member, subset in zip(self._members, self.estimators_features_):
            falls[subset] += normalise(member._impurity_falls())
        return falls

    def _describe(self) -> str:
        names = np.array(self._schema.names, dtype=object)
        headings = (
            f"Member {number}, on {', '.join(names[subset])}"
            for number, subset in enumerate(self.estimators_features_, start=1)
        )
        return sections("All the base classifiers: ", zip(headings, self._members))

    def _labels_needed(self) -> Sequence[Column]:
        return [self._schema[j] for j in np.unique(self.estimators_features_)]

    def _columns_of_each(self) -> Sequence[Schema]:
        if not np.isin(self.estimators_features_, np.arange(len(self._schema))).all():
            raise ValueError("a member reads a column that there is not")
        return [Schema(tuple(self._schema[j] for j in own)) for own in self.estimators_features_]


class RandomSubSpaceClassifier(RandomSubSpace, Classifier):
    """Average members that each learn from a random subset of the columns.

    Where many columns say much the same, the members are each good, and err on different rows.

    Attributes
    ----------
    estimators_ : list
    estimators_features_ : ndarray of shape (n_members, size)
        The positions of each member's columns.

    References
    ----------
    .. [1] T. K. Ho, "The random subspace method for constructing decision forests", IEEE
       Transactions on Pattern Analysis and Machine Intelligence 20, 832-844, 1998.

    Examples
    --------
    >>> import pukeko
    >>> wine = pukeko.sample("wine")
    >>> RandomSubSpaceClassifier(size=3).fit(wine.X, wine.y).estimators_features_.shape
    (10, 3)
    """

    estimator: Any = base_learner("classifier", REPTreeClassifier)


class RandomSubSpaceRegressor(RandomSubSpace, Regressor):
    """Like RandomSubSpaceClassifier, with the mean of the members' numbers.

    Examples
    --------
    >>> from pukeko.functions import LinearRegression
    >>> X, y = [[x, -x] for x in range(9)], [2.0 * x for x in range(9)]
    >>> RandomSubSpaceRegressor(LinearRegression()).fit(X, y).predict([[20, -20]]).round(3)
    array([40.])
    """

    _is_weak = True  # where one column alone matters

    estimator: Any = base_learner("regressor", REPTreeRegressor)


def _subspace(table: Table, subset: Ints) -> Table:
    """As in Weka, the target then stands last, which the seeds of some members depend on."""
    return table.select(subset).with_target_at(len(subset))
