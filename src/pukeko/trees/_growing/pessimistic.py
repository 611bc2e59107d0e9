"""C4.5's estimate of a leaf's errors on new rows: the upper end of a confidence interval."""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from pukeko.core.arrays import Floats
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import kernel
from pukeko.trees._growing.gain_ratio import majority


class Confidence(NamedTuple):
    level: float
    z: float
    """The normal deviate that is exceeded with that probability."""

    @classmethod
    def at(cls, level: float) -> "Confidence":
        single = np.float32(level)  # as Weka stores it
        return cls(float(single), float(ndtri(float(1 - single))))


@kernel
def pessimistic_error(counts: Floats, confidence: Confidence) -> float:
    """N·U(E, N), for a leaf with these class weights, N in all and E outside the majority."""
    n = 0.0
    for k in range(len(counts)):
        n += counts[k]
    if n < TOLERANCE:
        return 0.0
    errors = n - counts[majority(counts)]
    if confidence.level > 0.5:
        return errors
    if errors >= 1:
        return errors + _margin(n, errors, confidence.z)
    # The normal approximation fails near 0, so start from the exact limit for no error.
    at_zero = n * (1 - confidence.level ** (1 / n))
    return errors + at_zero + errors * (_margin(n, 1.0, confidence.z) - at_zero)


@kernel
def _margin(n: float, errors: float, z: float) -> float:
    """How many more errors the upper end of Wilson's interval stands for."""
    if errors + 0.5 >= n:
        return max(n - errors, 0.0)
    rate = (errors + 0.5) / n
    spread = z * math.sqrt(rate / n - rate * rate / n + z * z / (4 * n * n))
    return n * (rate + z * z / (2 * n) + spread) / (1 + z * z / n) - errors
