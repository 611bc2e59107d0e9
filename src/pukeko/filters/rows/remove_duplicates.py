"""Dropping repeated rows."""

from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.data.encoding import texts_of
from pukeko.core.table import Table
from pukeko.filters.rows._base import RowSampler


class RemoveDuplicates(RowSampler):
    """Keep only the first of the training rows that are equal in every column and the target.

    Examples
    --------
    >>> RemoveDuplicates().fit_resample([[1], [1], [1]], list("aab"))[1].tolist()
    ['a', 'b']
    """

    _weka_name = "weka.filters.unsupervised.instance.RemoveDuplicates"
    _chooses_rows = True

    def _training_rows(self, table: Table) -> Table:
        keys: list[Any]
        if table.is_sparse:
            cells = table.matrix.copy()
            cells.eliminate_zeros()
            cells.sort_indices()
            cells.data[np.isnan(cells.data)] = np.nan  # one pattern of bits for all
            places, values = (
                np.split(own, cells.indptr[1:-1]) for own in (cells.indices, cells.data)
            )
            keys = [[own.tobytes() for own in places], [own.tobytes() for own in values]]
        else:
            keys = list(table.columns)
        keys += [texts_of(table, j) for j in np.flatnonzero(table.schema.is_free_text).tolist()]
        return table.where(~pd.DataFrame(dict(enumerate([*keys, table.y]))).duplicated().to_numpy())
