"""Dropping columns that nothing can be learned from."""

import numpy as np

from pukeko.core.arrays import Ints
from pukeko.core.data.statistics import label_weights, summarise
from pukeko.core.filter import Filter
from pukeko.core.stored import stored
from pukeko.core.table import Table

_MOST_DISTINCT_SHARE = 0.99


class RemoveUseless(Filter):
    """Drop constant columns, and nominal ones in which almost every row has a label of its own."""

    _reads_labels = False

    kept_: Ints = stored("any")

    def _fit(self, table: Table) -> None:
        counted = table.with_weights(np.ones(len(table)))
        summary = summarise(counted)
        useful = summary.low < summary.high
        most = _MOST_DISTINCT_SHARE * len(table)
        for j in np.flatnonzero(useful & (table.schema.n_labels > most)).tolist():
            useful[j] = np.count_nonzero(label_weights(counted, j)) <= most
        self.kept_ = np.flatnonzero(useful)

    def _transform(self, table: Table) -> Table:
        return table.select(self.kept_)
