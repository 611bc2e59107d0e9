"""RandomCommittee: the same learner on the same rows, with different seeds."""

from typing import Any

from pukeko.core.arrays import Floats
from pukeko.core.compat.sampling import data_dependent_random
from pukeko.core.errors import OptionError
from pukeko.core.learner import Classifier, Regressor
from pukeko.core.options import base_learner, integer, seed
from pukeko.core.table import Table
from pukeko.meta._ensemble.base import MOST_MEMBERS, Ensemble, numbered, rows_for
from pukeko.meta._ensemble.pooling import own_answer, pooled
from pukeko.trees.random_tree import RandomTreeClassifier, RandomTreeRegressor


class RandomCommittee(Ensemble):
    _weka_name = "weka.classifiers.meta.RandomCommittee"
    _weights_unlike_copies = "rows are drawn at random"
    _reseedable = _refuses_some_members = True
    _keeps_unlabelled = True

    n_estimators: int = integer("-I", "Members.", default=10, at_least=1, at_most=MOST_MEMBERS)
    random_state: int = seed()

    def _check_options(self) -> None:
        if not (base := self._base())._reseedable:
            raise OptionError(
                f"RandomCommittee gives each member a seed, but {base._name} takes none, so all "
                "would be alike. Use one such as RandomTree, or use Bagging."
            )

    def _fit(self, table: Table) -> None:
        base, random = self._base(), data_dependent_random(table, self.random_state)
        table = rows_for(base, table, random)
        self._members = self._train_each(
            [base._copy(random) for _ in range(self.n_estimators)], table
        )

    def _predict(self, table: Table) -> Floats:
        return pooled(self._members, table, own_answer)

    def _describe(self) -> str:
        return numbered("RandomCommittee", self._members)


class RandomCommitteeClassifier(RandomCommittee, Classifier):
    """Average the answers of members that differ only in their seeds.

    Attributes
    ----------
    estimators_ : list

    Examples
    --------
    >>> import pukeko
    >>> wine = pukeko.sample("wine")
    >>> committee = RandomCommitteeClassifier().fit(wine.X, wine.y)
    >>> len({tree.describe() for tree in committee.estimators_})
    10
    """

    estimator: Any = base_learner("classifier", RandomTreeClassifier)


class RandomCommitteeRegressor(RandomCommittee, Regressor):
    """Like RandomCommitteeClassifier, with the mean of the members' numbers.

    Examples
    --------
    >>> RandomCommitteeRegressor().fit([[1], [2], [3]], [5.0, 1.0, 9.0]).predict([[2]]).tolist()
    [1.0]
    """

    estimator: Any = base_learner("regressor", RandomTreeRegressor)
