"""Numbering the rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.schema import Column
from pukeko.core.options import text
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters._places import one_column
from pukeko.filters.columns._adding import ColumnAdder


class AddID(ColumnAdder):
    """Insert a column that counts the rows from 1, to trace them through later filters.

    Inside a learner, and in Weka's second batch, further rows go on from the training rows.

    Examples
    --------
    >>> AddID().fit_transform([[0.5], [0.7]]).tolist()
    [[1.0, 0.5], [2.0, 0.7]]
    """

    _weka_name = "weka.filters.unsupervised.attribute.AddID"
    _depends_on_row_order = True
    _weights_unlike_copies = "it counts rows"

    name: str = text("-N", "Its name.", default="ID")
    place: str = one_column("Where it ends up, counted from 1.", default="first")

    _n_before: int = stored()

    def fit_transform(self, X: Any, y: Any = None, sample_weight: Any = None) -> Any:
        """Fit, and number these same rows from 1."""
        self.fit(X, y, sample_weight)
        n_rows, self._n_before = self._n_before, 0
        try:
            return self.transform(X)
        finally:
            self._n_before = n_rows

    def _fit_and_filter(self, table: Table) -> Table:
        self._add_columns(table, [Column(self.name)], self.place)
        self._n_before = 0
        numbered, self._n_before = self._transform(table), len(table)
        return numbered

    def _added_values(self, table: Table) -> Sequence[Floats]:
        return [self._n_before + np.arange(1.0, len(table) + 1)]
