"""Java's random number generator, which all of Weka's results depend on.

The state is an array, so that kernels can draw from it too. It holds the generator's 48 bits, and
then the bits of a spare Gaussian value, or 0.
"""

import math

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.runtime.jit import kernel
from pukeko.core.stored import storable

_MULTIPLIER = 0x5DEECE66D
_MASK = 2**48 - 1


@kernel
def next_bits(state: Ints, bits: int) -> int:
    """Advance the linear congruential generator, and give its top bits."""
    state[0] = (state[0] * _MULTIPLIER + 11) & _MASK
    return state[0] >> (48 - bits)


@kernel
def next_below(state: Ints, bound: int) -> int:
    """A uniform integer from 0 to `bound` - 1."""
    is_power_of_two = bound & (bound - 1) == 0
    if is_power_of_two:
        return (bound * next_bits(state, 31)) >> 31
    while True:
        draw = next_bits(state, 31)
        value = draw % bound
        if draw - value + bound - 1 < 2**31:
            return value


@kernel
def next_double(state: Ints) -> float:
    high = next_bits(state, 26)
    return ((high << 27) + next_bits(state, 27)) / 2.0**53


@kernel
def next_gaussian(state: Ints) -> float:
    """Marsaglia's polar method, which makes two values at a time."""
    spare = state.view(np.float64)
    if spare[1] != 0:
        value, spare[1] = spare[1], 0.0
        return value
    while True:
        x, y = 2 * next_double(state) - 1, 2 * next_double(state) - 1
        radius = x * x + y * y
        if 0 < radius < 1:
            factor = math.sqrt(-2 * math.log(radius) / radius)
            spare[1] = y * factor
            return x * factor


@kernel
def shuffle_in_place(state: Ints, items: Ints) -> None:
    for j in range(len(items) - 1, 0, -1):
        k = next_below(state, j + 1)
        items[j], items[k] = items[k], items[j]


@kernel
def _fill_with_doubles(state: Ints, out: Floats) -> None:
    for i in range(len(out)):
        out[i] = next_double(state)


def signed32(value: int) -> int:
    """Wrap round as Java's `int` does."""
    return (value + 2**31) % 2**32 - 2**31


@storable(state="2")
class JavaRandom:
    """The sequence of `java.util.Random(seed)`.

    >>> random = JavaRandom(1)
    >>> [random.next_below(10) for _ in range(5)]
    [5, 8, 7, 3, 4]
    """

    state: Ints

    def __init__(self, seed: int) -> None:
        self.state = np.array([(int(seed) ^ _MULTIPLIER) & _MASK, 0], dtype=np.int64)

    def next_int(self) -> int:
        """Any signed 32-bit integer."""
        return signed32(next_bits(self.state, 32))

    def next_below(self, bound: int) -> int:
        return next_below(self.state, bound)

    def next_double(self) -> float:
        return next_double(self.state)

    def doubles(self, count: int) -> Floats:
        out = np.empty(count)
        _fill_with_doubles(self.state, out)
        return out

    def next_gaussian(self) -> float:
        return next_gaussian(self.state)

    def shuffled(self, items: Ints) -> Ints:
        items = np.array(items, dtype=np.int64)
        shuffle_in_place(self.state, items)
        return items

    def permutation(self, n: int) -> Ints:
        return self.shuffled(np.arange(n))
