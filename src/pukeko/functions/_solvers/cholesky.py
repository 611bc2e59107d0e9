"""Solving A·x = b for a symmetric, positive A, while rows and columns are taken out of it."""

from collections.abc import Callable

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.runtime.jit import glue, kernel, kernel_with
from pukeko.core.runtime.threads import checkpoint

Pause = Callable[[], None] | None
"""`checkpoint` from Python, to be called between spells of work, or None from a kernel."""

_LEAST_PIVOT = 1e-14  # of its diagonal entry: any less is rounding error
_SPELL_ROWS = 32
_TILE = 512


@glue
def factorise(matrix: Floats, ridge: float, pause: Pause = None) -> Floats:
    """The lower triangle L for which L·Lᵀ is the matrix with `ridge` added to its diagonal."""
    factor = np.zeros(matrix.shape)
    for start in range(0, len(factor), _SPELL_ROWS):
        if pause is not None:
            pause()
        _factorise_rows(matrix, ridge, start, factor)
    return factor


def factorise_in_place(matrix: Floats) -> None:
    """Turn the upper triangle of a large matrix into Lᵀ, by tiles, or raise LinAlgError."""
    n = len(matrix)
    for start in range(0, n, _TILE):
        band, done = slice(start, start + _TILE), matrix[:start]
        for first in range(start, n, _TILE):
            checkpoint()
            columns = slice(first, first + _TILE)
            rest = matrix[band, columns] - done[:, band].T @ done[:, columns]
            if first == start:
                corner = np.linalg.cholesky(rest.T)
                matrix[band, band] = corner.T
            else:
                matrix[band, columns] = np.linalg.solve(corner, rest)


@kernel_with(fastmath={"reassoc", "contract"})
def _factorise_rows(matrix: Floats, ridge: float, start: int, factor: Floats) -> None:
    for i in range(start, min(start + _SPELL_ROWS, len(factor))):
        for j in range(i + 1):
            overlap = 0.0
            for k in range(j):
                overlap += factor[i, k] * factor[j, k]
            rest = matrix[i, j] - overlap
            if j < i:
                factor[i, j] = rest / factor[j, j]
            else:
                factor[i, i] = np.sqrt(max(rest + ridge, _LEAST_PIVOT * matrix[i, i]))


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
