"""Dropping columns that nothing can be learned from."""

import numpy as np

from pukeko.core.arrays import Ints
from pukeko.core.data.statistics import label_weights, summarise
from pukeko.core.filter import Filter
from pukeko.core.options import real
from pukeko.core.stored import stored
from pukeko.core.table import Table


class RemoveUseless(Filter):
    """Drop constant columns, and nominal ones in which almost every row has a label of its own.

    Attributes
    ----------
    kept_ : ndarray
        The positions of the other columns.

    Examples
    --------
    >>> RemoveUseless().fit_transform([[1, 7], [2, 7]]).tolist()
    [[1.0], [2.0]]
    """

    _weka_name = "weka.filters.unsupervised.attribute.RemoveUseless"
    _reads_labels = False

    most_distinct: float = real(
        "-M", "Most different labels for every 100 known cells.", default=99.0, at_least=0
    )

    kept_: Ints = stored("any")

    def _fit(self, table: Table) -> None:
        counted = table.with_weights(np.ones(len(table)))
        summary = summarise(counted, deviations=False)
        useful, most = summary.low < summary.high, int(self.most_distinct) * summary.weight
        for j in np.flatnonzero(useful & (100 * table.schema.n_labels > most)).tolist():
            useful[j] = 100 * np.count_nonzero(label_weights(counted, j)) <= most[j]
        self.kept_ = np.flatnonzero(useful)

    def _transform(self, table: Table) -> Table:
        return table.select(self.kept_)
