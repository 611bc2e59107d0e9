"""Loops that turn a block of dot products into kernel values, in place.

They have no branches and call no library function, so they compile to vector instructions.
"""

import math

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.runtime.jit import kernel, kernel_with

_fused_kernel = kernel_with(fastmath={"contract"})  # a·b + c may be one instruction

_LOG2_E = 1 / math.log(2)
_LN2_HIGH = round(math.log(2) * 2**32) / 2**32  # so short that k times it is exact
_LN2_LOW = -4.2009150726810846e-11  # ln 2 − _LN2_HIGH
_TAYLOR = tuple(1 / math.factorial(degree) for degree in range(12, -1, -1))
_ROUNDER = 1.5 * 2**52  # adding this leaves the nearest integer in a double's lowest bits
_LEAST_EXPONENT = -200.0  # as good as −∞, while products stay clear of slow subnormal numbers
MOST_MULTIPLICATIONS = 32


@_fused_kernel
def exp_of_negative(x: float) -> float:
    """eˣ for x ≤ 0, to 15 digits: x = k·ln 2 + r, so eˣ = 2ᵏ·eʳ, and r is small."""
    x = _LEAST_EXPONENT if x < _LEAST_EXPONENT else x
    rounded = x * _LOG2_E + _ROUNDER
    k = rounded - _ROUNDER
    r = x - k * _LN2_HIGH - k * _LN2_LOW
    series = 0.0
    for coefficient in _TAYLOR:
        series = series * r + coefficient
    two_to_k = np.int64((np.float64(rounded).view(np.int64) + 1023) << 52).view(np.float64)
    return series * float(two_to_k)


@_fused_kernel
def decay(values: Floats, rate: float) -> None:
    """v ← exp(−rate·v), for v ≥ 0."""
    flat = values.reshape(values.size)
    for i in range(flat.size):
        flat[i] = exp_of_negative(-rate * flat[i])


@kernel
def dots_to_distances(dots: Floats, a_squared_norms: Floats, b_squared_norms: Floats) -> None:
    """a·b ← ‖a − b‖² = ‖a‖² + ‖b‖² − 2·a·b, which rounding must not make negative."""
    for i in range(dots.shape[0]):
        a_squared_norm = a_squared_norms[i]
        for j in range(dots.shape[1]):
            distance = a_squared_norm + b_squared_norms[j] - 2 * dots[i, j]
            dots[i, j] = 0.0 if distance < 0 else distance


def raise_to(values: Floats, exponent: float) -> None:
    """v ← v to the power `exponent`."""
    if exponent != round(exponent) or not 1 <= abs(exponent) <= MOST_MULTIPLICATIONS:
        np.power(values, exponent, out=values)
        return
    if abs(exponent) > 1:
        _multiply_out(values, int(abs(exponent)))
    if exponent < 0:
        np.reciprocal(values, out=values)


@kernel
def _multiply_out(values: Floats, exponent: int) -> None:
    """v ← v·v·…·v, which is many times faster than the general power function."""
    base = np.empty(values.shape[1])
    for i in range(values.shape[0]):
        for j in range(base.size):
            base[j] = values[i, j]
        for _ in range(exponent - 1):
            for j in range(base.size):
                values[i, j] *= base[j]
