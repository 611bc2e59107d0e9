"""Learning from one batch of rows after another."""

from typing import Any, Self

import numpy as np
import pandas as pd

from pukeko.core.data.alignment import require_aligned
from pukeko.core.data.encoding import encode_weights
from pukeko.core.data.extents import extents_of
from pukeko.core.data.target import encode_labels, encode_target_like
from pukeko.core.learner import Classifier, Learner, training_rows
from pukeko.core.table import Table


class Incremental(Learner):
    """A subclass writes `_begin` and `_update`."""

    def partial_fit(self, X: Any, y: Any, classes: Any = None, sample_weight: Any = None) -> Self:
        """Go on learning from further rows, in their order.

        The first call settles the columns and their labels. It needs `classes`, the list of all
        classes, unless `y` is categorical or has them all.
        """
        if self.__sklearn_is_fitted__():
            require_aligned(X=X, y=y, sample_weight=sample_weight)
            table = self._encode(X)
            y = encode_target_like(y, len(table), self._target, self._name)
            table = table.with_target(y, self._target)
            table = table.with_weights(encode_weights(sample_weight, len(table)))
            self._widen_extents(table)
        else:
            table = self._first_batch(X, y, classes, sample_weight)
            self._extents = extents_of(table)
        rows = table.where((table.weights > 0) & (table.y == table.y))
        if isinstance(self, Classifier):
            self._seen[rows.classes] = True
        with self._threads():
            self._update(rows)
        return self

    def _widen_extents(self, table: Table) -> None:
        if hasattr(self, "_extents"):
            self._extents = self._extents.joined(extents_of(table))

    def _first_batch(self, X: Any, y: Any, classes: Any, sample_weight: Any) -> Table:
        table = self._encode_examples(X, y, sample_weight)
        if classes is not None and self._task == "classification":
            target = encode_labels(pd.Series(pd.unique(pd.Series(classes)), name=table.target.name))
            table = table.with_target(encode_target_like(y, len(table), target, self._name), target)
        self._check_target(table)
        self._begin(training_rows(table).labelled())
        self._remember(table)
        if classes is not None and isinstance(self, Classifier):
            self._seen[:] = True
        return table

    def _begin_as_weka(self, table: Table) -> None:
        """Weka's command line starts from the header alone, and then feeds these rows."""
        self._begin(table.take(np.arange(0)))

    def _begin(self, table: Table) -> None:
        """Fit any preprocessing to the first rows, and start from a model that knows nothing."""
        raise NotImplementedError

    def _update(self, table: Table) -> None:
        raise NotImplementedError
