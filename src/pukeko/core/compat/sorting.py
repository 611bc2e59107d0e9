"""Weka's index sort.

It is unstable, and the order that it leaves among equal keys decides the last bit of sums, and so
ties between splits. Any other sort would give slightly different models.
"""

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.runtime.jit import glue, inline_kernel, kernel, unsigned
from pukeko.core.runtime.threads import run_each

LARGEST = np.finfo(np.float64).max
"""The key that sorting puts in the place of a missing one."""

_SPAN = 100_000
"""So many keys are one thread's job."""

_MOST_WAITING = 64  # the longer side waits, so there are never more than log2(n) waiting spans


def index_sort(keys: Floats) -> Ints:
    """The positions of the keys in ascending order, NaN last.

    >>> index_sort(np.array([1.0, 0, 1, 0, 2, 0, 1])).tolist()
    [3, 1, 5, 0, 2, 6, 4]
    """
    order = np.arange(len(keys))
    sort_together(np.array(keys, dtype=np.float64), order)
    return order


def sort_on_threads(keys: Floats, items: Ints) -> None:
    """`sort_together` for many keys. Each side of a pivot is sorted without regard to the other."""
    keys[np.isnan(keys)] = LARGEST

    def unsorted_parts(span: tuple[Floats, Ints]) -> list[tuple[Floats, Ints]]:
        keys, items = span
        if len(keys) <= _SPAN:
            sort_together(keys, items)
            return []
        pivot = _split(keys, items)
        return [(keys[:pivot], items[:pivot]), (keys[pivot + 1 :], items[pivot + 1 :])]

    spans = [(keys, items)]
    while spans:
        spans = [part for parts in run_each(unsorted_parts, spans) for part in parts]


@kernel
def _split(keys: Floats, items: Ints) -> int:
    """The first step of `sort_together`. Returns the pivot's place."""
    middle, high = (len(keys) - 1) // 2, len(keys) - 1
    _order(keys, items, 0, middle)
    _order(keys, items, 0, high)
    _order(keys, items, middle, high)
    _swap(keys, items, middle, high - 1)
    return _partition(keys, items, 0, high, np.empty((2, len(keys)), np.uint32))


@inline_kernel
def _swap(keys: Floats, items: Ints, a: int, b: int) -> None:
    keys[a], keys[b] = keys[b], keys[a]
    items[a], items[b] = items[b], items[a]


@kernel
def sort_together(keys: Floats, items: Ints) -> None:
    """Sort the keys in place, NaN last, and move the items with them."""
    for i in range(len(keys)):
        if np.isnan(keys[i]):
            keys[i] = LARGEST
    sort_within(keys, items, sorting_space(len(keys)))


@glue
def sorting_space(n_keys: int) -> np.ndarray:
    return np.empty((2, n_keys + _MOST_WAITING), np.uint32)


@kernel
def sort_within(keys: np.ndarray, items: np.ndarray, space: np.ndarray) -> None:
    """Median-of-three quicksort, for keys without NaN, in a `sorting_space`."""
    if len(keys) == 0:
        return
    top, low, high = len(keys), 0, len(keys) - 1  # spans wait in the space beyond the keys
    while True:
        middle = (low + high) // 2
        _order(keys, items, low, middle)
        _order(keys, items, low, high)
        _order(keys, items, middle, high)
        if high - low < 3:
            if top == len(keys):
                return
            top -= 1
            low, high = int(np.int64(space[0, top])), int(np.int64(space[1, top]))
            continue
        _swap(keys, items, middle, high - 1)
        pivot = _partition(keys, items, low, high, space)
        if pivot - low > high - pivot:
            space[0, top], space[1, top] = low, pivot - 1
            low = pivot + 1
        else:
            space[0, top], space[1, top] = pivot + 1, high
            high = pivot - 1
        top += 1


@inline_kernel
def _partition(keys: Floats, items: Ints, low: int, high: int, stops: np.ndarray) -> int:
    """Hoare's scans, inwards from both ends, about the pivot at high − 1. Returns its new place.

    Listing where each scan would stop, before any swap, spares the processor from guessing.
    """
    pivot, n_up, n_down = keys[high - 1], unsigned(0), unsigned(0)
    for step in range(1, high - low):
        up, down = unsigned(low + step), unsigned(high - 1 - step)
        stops[0, n_up], stops[1, n_down] = up, down
        n_up += unsigned(keys[up] >= pivot)
        n_down += unsigned(keys[down] <= pivot)
    n_swaps, end = unsigned(0), np.int64(high - 1)
    while stops[0, n_swaps] < stops[1, n_swaps]:
        _swap(keys, items, stops[0, n_swaps], stops[1, n_swaps])
        end = np.int64(stops[1, n_swaps])
        n_swaps += unsigned(1)
    place = min(np.int64(stops[0, n_swaps]), end)
    _swap(keys, items, int(place), high - 1)
    return int(place)


@inline_kernel
def _order(keys: Floats, items: Ints, a: int, b: int) -> None:
    """Swap if the left key is greater, without a jump."""
    low, high = (b, a) if keys[a] > keys[b] else (a, b)
    keys[a], keys[b], items[a], items[b] = keys[low], keys[high], items[low], items[high]
