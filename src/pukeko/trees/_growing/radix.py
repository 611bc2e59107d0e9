"""A stable sort of whole numbers, each of which carries another along."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Indices, Ints
from pukeko.core.runtime.jit import kernel, unsigned

KEY_SHIFT, CARGO_MASK = 32, 2**32 - 1

_FEW = 32
_MOST_BITS = 11


class Sorter(NamedTuple):
    items: Ints
    """Two lines. An item has its key in the upper half, and its cargo in the lower."""
    buckets: Indices

    @classmethod
    def for_rows(cls, n_rows: int) -> "Sorter":
        return cls(np.empty((2, n_rows), np.int64), np.empty(2**_MOST_BITS, np.int32))


@kernel
def sort_items(sorter: Sorter, n: int, largest: int) -> int:
    """Sort the first n of line 0: a few by counting, and more a digit at a time.

    Returns the line that has the result.
    """
    items, buckets = sorter
    if n <= _FEW:
        for i in range(n):
            buckets[i] = 0
        for i in range(n):
            least, place = items[0, i] & ~CARGO_MASK, unsigned(0)
            for other in range(n):
                place += unsigned(items[0, other] < least)
            items[1, place + unsigned(buckets[place])] = items[0, i]
            buckets[place] += 1
        return 1

    # The fewest passes that need no more buckets than a few for each item.
    n_bits, widest = 1, 1
    while largest >> n_bits:
        n_bits += 1
    while widest < _MOST_BITS and 2 * n >> widest:
        widest += 1
    n_passes = (n_bits + widest - 1) // widest
    digit_bits = (n_bits + n_passes - 1) // n_passes
    mask, source = (1 << digit_bits) - 1, unsigned(0)
    for done in range(n_passes):
        shift, target, start = KEY_SHIFT + done * digit_bits, unsigned(1) - source, 0
        for digit in range(mask + 1):
            buckets[digit] = 0
        for i in range(n):
            buckets[unsigned(items[source, i] >> shift & mask)] += 1
        for digit in range(mask + 1):
            buckets[digit], start = start, start + buckets[digit]
        for i in range(n):
            item = items[source, i]
            bucket = unsigned(item >> shift & mask)
            items[target, unsigned(buckets[bucket])] = item
            buckets[bucket] += 1
        source = target
    return n_passes & 1
