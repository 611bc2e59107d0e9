"""What a stump needs to know about the predictors, worked out once for all rounds of boosting."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Indices, Ints
from pukeko.core.sorting import sort_together
from pukeko.core.table import Table, shared
from pukeko.trees.ranks import rank


class StumpIndex(NamedTuple):
    """Each column's rows in sorted order, and in *bins*.

    A column has one bin for each label or distinct value, and a last one for missing values.
    """

    orders: Indices
    """Line j + 1 is the order of the rows after Weka has sorted line j by column j."""
    bin_starts: Ints
    """Column j has bin_starts[j + 1] − bin_starts[j] bins."""
    fullest_bins: Ints
    """Each column's fullest bin. What is in it follows by subtraction, so it is not listed."""
    cell_starts: Ints
    """Column j's other cells are from cell_starts[j] to cell_starts[j + 1] of the next two."""
    cell_rows: np.ndarray
    cell_bins: np.ndarray


@shared
def stump_index(table: Table) -> StumpIndex:
    n_columns, n_rows = table.columns.shape
    index = StumpIndex(
        orders=np.empty((n_columns + 1, n_rows), np.int32),
        bin_starts=np.zeros(n_columns + 1, np.int64),
        fullest_bins=np.zeros(n_columns, np.int64),
        cell_starts=np.zeros(n_columns + 1, np.int64),
        # Unsigned, so that Numba need not allow for negative indices.
        cell_rows=np.empty(n_columns * n_rows, np.uint32),
        cell_bins=np.empty(n_columns * n_rows, np.uint32),
    )
    order = np.arange(n_rows)
    index.orders[0] = order
    for j, values in enumerate(table.columns):
        if table.schema.is_nominal[j]:
            n_known = table.schema.n_labels[j]
            bins = np.where(np.isnan(values), n_known, values).astype(np.int32)
        else:
            sort_together(values[order], order)
            bins = np.empty(n_rows, np.int32)
            n_known = rank(values, order, bins, np.empty(n_rows))
        index.orders[j + 1] = order
        index.bin_starts[j + 1] = index.bin_starts[j] + n_known + 1
        index.fullest_bins[j] = np.bincount(bins, minlength=1).argmax()
        rows = np.flatnonzero(bins != index.fullest_bins[j])
        index.cell_starts[j + 1] = index.cell_starts[j] + len(rows)
        cells = slice(index.cell_starts[j], index.cell_starts[j + 1])
        index.cell_rows[cells], index.cell_bins[cells] = rows, bins[rows]
    return index
