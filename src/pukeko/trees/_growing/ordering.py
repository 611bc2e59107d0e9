"""A node's rows in the order of one numeric column, ready to be scanned for the best cut.

There are three ways. Where rounding decides between equally good cuts, the order among equal values
counts, and only Weka's own order gives Weka's tree. Where it does not, rows with the same value and
class are merged, which needs no sorting at all.
"""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Indices, Ints, Records
from pukeko.core.compat.impurity import x_ln_x
from pukeko.core.compat.sorting import sort_together
from pukeko.core.runtime.jit import inline_kernel, kernel, unsigned
from pukeko.core.table import Table
from pukeko.trees._growing.growth import ENTRY
from pukeko.trees._growing.ranks import Predictors

_CELLS_PER_ROW = 6  # a histogram with more cells than this for each row is slower than a sort
_FEW_ROWS = 48
_DIGIT_BITS = 8
_PLACE_MASK = 2**32 - 1


class Ordered(NamedTuple):
    """Space for the result, known values first, and for the work."""

    values: Floats
    y: Floats
    """The target, or the slot of the class."""
    weights: Floats
    costs: Floats
    """For each place, the entropy that a cut after it would leave."""
    sides: Floats
    """For each slot, its weight to the left and right of a cut, and their Σ w·ln w."""
    classes: Ints
    """The class in each slot."""
    slots: Ints
    keys: Ints
    spare_keys: Ints
    buckets: Ints
    histogram: Floats
    spare_entries: Records

    @classmethod
    def for_table(cls, table: Table) -> "Ordered":
        n, k = len(table), table.n_classes
        numbers = [*(np.empty(n + 1) for _ in range(4)), np.empty((k, 3))]
        integers = (np.empty(size, np.int64) for size in (k, k, n, n, 2**_DIGIT_BITS))
        return cls._make([*numbers, *integers, np.zeros(_CELLS_PER_ROW * n), np.empty(n, ENTRY)])


def blank_tally(table: Table) -> Floats:
    """Room for the lines of any test on this table, and for one more."""
    return np.zeros((1 + table.schema.n_labels.max(initial=2), table.n_classes or 3))


@inline_kernel
def assign_slots(rows: Records, ordered: Ordered) -> int:
    """Number the classes that these rows have, so that the others cost nothing."""
    slots, n_slots = ordered.slots, 0
    for k in range(len(slots)):
        slots[k] = 0
    for i in range(len(rows)):
        slots[int(rows[i].y)] = 1
    for k in range(len(slots)):
        if slots[k]:
            ordered.classes[n_slots], slots[k] = k, n_slots
            n_slots += 1
    for i in range(len(rows)):
        rows[i].slot = slots[int(rows[i].y)]
    return n_slots


@inline_kernel
def in_any_order(rows: Records, data: Predictors, j: int, n_slots: int, ordered: Ordered) -> int:
    """Ascending values, with ties in no particular order. Returns the length of the result."""
    ranks, n_ranks = data.ranks, data.n_ranks[j]
    if not 0 < n_slots * (n_ranks + 1) <= _CELLS_PER_ROW * len(rows):
        for i in range(len(rows)):
            ordered.keys[i] = np.int64(ranks[j, rows[i].row]) << 32 | i
        return _gather(
            rows, data.columns, j, n_slots, _sorted_keys(ordered, len(rows), n_ranks), ordered
        )

    histogram, length = ordered.histogram, unsigned(0)
    for i in range(len(rows)):
        histogram[unsigned(ranks[j, rows[i].row] * n_slots + rows[i].slot)] += rows[i].weight
    for rank in range(n_ranks + 1):
        value = data.distinct[j, rank] if rank < n_ranks else np.nan
        for slot in range(n_slots):
            cell = unsigned(rank * n_slots + slot)
            weight, histogram[cell] = histogram[cell], 0.0
            ordered.values[length], ordered.y[length], ordered.weights[length] = value, slot, weight
            length += unsigned(weight != 0)  # an empty cell is written over, which spares a jump
    return int(np.int64(length))


@kernel
def in_root_order(
    rows: Records, data: Predictors, j: int, n_slots: int, ordered: Ordered, places: Indices
) -> int:
    """As the rows stood when the root's were sorted, `places` being their positions then."""
    for i in range(len(rows)):
        ordered.keys[i] = np.int64(places[j, rows[i].origin]) << 32 | i
    keys = _sorted_keys(ordered, len(rows), places.shape[1])
    return _gather(rows, data.columns, j, n_slots, keys, ordered)


@kernel
def sorted_again(rows: Records, data: Predictors, j: int, n_slots: int, ordered: Ordered) -> int:
    """Sort the node's own list by Weka's sort, from the order in which the last sort left it."""
    n, keys = len(rows), ordered.keys
    for i in range(n):
        ordered.values[i], keys[i] = data.columns[j, rows[i].row], i
        ordered.spare_entries[i] = rows[i]
    sort_together(ordered.values[:n], keys[:n])
    _gather(rows, data.columns, j, n_slots, keys, ordered)
    for i in range(n):
        rows[i] = ordered.spare_entries[keys[i]]
    return n


@inline_kernel
def scan_entropies(ordered: Ordered, n: int, n_slots: int) -> tuple[float, float]:
    """Fill in `costs` for the first n: weight times entropy in nats, or ∞ between equal values.

    Returns the same without a cut, and the weight. A row that crosses over changes only its own
    class's terms, so each step costs the same for any number of classes.
    """
    values, slots, weights, costs, sides = ordered[:5]
    for k in range(n_slots):
        sides[k, 0] = sides[k, 1] = 0.0
    for i in range(n):
        sides[unsigned(slots[i]), 1] += weights[i]
    weight, terms, left = 0.0, 0.0, 0.0
    for k in range(n_slots):
        sides[k, 2] = x_ln_x(sides[k, 1])
        weight, terms = weight + sides[k, 1], terms + sides[k, 2]
    unsplit = x_ln_x(weight) - terms
    for i in range(n - 1):
        k, moved = unsigned(slots[i]), weights[i]
        sides[k, 0], sides[k, 1], left = sides[k, 0] + moved, sides[k, 1] - moved, left + moved
        own = x_ln_x(sides[k, 0]) + x_ln_x(sides[k, 1])
        terms, sides[k, 2] = terms + (own - sides[k, 2]), own
        cost = x_ln_x(left) + x_ln_x(weight - left) - terms
        costs[i] = cost if values[i] < values[i + 1] else np.inf
    return unsplit, weight


@inline_kernel
def count_known(values: Floats, length: int) -> int:
    while length and np.isnan(values[length - 1]):
        length -= 1
    return length


@inline_kernel
def _gather(
    rows: Records, columns: Floats, j: int, n_slots: int, keys: Ints, ordered: Ordered
) -> int:
    for i in range(len(rows)):
        entry = rows[keys[i] & _PLACE_MASK]
        ordered.values[i], ordered.weights[i] = columns[j, entry.row], entry.weight
        ordered.y[i] = entry.slot if n_slots else entry.y
    return len(rows)


@inline_kernel
def _sorted_keys(ordered: Ordered, n: int, largest: int) -> Ints:
    """Sort by the keys' upper halves: a few by counting, and more a digit at a time."""
    keys, spare, buckets = ordered.keys, ordered.spare_keys, ordered.buckets
    if n <= _FEW_ROWS:
        for i in range(n):
            key, place = keys[i], 0
            for other in range(n):
                place += keys[other] < key
            spare[place] = key
        return spare
    shift, mask = 32, 2**_DIGIT_BITS - 1
    while largest:
        n_digits = min(largest, mask) + 1
        for digit in range(n_digits):
            buckets[digit] = 0
        for i in range(n):
            buckets[keys[i] >> shift & mask] += 1
        place = 0
        for digit in range(n_digits):
            buckets[digit], place = place, place + buckets[digit]
        for i in range(n):
            digit = keys[i] >> shift & mask
            spare[unsigned(buckets[digit])] = keys[i]
            buckets[digit] += 1
        keys, spare, shift, largest = spare, keys, shift + _DIGIT_BITS, largest >> _DIGIT_BITS
    return keys
