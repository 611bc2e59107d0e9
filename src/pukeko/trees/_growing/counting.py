"""The entropy after each cut of a numeric column, where weights are whole and no value is missing.

Sums are then exact in any order. So rows of the same value and class can be merged, which needs no
sorting at all, and every logarithm can be looked up.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Indices, Ints, Records
from pukeko.core.runtime.jit import inline_kernel, unsigned
from pukeko.core.table import Table
from pukeko.trees._growing.radix import KEY_SHIFT, Sorter, sort_items
from pukeko.trees._growing.ranks import Predictors
from pukeko.trees._growing.space import Space

_COUNT_BITS = 16
_COUNT_MASK = 2**_COUNT_BITS - 1
_MOST_WEIGHT_PER_ROW = 8  # beyond which the list of logarithms would outgrow the table
_CELLS_PER_ROW = 16  # a histogram that visits more cells than this for each row loses to a sort
_TOTAL, _LEFT = range(2)

COUNTED = np.dtype([("row", np.uint32), ("cargo", np.uint32)])
"""A row, with the slot of its class above the bits of its weight."""


class Counting(NamedTuple):
    space: Space
    sorter: Sorter
    counted: Records
    """The current node's rows."""
    sides: Ints
    """For each slot, its weight in all and to the left of a cut."""
    histogram: Indices
    """A cell for each rank and slot. All are 0 between uses."""
    marks: np.ndarray
    """Which ranks have a cell that is not."""
    x_ln_x: Floats

    @staticmethod
    def suits(table: Table) -> bool:
        weights = table.weights
        return bool(
            0 < table.n_classes <= _COUNT_MASK
            and ((weights == np.rint(weights)) & (weights > 0) & (weights <= _COUNT_MASK)).all()
            and weights.sum() <= _MOST_WEIGHT_PER_ROW * len(table) + _COUNT_MASK
            and not table.whole.has_missing.any()
        )

    @classmethod
    def for_table(cls, table: Table, data: Predictors, weight: float, n_rows: int) -> "Counting":
        """For so many of the rows of a table that has this weight in all."""
        n_ranks = min(int(data.n_ranks.max(initial=2)), _CELLS_PER_ROW * n_rows)
        n_cells = min(n_ranks * table.n_classes, _CELLS_PER_ROW * n_rows)
        return cls(
            space=Space.for_table(table, n_rows),
            sorter=Sorter.for_rows(n_rows),
            counted=np.empty(n_rows, COUNTED),
            sides=np.empty((table.n_classes, 2), np.int64),
            histogram=np.zeros(n_cells, np.int32),
            marks=np.zeros(n_ranks, np.uint8),
            x_ln_x=_x_ln_x_below(1 << int(weight).bit_length()),
        )


@lru_cache(maxsize=4)
def _x_ln_x_below(limit: int) -> Floats:
    numbers = np.arange(float(limit))
    return numbers * np.log(np.maximum(numbers, 1))


@inline_kernel
def prepare_counts(way: Counting, rows: Records, counts: Floats) -> int:
    """Give a slot to each class that has any of the node's `counts`, and return their number."""
    space, n_slots = way.space, 0
    for k in range(len(counts)):
        if counts[k] > 0:
            space.slots[n_slots].label, space.slot_of[k] = k, n_slots
            way.sides[n_slots, _TOTAL] = counts[k]
            n_slots += 1
    for i in range(len(rows)):
        slot = space.slot_of[unsigned(int(rows[i].y))]
        way.counted[i].row = rows[i].row
        way.counted[i].cargo = slot << _COUNT_BITS | int(rows[i].weight)
    return n_slots


@inline_kernel
def scan_counts(
    way: Counting, rows: Records, data: Predictors, j: int, n_slots: int
) -> tuple[int, int, float, float]:
    """Fill in the rank, weight and cost of `steps`.

    Returns how many have a value, how many there are, the cost without a cut, and the weight.
    """
    n, n_ranks, weight, terms = len(rows), data.n_ranks[j], 0, 0.0
    for k in range(n_slots):
        total = way.sides[k, _TOTAL]
        way.sides[k, _LEFT], way.space.slots[k].terms = 0, way.x_ln_x[unsigned(total)]
        weight += total
        terms += way.space.slots[k].terms
    n_visits = n_ranks + 2 * n_slots * min(n, n_ranks)
    if n_visits < _CELLS_PER_ROW * n and n_ranks * n_slots <= len(way.histogram):
        n = _scan_histogram(way, n, data.ranks, j, n_ranks, unsigned(n_slots), weight)
    else:
        _scan_sorted(way, n, data.ranks, j, n_ranks, weight, terms)
    return n, n, way.x_ln_x[weight] - terms, float(weight)


@inline_kernel
def _scan_histogram(
    way: Counting, n: int, ranks: Indices, j: int, n_ranks: int, n_slots: int, weight: int
) -> int:
    """A step for each value."""
    steps, sides, histogram, x_ln_x = way.space.steps, way.sides, way.histogram, way.x_ln_x
    for i in range(n):
        rank, cargo = unsigned(ranks[j, way.counted[i].row]), way.counted[i].cargo
        histogram[rank * n_slots + unsigned(cargo >> _COUNT_BITS)] += cargo & _COUNT_MASK
        way.marks[rank] = 1
    length, left = 0, 0
    for value in range(n_ranks):
        steps[unsigned(length)].rank = value
        length += way.marks[value]  # a value that no row has is written over, which spares a jump
    for i in range(length):
        rank, moved, terms = unsigned(steps[i].rank), 0, 0.0
        way.marks[rank] = 0
        for k in range(n_slots):
            count, histogram[rank * n_slots + k] = histogram[rank * n_slots + k], 0
            own = sides[k, _LEFT] = sides[k, _LEFT] + count
            terms += x_ln_x[unsigned(own)] + x_ln_x[unsigned(sides[k, _TOTAL] - own)]
            moved += count
        left += moved
        steps[i].weight = moved
        steps[i].cost = x_ln_x[unsigned(left)] + x_ln_x[unsigned(weight - left)] - terms
    return length


@inline_kernel
def _scan_sorted(
    way: Counting, n: int, ranks: Indices, j: int, n_ranks: int, weight: int, terms: float
) -> None:
    """A step for each row, which changes only its own class's terms."""
    steps, slots, sides, x_ln_x = way.space.steps, way.space.slots, way.sides, way.x_ln_x
    items, left = way.sorter.items, 0
    for i in range(n):
        items[0, i] = np.int64(ranks[j, way.counted[i].row]) << KEY_SHIFT | way.counted[i].cargo
    line = sort_items(way.sorter, n, n_ranks)
    for i in range(n):
        item = items[line, i]
        k, moved = unsigned(item >> _COUNT_BITS & _COUNT_MASK), item & _COUNT_MASK
        own = sides[k, _LEFT] = sides[k, _LEFT] + moved
        own_terms = x_ln_x[unsigned(own)] + x_ln_x[unsigned(sides[k, _TOTAL] - own)]
        terms += own_terms - slots[k].terms
        slots[k].terms = own_terms
        left += moved
        steps[i].rank, steps[i].weight = item >> KEY_SHIFT, moved
        steps[i].cost = x_ln_x[unsigned(left)] + x_ln_x[unsigned(weight - left)] - terms


@inline_kernel
def tally_cut(way: Counting, n: int, ranks: Indices, j: int, rank: int, n_slots: int) -> None:
    """Fill in `space.trial` for a cut just above a rank."""
    sides, tally = way.sides, way.space.trial.tally
    for k in range(n_slots):
        sides[k, _LEFT] = 0
    for i in range(n):
        cargo, is_left = way.counted[i].cargo, ranks[j, way.counted[i].row] <= rank
        sides[unsigned(cargo >> _COUNT_BITS), _LEFT] += (cargo & _COUNT_MASK) * is_left
    for k in range(n_slots):
        tally[0, k], tally[1, k] = sides[k, _LEFT], sides[k, _TOTAL] - sides[k, _LEFT]


def without_copies(table: Table) -> Table:
    """In the order of the whole table, with a weight in the place of a row's copies."""
    if (table.rows[1:] > table.rows[:-1]).all():
        return table
    weights = np.bincount(table.rows, table.weights).astype(np.float64, copy=False)
    last = np.empty(len(weights), np.int64)
    last[table.rows] = np.arange(len(table))
    if weights.max() > _COUNT_MASK or (table.y[last[table.rows]] != table.y).any():
        return table
    present = np.flatnonzero(weights != 0)
    return table.take(last[present]).with_weights(weights[present])
