"""The entropy after each cut of a numeric column, for any weights and with missing values."""

from typing import Any, NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Records
from pukeko.core.compat.impurity import LN2, x_ln_x
from pukeko.core.runtime.jit import inline_kernel, kernel, kernel_with, unsigned
from pukeko.core.runtime.lanes import LANES
from pukeko.core.table import Table
from pukeko.trees._growing.ordering import count_known, sorted_once
from pukeko.trees._growing.ranks import Predictors
from pukeko.trees._growing.space import Space

_CELLS_PER_ROW = 4  # a histogram with more cells than this for each row is slower than a sort
_BLOCK = 256  # steps whose logarithms are taken together
_BITS_OF_ROOT_HALF = int(np.sqrt(0.5).view(np.int64))
_FRACTION_BITS = 52


class Weighing(NamedTuple):
    space: Space
    sorter: Any
    """Of a kind that `in_order` knows."""
    histogram: Floats
    """A cell for each rank and slot. All are 0 between uses."""
    terms: Floats

    @classmethod
    def for_table(cls, table: Table, sorter: Any, n_rows: int, merges: bool = False) -> "Weighing":
        """For so many of a table's rows. Only `scan_weights` merges them."""
        histogram = np.zeros(_CELLS_PER_ROW * n_rows if merges else 0)
        return cls(Space.for_table(table, n_rows), sorter, histogram, np.ones(4 * _BLOCK))


@inline_kernel
def prepare_weights(way: Weighing, rows: Records, counts: Floats) -> int:
    """Give a slot to each class that these rows have, and return their number."""
    slot_of, n_slots = way.space.slot_of, 0
    for k in range(len(slot_of)):
        slot_of[k] = 0
    for i in range(len(rows)):
        slot_of[unsigned(int(rows[i].y))] = 1
    for k in range(len(slot_of)):
        if slot_of[k]:
            way.space.slots[n_slots].label, slot_of[k] = k, n_slots
            n_slots += 1
    return n_slots


@inline_kernel
def scan_weights(
    way: Weighing, rows: Records, data: Predictors, j: int, n_slots: int
) -> tuple[int, int, float, float]:
    """Like `scan_counts`, with ties in no particular order."""
    space, n_ranks, length = way.space, data.n_ranks[j], len(rows)
    if n_slots * (n_ranks + 1) > _CELLS_PER_ROW * len(rows):
        sorted_once(way.sorter, rows, data, j, space)
    else:
        length = _merged(way, rows, data, j, n_slots)
    n_known = count_known(space.steps, length, n_ranks)
    unsplit, weight = scan_entropies(space.steps, n_known, space.slots, n_slots, way.terms)
    return n_known, length, unsplit, weight


@inline_kernel
def _merged(way: Weighing, rows: Records, data: Predictors, j: int, n_slots: int) -> int:
    """A step for each value and class. Returns their number."""
    histogram, steps, length = way.histogram, way.space.steps, 0
    for i in range(len(rows)):
        slot = way.space.slot_of[unsigned(int(rows[i].y))]
        histogram[unsigned(data.ranks[j, rows[i].row] * n_slots + slot)] += rows[i].weight
    for rank in range(data.n_ranks[j] + 1):
        for slot in range(n_slots):
            cell, step = unsigned(rank * n_slots + slot), steps[unsigned(length)]
            weight, histogram[cell] = histogram[cell], 0.0
            step.rank, step.y, step.weight = rank, slot, weight
            length += weight != 0  # an empty cell is written over, which spares a jump
    return length


@kernel
def scan_entropies(
    steps: Records, n: int, slots: Records, n_slots: int, terms: Floats
) -> tuple[float, float]:
    """Fill in the cost of the first n steps, and each slot's total.

    Returns the cost without a cut, and the weight. A row that crosses over changes only its own
    class's terms, so each step costs the same for any number of classes.
    """
    for k in range(n_slots):
        slots[k].total = slots[k].left = 0.0
    for i in range(n):
        slots[unsigned(int(steps[i].y))].total += steps[i].weight
    weight, running, left = 0.0, 0.0, 0.0
    for k in range(n_slots):
        slots[k].terms = x_ln_x(slots[k].total)
        weight += slots[k].total
        running += slots[k].terms
    unsplit = x_ln_x(weight) - running
    for start in range(0, n, _BLOCK):
        size = min(_BLOCK, n - start)
        for i in range(size):
            step = steps[unsigned(start + i)]
            slot = slots[unsigned(int(step.y))]
            own = slot.left = slot.left + step.weight
            left += step.weight
            terms[4 * i], terms[4 * i + 1] = own, slot.total - own
            terms[4 * i + 2], terms[4 * i + 3] = left, weight - left
        _to_x_ln_x(terms, (4 * size + LANES - 1) // LANES * LANES)
        for i in range(size):
            step = steps[unsigned(start + i)]
            slot, own = slots[unsigned(int(step.y))], terms[4 * i] + terms[4 * i + 1]
            running += own - slot.terms
            slot.terms = own
            step.cost = terms[4 * i + 2] + terms[4 * i + 3] - running
    return unsplit, weight


@kernel_with(fastmath={"contract"})
def _to_x_ln_x(numbers: Floats, n: int) -> None:
    """In place, to 14 digits. Unlike the library's logarithm, this works on many at once.

    With x = m·2ᵉ, m near 1 and s = (m − 1)/(m + 1), ln m = 2(s + s³/3 + s⁵/5 + ...).
    """
    for i in range(n):
        x = numbers[i] if numbers[i] > 1e-100 else 1e-100
        bits = np.float64(x).view(np.int64)
        exponent = (bits - _BITS_OF_ROOT_HALF) >> _FRACTION_BITS
        m = np.int64(bits - (exponent << _FRACTION_BITS)).view(np.float64)
        s = (m - 1) / (m + 1)
        z = s * s
        tail = 2 / 9 + z * (2 / 11 + z * (2 / 13 + z * (2 / 15)))
        series = 2 + z * (2 / 3 + z * (2 / 5 + z * (2 / 7 + z * tail)))
        numbers[i] = x * (np.int32(exponent) * LN2 + s * series)
