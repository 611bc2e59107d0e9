"""Weka's index sort.

It is unstable, and the order that it leaves among equal keys decides the last bit of sums, and so
ties between splits. Any other sort would give slightly different models.
"""

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.jit import inline_kernel, kernel

_LARGEST = np.finfo(np.float64).max


def index_sort(keys: Floats) -> Ints:
    """The positions of the keys in ascending order, NaN last.

    >>> index_sort(np.array([1.0, 0, 1, 0, 2, 0, 1])).tolist()
    [3, 1, 5, 0, 2, 6, 4]
    """
    order = np.arange(len(keys))
    sort_together(np.array(keys, dtype=np.float64), order)
    return order


@inline_kernel
def _swap(keys: Floats, items: Ints, a: int, b: int) -> None:
    keys[a], keys[b] = keys[b], keys[a]
    items[a], items[b] = items[b], items[a]


@kernel
def sort_together(keys: Floats, items: Ints) -> None:
    """Sort the keys in place by median-of-three quicksort, and move the items with them."""
    for i in range(len(keys)):
        if np.isnan(keys[i]):
            keys[i] = _LARGEST
    # The longer side waits, so there are never more than log2(n) waiting spans.
    waiting = np.empty((64, 2), np.int64)
    n_waiting, low, high = 0, 0, len(keys) - 1
    while True:
        middle = (low + high) // 2
        if high > low:
            for a, b in ((low, middle), (low, high), (middle, high)):
                if keys[a] > keys[b]:
                    _swap(keys, items, a, b)
        if high - low < 3:
            if n_waiting == 0:
                return
            n_waiting -= 1
            low, high = waiting[n_waiting, 0], waiting[n_waiting, 1]
            continue

        pivot = keys[middle]
        _swap(keys, items, middle, high - 1)
        up, down = low, high - 1
        while True:
            up += 1
            while keys[up] < pivot:
                up += 1
            down -= 1
            while keys[down] > pivot:
                down -= 1
            if up >= down:
                break
            _swap(keys, items, up, down)
        _swap(keys, items, up, high - 1)

        if up - low > high - up:
            waiting[n_waiting, 0], waiting[n_waiting, 1] = low, up - 1
            low = up + 1
        else:
            waiting[n_waiting, 0], waiting[n_waiting, 1] = up + 1, high
            high = up - 1
        n_waiting += 1
