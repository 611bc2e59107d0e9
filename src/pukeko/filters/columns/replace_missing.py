"""Filling in missing values."""

from collections.abc import Iterable, Sequence

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.schema import Column
from pukeko.core.data.statistics import label_weights, summarise
from pukeko.core.filter import TARGET_AS_COLUMN, Filter
from pukeko.core.stored import stored
from pukeko.core.table import Table


class ReplaceMissingValues(Filter):
    """Replace each missing value by its column's weighted mean or commonest label.

    Attributes
    ----------
    fill_ : ndarray of shape (n_columns,)
        The mean, or the position of the label. It is 0 for a column that was never known.

    Examples
    --------
    >>> ReplaceMissingValues().fit_transform([[1.0], [None], [4.0]]).ravel().tolist()
    [1.0, 2.5, 4.0]
    """

    _weka_name = "weka.filters.unsupervised.attribute.ReplaceMissingValues"
    _refused_flags = TARGET_AS_COLUMN

    fill_: Floats = stored("columns")

    def _fit(self, table: Table) -> None:
        self.fill_ = typical_values(table)

    def _transform(self, table: Table) -> Table:
        if not table.has_missing.any():
            return table
        if not table.is_sparse:
            return table.with_predictors(np.where(np.isnan(table.matrix), self.fill_, table.matrix))
        filled = table.matrix.copy()
        holes = np.isnan(filled.data)
        filled.data[holes] = self.fill_[filled.indices[holes]]
        return table.with_predictors(filled)

    def _labels_needed(self) -> Sequence[Column]:
        return ()  # whatever reads the filled columns says so

    def _fills(self) -> Iterable[tuple[Column, int]]:
        pairs = zip(self._schema.columns, self.fill_.tolist())
        return ((column, int(code)) for column, code in pairs if column.is_nominal)

    def _is_sound(self) -> bool:
        return self._schema.allows_as_fill(self.fill_)


def typical_values(table: Table) -> Floats:
    """Each column's weighted mean, or the position of its commonest label."""
    values = summarise(table, deviations=False).mean
    for j in np.flatnonzero(table.schema.n_labels).tolist():
        values[j] = label_weights(table, j).argmax()
    return values
