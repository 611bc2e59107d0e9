"""Solving A·x = b for a symmetric, positive A, while rows and columns are taken out of it."""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.runtime.jit import kernel, kernel_with

_LEAST_PIVOT = 1e-14  # of its diagonal entry: any less is rounding error


@kernel_with(fastmath={"reassoc", "contract"})
def factorise(matrix: Floats, ridge: float) -> Floats:
    """The lower triangle L for which L·Lᵀ is the matrix with `ridge` added to its diagonal."""
    factor = np.zeros(matrix.shape)
    for i in range(len(factor)):
        for j in range(i + 1):
            overlap = 0.0
            for k in range(j):
                overlap += factor[i, k] * factor[j, k]
            rest = matrix[i, j] - overlap
            if j < i:
                factor[i, j] = rest / factor[j, j]
            else:
                factor[i, i] = np.sqrt(max(rest + ridge, _LEAST_PIVOT * matrix[i, i]))
    return factor


@kernel
def solve(factor: Floats, right_side: Floats) -> Floats:
    x = right_side.copy()
    for i in range(len(x)):
        for k in range(i):
            x[i] -= factor[i, k] * x[k]
        x[i] /= factor[i, i]
    for i in range(len(x) - 1, -1, -1):
        x[i] /= factor[i, i]
        for k in range(i):
            x[k] -= factor[i, k] * x[i]
    return x


@kernel
def without(factor: Floats, gone: int) -> Floats:
    """The factor of the matrix less one row and column, in n² steps instead of n³.

    Dropping the row leaves one entry above the diagonal in each later row. Rotations of
    neighbouring columns remove these, and do not change L·Lᵀ.
    """
    size = len(factor) - 1
    smaller = np.zeros((size, size))
    cosines, sines = np.empty(size), np.empty(size)
    for i in range(size):
        row = i if i < gone else i + 1
        for k in range(min(gone, i + 1)):
            smaller[i, k] = factor[row, k]
        carried = factor[row, gone]
        for k in range(gone, i + 1):
            entry = factor[row, k + 1]
            if k == i:
                length = np.sqrt(carried * carried + entry * entry)
                cosines[k], sines[k] = carried / length, entry / length
            smaller[i, k] = cosines[k] * carried + sines[k] * entry
            carried = cosines[k] * entry - sines[k] * carried
    return smaller
