"""What a stump needs to know about the predictors, worked out once for all rounds of boosting."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Indices, Ints
from pukeko.core.compat.sorting import sort_together
from pukeko.core.runtime.jit import kernel
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table, shared
from pukeko.trees._growing.growth import SPELL
from pukeko.trees._growing.ranks import rank


class StumpIndex(NamedTuple):
    """Each column's rows in sorted order, and in *bins*.

    A column has one bin for each label or distinct value, and a last one for missing values.
    """

    orders: Indices
    """Line j + 1 is the order of the rows after Weka has sorted line j by column j."""
    bin_starts: Ints
    """Column j has bin_starts[j + 1] − bin_starts[j] bins."""
    bin_ends: Indices
    """For each bin, how many rows it and the column's earlier bins have."""
    fullest_bins: Ints
    """Each column's fullest bin. What is in it follows by subtraction, so it is not listed."""
    cell_starts: Ints
    """Column j's other cells are from cell_starts[j] to cell_starts[j + 1] of the next two."""
    cell_rows: np.ndarray
    cell_bins: np.ndarray


@shared
def stump_index(table: Table) -> StumpIndex:
    columns, schema = table.columns, table.schema
    n_columns, n_rows = columns.shape
    most_bins = np.where(schema.is_nominal, schema.n_labels, n_rows).sum() + n_columns
    index = StumpIndex(
        # Unsigned, so that Numba need not allow for negative indices.
        orders=np.empty((n_columns + 1, n_rows), np.uint32),
        bin_starts=np.zeros(n_columns + 1, np.int64),
        bin_ends=np.zeros(most_bins, np.int32),
        fullest_bins=np.zeros(n_columns, np.int64),
        cell_starts=np.zeros(n_columns + 1, np.int64),
        cell_rows=np.empty(columns.size + 1, np.uint32),
        cell_bins=np.empty(columns.size + 1, np.uint32),
    )
    index.orders[0] = order = np.arange(n_rows)
    step = 1 + SPELL // max(n_rows, 1)
    for first in range(0, n_columns, step):
        checkpoint()
        last = min(first + step, n_columns)
        _add_columns(index, columns, schema.is_nominal, schema.n_labels, order, first, last)
    return index._replace(bin_ends=index.bin_ends[: index.bin_starts[-1]])


@kernel
def _add_columns(
    index: StumpIndex,
    columns: Floats,
    is_nominal: Bools,
    n_labels: Ints,
    order: Ints,
    first: int,
    last: int,
) -> None:
    bins, keys = np.empty(len(order), np.int32), np.empty(len(order))
    for j in range(first, last):
        values, n_known = columns[j], n_labels[j]
        if is_nominal[j]:
            for row in range(len(order)):
                bins[row] = n_known if np.isnan(values[row]) else values[row]
        else:
            for i in range(len(order)):
                keys[i] = values[order[i]]
            sort_together(keys, order)
            n_known = rank(values, order, bins, keys)
        index.bin_starts[j + 1] = index.bin_starts[j] + n_known + 1
        for i in range(len(order)):
            index.orders[j + 1, i] = order[i]
        _list_cells(index, j, bins)


@kernel
def _list_cells(index: StumpIndex, j: int, bins: Indices) -> None:
    ends, fullest = index.bin_ends[index.bin_starts[j] : index.bin_starts[j + 1]], 0
    for b in bins:
        ends[b] += 1
    for b in range(len(ends)):
        if ends[b] > ends[fullest]:
            fullest = b
    for b in range(1, len(ends)):
        ends[b] += ends[b - 1]
    cell = index.cell_starts[j]
    for row in range(len(bins)):
        index.cell_rows[cell], index.cell_bins[cell] = row, bins[row]
        cell += bins[row] != fullest  # those of the fullest are written over, which spares a jump
    index.fullest_bins[j], index.cell_starts[j + 1] = fullest, cell
