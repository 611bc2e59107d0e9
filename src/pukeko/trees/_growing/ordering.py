"""A node's rows in the order of one numeric column, ready to be scanned for the best cut.

There are three ways. Where rounding decides between equally good cuts, the order among equal values
counts, and only Weka's own order gives Weka's tree. Where it does not, rows with the same value and
class are merged, which needs no sorting at all.
"""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Indices, Ints, Records
from pukeko.core.compat.impurity import tally_width, x_ln_x
from pukeko.core.compat.sorting import sort_together
from pukeko.core.runtime.jit import inline_kernel, kernel, unsigned
from pukeko.core.table import Table
from pukeko.trees._growing.growth import ENTRY
from pukeko.trees._growing.ranks import Predictors

_CELLS_PER_ROW = 6  # a histogram with more cells than this for each row is slower than a sort
_FEW_ROWS = 48
_DIGIT_BITS = 8
_PLACE_MASK = 2**32 - 1
_LEFT, _RIGHT, _TERMS = range(3)


class Scratch(NamedTuple):
    """Space for the work of this module, which no other reads."""

    sides: Floats
    """For each slot, its weight to the left and right of a cut, and their Σ w·ln w."""
    slots: Ints
    """The slot of each class."""
    keys: Ints
    """What to sort by in the upper half of each, and the row's place in the node in the lower."""
    spare_keys: Ints
    buckets: Ints
    histogram: Floats
    spare_entries: Records


class Ordered(NamedTuple):
    """Space for the result, known values first."""

    values: Floats
    y: Floats
    """The target, or the slot of the class."""
    weights: Floats
    costs: Floats
    """For each place, the entropy that a cut after it would leave."""
    classes: Ints
    """The class in each slot."""
    scratch: Scratch

    @classmethod
    def for_table(cls, table: Table) -> "Ordered":
        n, k = len(table), table.n_classes
        scratch = Scratch(
            sides=np.empty((k, 3)),
            slots=np.empty(k, np.int64),
            keys=np.empty(n, np.int64),
            spare_keys=np.empty(n, np.int64),
            buckets=np.empty(2**_DIGIT_BITS, np.int64),
            histogram=np.zeros(_CELLS_PER_ROW * n),
            spare_entries=np.empty(n, ENTRY),
        )
        values, y, weights, costs = (np.empty(n + 1) for _ in range(4))
        return cls(values, y, weights, costs, np.empty(k, np.int64), scratch)


def blank_tally(table: Table) -> Floats:
    """Room for the lines of any test on this table, and for one more."""
    return np.zeros((1 + table.schema.n_labels.max(initial=2), tally_width(table.target)))


@inline_kernel
def assign_slots(rows: Records, ordered: Ordered) -> int:
    """Number the classes that these rows have, so that the others cost nothing."""
    slots, n_slots = ordered.scratch.slots, 0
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
    """For classes: ascending values, ties in no particular order. Returns the result's length."""
    ranks, n_ranks = data.ranks, data.n_ranks[j]
    if n_slots * (n_ranks + 1) > _CELLS_PER_ROW * len(rows):
        return by_rank(rows, data, j, False, ordered)

    histogram, length = ordered.scratch.histogram, unsigned(0)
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


@inline_kernel
def by_rank(rows: Records, data: Predictors, j: int, numeric: bool, ordered: Ordered) -> int:
    """Ascending values, with ties in the order in which the node has them."""
    for i in range(len(rows)):
        ordered.scratch.keys[i] = np.int64(data.ranks[j, rows[i].row]) << 32 | i
    keys = _sorted_keys(ordered.scratch, len(rows), data.n_ranks[j])
    return _gather(rows, data.columns, j, numeric, keys, ordered)


@kernel
def in_root_order(
    rows: Records, data: Predictors, j: int, numeric: bool, ordered: Ordered, places: Indices
) -> int:
    """As the rows stood when the root's were sorted, `places` being their positions then."""
    for i in range(len(rows)):
        ordered.scratch.keys[i] = np.int64(places[j, rows[i].origin]) << 32 | i
    keys = _sorted_keys(ordered.scratch, len(rows), places.shape[1])
    return _gather(rows, data.columns, j, numeric, keys, ordered)


@kernel
def sorted_again(rows: Records, data: Predictors, j: int, numeric: bool, ordered: Ordered) -> int:
    """Sort the node's own list by Weka's sort, from the order in which the last sort left it."""
    n, keys, unsorted = len(rows), ordered.scratch.keys, ordered.scratch.spare_entries
    for i in range(n):
        ordered.values[i], keys[i] = data.columns[j, rows[i].row], i
        unsorted[i] = rows[i]
    sort_together(ordered.values[:n], keys[:n])
    _gather(rows, data.columns, j, numeric, keys, ordered)
    for i in range(n):
        rows[i] = unsorted[keys[i]]
    return n


@inline_kernel
def scan_entropies(ordered: Ordered, n: int, n_slots: int) -> tuple[float, float]:
    """Fill in `costs` for the first n: weight times entropy in nats, or ∞ between equal values.

    Returns the same without a cut, and the weight. A row that crosses over changes only its own
    class's terms, so each step costs the same for any number of classes.
    """
    values, slots, weights, costs = ordered.values, ordered.y, ordered.weights, ordered.costs
    sides = ordered.scratch.sides
    for k in range(n_slots):
        sides[k, _LEFT] = sides[k, _RIGHT] = 0.0
    for i in range(n):
        sides[unsigned(slots[i]), _RIGHT] += weights[i]
    weight, terms, left = 0.0, 0.0, 0.0
    for k in range(n_slots):
        sides[k, _TERMS] = x_ln_x(sides[k, _RIGHT])
        weight += sides[k, _RIGHT]
        terms += sides[k, _TERMS]
    unsplit = x_ln_x(weight) - terms
    for i in range(n - 1):
        k, moved = unsigned(slots[i]), weights[i]
        sides[k, _LEFT], sides[k, _RIGHT] = sides[k, _LEFT] + moved, sides[k, _RIGHT] - moved
        left += moved
        own = x_ln_x(sides[k, _LEFT]) + x_ln_x(sides[k, _RIGHT])
        terms += own - sides[k, _TERMS]
        sides[k, _TERMS] = own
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
    rows: Records, columns: Floats, j: int, numeric: bool, keys: Ints, ordered: Ordered
) -> int:
    for i in range(len(rows)):
        entry = rows[keys[i] & _PLACE_MASK]
        ordered.values[i], ordered.weights[i] = columns[j, entry.row], entry.weight
        ordered.y[i] = entry.y if numeric else entry.slot
    return len(rows)


@inline_kernel
def _sorted_keys(scratch: Scratch, n: int, largest: int) -> Ints:
    """Sort by the keys' upper halves: a few by counting, and more a digit at a time."""
    keys, spare, buckets = scratch.keys, scratch.spare_keys, scratch.buckets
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
        keys, spare = spare, keys
        shift, largest = shift + _DIGIT_BITS, largest >> _DIGIT_BITS
    return keys
