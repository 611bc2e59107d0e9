"""OrdinalClassClassifier: classes that have an order."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.text import label_text
from pukeko.core.data.schema import Column
from pukeko.core.errors import OptionError, listing
from pukeko.core.learner import Classifier
from pukeko.core.model.scheme import join_words
from pukeko.core.options import Listed, base_learner, declare, switch
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.meta._ensemble.base import Ensemble, sections
from pukeko.meta._ensemble.indicators import or_else, two_class_problem
from pukeko.simple.zero_r import prior
from pukeko.trees.j48 import J48


class OrdinalClassClassifier(Ensemble, Classifier):
    """For ordered classes, learn for each whether a row reaches it, and take the differences.

    The order is that of `order`, or else of the declaration: an ARFF header, or an ordered
    categorical. Numbers are in ascending order. Three or more classes without one are refused.

    Attributes
    ----------
    estimators_ : list
        A member for each class but the lowest.

    References
    ----------
    .. [1] E. Frank and M. Hall, "A simple approach to ordinal classification", ECML, 145-156, 2001.

    Examples
    --------
    >>> X, y = [[5], [6], [1], [2], [8], [9]], ["mild", "mild", "cool", "cool", "hot", "hot"]
    >>> OrdinalClassClassifier(order=["cool", "mild", "hot"]).fit(X, y).predict([[5]]).tolist()
    ['mild']
    """

    _weka_name = "weka.classifiers.meta.OrdinalClassClassifier"
    _takes_weights = False
    _passes_weights_on = _needs_class_order = True

    estimator: Any = base_learner("classifier", J48)
    smoothing: bool = switch("-S", "Make the members' answers consistent.", default=True)
    order: Any = declare(
        Listed(default=None, flag="-order", help="The labels from the lowest up, one to a flag.")
    )

    _ranks: Ints = stored("classes")
    _prior_shares: Floats = stored("classes")

    def _check_target(self, table: Table) -> None:
        self._ranks_of(table.target)

    def _fit(self, table: Table) -> None:
        self._ranks, self._prior_shares = self._ranks_of(table.target), prior(table)
        base, k = self._base(), table.n_classes
        if k <= 2:
            self._members = self._train_each([base._fresh()], table)
        else:
            self._members = self._train_each(
                [base._fresh() for _ in range(k - 1)],
                table,
                lambda below: two_class_problem(table, self._ranks > below),
            )

    def _ranks_of(self, target: Column) -> Ints:
        if self.order is None:
            if not target.has_order and len(target.labels) > 2:
                labels = sorted(target.texts)
                flags = join_words(word for label in labels for word in ("-order", label))
                raise OptionError(
                    f"The classes of {target.name!r} declare no order, and {self._name} needs "
                    "one. Give it, with these labels rearranged from the lowest to the highest."
                    f"\nIn Python: order={labels}\nIn a scheme: {flags}"
                )
            return np.arange(len(target.labels))
        order = [label_text(label) for label in self.order]
        if any(order.count(label) != 1 for label in target.texts):
            raise OptionError(
                f"The order {listing(order)} must name each of the classes once: "
                f"{listing(target.texts)}."
            )
        return np.argsort(np.argsort([order.index(label) for label in target.texts]))

    def _predict(self, table: Table) -> Floats:
        if len(self._ranks) <= 2:
            return self._members[0]._predict(table)
        reaches = np.column_stack([member._predict(table)[:, 1] for member in self._members])
        if self.smoothing:
            above = np.maximum.accumulate(reaches[:, ::-1], axis=1)[:, ::-1]
            reaches = (above + np.minimum.accumulate(reaches, axis=1)) / 2
        shares = np.maximum(-np.diff(reaches, prepend=1.0, append=0.0), 0)
        return or_else(shares[:, self._ranks], self._prior_shares)

    def _describe(self) -> str:
        labels = np.array(self._target.texts)[self._ranks.argsort()]
        titles = [f"At least {label}" for label in labels[1:]] or ["Classifier"]
        return sections(f"{self._name}: {' < '.join(labels)}", zip(titles, self._members))

    def _member_classes(self) -> int:
        return min(len(self._ranks), 2)
