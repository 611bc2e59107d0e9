"""MultiClassClassifierUpdateable: many classes from a stream, by learners that tell two apart."""

from typing import Any

from pukeko.core.errors import OptionError
from pukeko.core.incremental import Incremental
from pukeko.core.options import base_learner
from pukeko.core.table import Table
from pukeko.functions.sgd import SGDClassifier
from pukeko.meta.multi_class import MultiClassClassifier


class MultiClassClassifierUpdateable(MultiClassClassifier, Incremental):
    """MultiClassClassifier whose members can go on learning, so that it has `partial_fit`.

    Attributes
    ----------
    estimators_, code_
        As for MultiClassClassifier.

    Examples
    --------
    >>> model, X, y = MultiClassClassifierUpdateable(), [[1, 0], [0, 1], [0, 0]], list("abc")
    >>> for _ in range(300):
    ...     model = model.partial_fit(X, y)
    >>> model.predict(X).tolist()
    ['a', 'b', 'c']
    """

    _weka_name = "weka.classifiers.meta.MultiClassClassifierUpdateable"
    _example_flags = "-W SGD -- -F 1 -E 100 -L 0.1"
    _updateable_in_weka = _refuses_some_members = True

    estimator: Any = base_learner("classifier", SGDClassifier, wekas_default=False)

    def _check_options(self) -> None:
        super()._check_options()
        if not isinstance(base := self._base(), Incremental):
            raise OptionError(
                f"{base._name} cannot go on learning. Use a member that can, such as SGD, or use "
                "MultiClassClassifier."
            )

    def _begin(self, table: Table) -> None:
        self._members = [self._base()._fresh() for _ in range(self._design(table))]
        self._pair_weights[:] = 0  # the rows count as they are learned
        problem = self._problems(table)
        for position, member in enumerate(self._members):
            assert isinstance(member, Incremental)
            member._begin(rows := problem(position))
            member._remember(rows)

    def _update(self, table: Table) -> None:
        problem = self._problems(table)
        for position, member in enumerate(self._members):
            rows = problem(position)
            if isinstance(member, Incremental):  # and not ZeroR, for a pair that had no rows
                member._update(rows)
                if self._pair_weights.size:
                    self._pair_weights[position] += rows.weights.sum()
