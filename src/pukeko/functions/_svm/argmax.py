"""Finding where the largest value is with vector instructions, at the price of its last bits.

The plain loop, which remembers the best value and its place, goes one value at a time. A maximum of
integers goes many at a time. So each value is packed into an integer that sorts as it does, with
its place written over the lowest bits. Values that agree to about 12 digits then tie, and the last
of them wins.
"""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.runtime.jit import inline_kernel

MOST_VALUES = 2**11
"""No more places fit in the bits that are given up."""

_PLACE_BITS = MOST_VALUES - 1
_ALL_BUT_SIGN = 2**63 - 1
_LEAST = -(2**63)


@inline_kernel
def rough_argmax(values: Floats) -> int:
    """The place of the largest value, or of one that equals it to about 12 digits."""
    best = _LEAST
    for place in range(values.size):
        best = max(best, _packed(values[place], place))
    return best & _PLACE_BITS


@inline_kernel
def rough_argmin(values: Floats) -> int:
    """Likewise, of the smallest."""
    best = _LEAST
    for place in range(values.size):
        best = max(best, _packed(-values[place], place))
    return best & _PLACE_BITS


@inline_kernel
def _packed(value: float, place: int) -> int:
    bits = np.float64(value).view(np.int64)
    ordered = bits ^ _ALL_BUT_SIGN if bits < 0 else bits  # the bits of negatives sort backwards
    return int(ordered & ~_PLACE_BITS | place)
