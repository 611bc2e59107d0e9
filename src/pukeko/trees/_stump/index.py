"""What a stump needs to know about the predictors, worked out once for all rounds of boosting."""

import math
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.compat.sorting import LARGEST, sort_on_threads, sort_together
from pukeko.core.runtime.jit import inline_kernel, kernel, unsigned
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table, shared

_CELLS_PER_JOB = 500_000


class Blocks(NamedTuple):
    """Each column's rows in sorted order, cut into *blocks*.

    A nominal column has a block for each label. A numeric one is cut between distinct values, into
    blocks of about equal size. Either has a last block for missing values.
    """

    orders: np.ndarray
    """Line j + 1 has the rows sorted by column j, and line 0 has them as they came."""
    firsts: Ints
    """Column j's blocks are from firsts[j] up to firsts[j + 1]."""
    fullest: Ints
    """Each column's fullest block. Its sums follow from the others' by subtraction."""
    starts: Ints
    ends: Ints
    """A block's rows are from its start up to its end in the column's order."""
    is_mixed: Bools
    """Whether a block has several values, and so cuts within it."""


class StumpIndex(NamedTuple):
    blocks: Any
    """As a plain tuple, which Numba is much quicker to take in than a named one."""
    owners: Ints
    """Each block's column."""
    arrivals: list[np.ndarray]
    """The order in which Weka has the rows as it comes to each column: that of its last sort."""
    has_missing: list[bool]
    most_tests: int
    """No job has more blocks, and no block more cuts."""
    jobs: list[tuple[int, int]]
    """Ranges of columns, each a short spell of work."""

    def arrived(self, j: int, values: Floats) -> np.ndarray:
        """The rows as Weka comes to a column with these values, but the missing ones last."""
        order = self.arrivals[j]
        if not self.has_missing[j]:
            return order
        is_missing = np.isnan(values).take(order)
        return np.concatenate([order[~is_missing], order[is_missing]])


@shared
def stump_index(table: Table) -> StumpIndex:
    columns, schema = table.columns, table.schema
    n_columns, n_rows = columns.shape
    # Larger blocks are fewer, but their bounds are looser.
    size = 4 + math.isqrt(n_rows) // 2
    most_blocks = int(schema.n_labels.sum()) + n_columns * (2 * n_rows // size + 3)
    blocks = Blocks(
        # Unsigned, so that Numba need not allow for negative indices.
        orders=np.empty((n_columns + 1, n_rows), np.uint32),
        firsts=np.zeros(n_columns + 1, np.int64),
        fullest=np.zeros(n_columns, np.int64),
        starts=np.empty(most_blocks, np.int64),
        ends=np.empty(most_blocks, np.int64),
        is_mixed=np.empty(most_blocks, np.bool_),
    )
    arrays: Any = tuple(blocks)
    blocks.orders[0] = order = np.arange(n_rows)
    step = max(_CELLS_PER_JOB // max(n_rows, 1), 1)
    jobs = [(first, min(first + step, n_columns)) for first in range(0, n_columns, step)]
    is_nominal, keys = schema.is_nominal.tolist(), np.empty(n_rows)
    for job in jobs:
        for has_labels, alike in groupby(range(*job), is_nominal.__getitem__):
            checkpoint()
            first, *others = alike
            last = first + 1 + len(others)
            if has_labels:
                _add_labels(arrays, columns, schema.n_labels, order, first, last)
            elif step > 1:
                _add_numbers(arrays, columns, keys, order, size, first, last)
            else:
                sort_on_threads(columns[first].take(order, out=keys, mode="clip"), order)
                _add_sorted(arrays, first, columns[first], keys, order, size)
    arrivals = [blocks.orders[0]]
    for has_labels, own in zip(is_nominal, blocks.orders[1:]):
        arrivals.append(arrivals[-1] if has_labels else own)
    owners = np.arange(n_columns).repeat(blocks.firsts[1:] - blocks.firsts[:-1])
    has_missing = (blocks.starts[blocks.firsts[1:] - 1] < n_rows).tolist()
    most_tests = max([2 * size, *(int(blocks.firsts[b] - blocks.firsts[a]) for a, b in jobs)])
    return StumpIndex(arrays, owners, arrivals, has_missing, most_tests, jobs)


@inline_kernel
def rows_of(blocks: Blocks, j: int, block: int) -> np.ndarray:
    return blocks.orders[j + 1][blocks.starts[block] : blocks.ends[block]]


@kernel
def _add_labels(
    arrays: Any, columns: Floats, n_labels: Ints, order: Ints, first: int, last: int
) -> None:
    """A counting sort. Each label's rows stay in Weka's order, which such columns leave alone."""
    blocks = Blocks(*arrays)
    starts, ends = blocks.starts, blocks.ends
    for j in range(first, last):
        codes, origin, missing = columns[j], blocks.firsts[j], n_labels[j]
        for block in range(origin, origin + missing + 1):
            ends[block], blocks.is_mixed[block] = 0, False
        for code in codes:
            ends[origin + (missing if np.isnan(code) else int(code))] += 1
        start = 0
        for block in range(origin, origin + missing + 1):
            starts[block], ends[block], start = start, start, start + ends[block]
        for row in order:
            block = origin + (missing if np.isnan(codes[row]) else int(codes[row]))
            blocks.orders[j + 1, ends[block]] = row
            ends[block] += 1
        _close_column(blocks, j, origin + missing + 1)


@kernel
def _add_numbers(
    arrays: Any, columns: Floats, keys: Floats, order: Ints, size: int, first: int, last: int
) -> None:
    for j in range(first, last):
        for i in range(len(order)):
            keys[i] = columns[j, unsigned(order[i])]
        sort_together(keys, order)
        _add_sorted(arrays, j, columns[j], keys, order, size)


@kernel
def _add_sorted(arrays: Any, j: int, values: Floats, keys: Floats, order: Ints, size: int) -> None:
    """Cut a sorted column into blocks. A value with `size` rows or more has one to itself."""
    blocks, n_known = Blocks(*arrays), len(order)
    while n_known > 0 and keys[n_known - 1] == LARGEST:
        n_known -= 1
    for i in range(n_known, len(order)):
        if not np.isnan(values[order[i]]):  # the sort took this number for a missing one
            order[i], order[n_known] = order[n_known], order[i]
            n_known += 1
    block, start = blocks.firsts[j], 0
    while start < n_known:
        end = run_start = min(start + size, n_known)
        last_key = keys[end - 1]
        while end < n_known and keys[end] == last_key:
            end += 1
        while run_start > start and keys[run_start - 1] == last_key:
            run_start -= 1
        if run_start > start and end - run_start >= size:
            end = run_start
        blocks.starts[block], blocks.ends[block] = start, end
        blocks.is_mixed[block] = keys[start] < keys[end - 1]
        block, start = block + 1, end
    blocks.starts[block], blocks.ends[block], blocks.is_mixed[block] = n_known, len(order), False
    for i in range(len(order)):
        blocks.orders[j + 1, i] = order[i]
    _close_column(blocks, j, block + 1)


@kernel
def _close_column(blocks: Blocks, j: int, next_block: int) -> None:
    most_rows = -1
    for block in range(blocks.firsts[j], next_block):
        if blocks.ends[block] - blocks.starts[block] > most_rows:
            blocks.fullest[j], most_rows = block, blocks.ends[block] - blocks.starts[block]
    blocks.firsts[j + 1] = next_block
