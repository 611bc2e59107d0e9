"""A node's rows in the order of one numeric column, as `steps` to be scanned for the best cut.

Where rounding decides between equally good cuts, the order among equal values counts, and only
Weka's own order gives Weka's tree.
"""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Indices, Records
from pukeko.core.compat.sorting import sort_within, sorting_space
from pukeko.core.runtime.jit import inline_kernel, unsigned
from pukeko.core.runtime.variants import by_kind
from pukeko.trees._growing.radix import CARGO_MASK, KEY_SHIFT, Sorter, sort_items
from pukeko.trees._growing.ranks import Predictors
from pukeko.trees._growing.space import Space, slot_or_number


class Resorter(NamedTuple):
    """Space for Weka's sort."""

    ranks: Indices
    order: Indices
    within: np.ndarray

    @classmethod
    def for_rows(cls, n_rows: int) -> "Resorter":
        return cls(np.empty(n_rows, np.int32), np.empty(n_rows, np.int32), sorting_space(n_rows))


@inline_kernel
def sorted_once(sorter: Sorter, rows: Records, data: Predictors, j: int, space: Space) -> None:
    """Ties stand as in the predictors' `places` or, without those, as the node has them."""
    has_places = len(data.places) > 0
    keys, largest = (data.places, data.n_places) if has_places else (data.ranks, data.n_ranks[j])
    for i in range(len(rows)):
        sorter.items[0, i] = np.int64(keys[j, rows[i].row]) << KEY_SHIFT | i
    line = sort_items(sorter, len(rows), largest)
    for i in range(len(rows)):
        entry, step = rows[unsigned(sorter.items[line, i] & CARGO_MASK)], space.steps[i]
        step.rank, step.weight = data.ranks[j, entry.row], entry.weight
        step.y = slot_or_number(space, entry.y)


@inline_kernel
def sorted_again(sorter: Resorter, rows: Records, data: Predictors, j: int, space: Space) -> None:
    """Sort the node's own list by Weka's sort, from the order in which the last sort left it."""
    n, steps = len(rows), space.steps
    for i in range(n):
        sorter.ranks[i], sorter.order[i] = data.ranks[j, rows[i].row], i
    sort_within(sorter.ranks[:n], sorter.order[:n], sorter.within)
    for i in range(n):
        entry, step = rows[unsigned(sorter.order[i])], steps[i]
        step.rank, step.row, step.y, step.weight = sorter.ranks[i], entry.row, entry.y, entry.weight
    for i in range(n):
        entry, step = rows[i], steps[i]
        entry.row, entry.y, entry.weight = step.row, step.y, step.weight
        step.y = slot_or_number(space, step.y)


in_order = by_kind({Sorter: sorted_once, Resorter: sorted_again})


@inline_kernel
def count_known(steps: Records, length: int, missing: int) -> int:
    while length and steps[length - 1].rank == missing:
        length -= 1
    return length
