"""Sums of kernel values that multiply out to a polynomial of degree 1 or 2.

With few columns, Σ fᵢ·(xᵢ·z + c)² is far cheaper as zᵀAz + b·z + k than term by term.
"""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.functions._svm.points import Points
from pukeko.functions._svm.rows import Formula
from pukeko.functions.kernels import Kernel

_MOST_COLUMNS = 64  # with more, A is as large as the terms that it stands for
_BLOCK_ROWS = 1024


def short_formula(kernel: Kernel, points: Points) -> Formula | None:
    """The kernel's formula, if it pays to multiply it out on such points."""
    formula = kernel._formula(points)
    if formula is None or formula.gamma > 0 or not isinstance(points.rows, np.ndarray):
        return None
    is_narrow = points.shape[1] <= _MOST_COLUMNS
    return formula if formula.degree == 1 or (formula.degree == 2 and is_narrow) else None


class Polynomial(NamedTuple):
    squares: Floats | None
    slopes: Floats
    constant: float

    @classmethod
    def of(cls, formula: Formula, points: Points, factors: Floats) -> "Polynomial":
        """Σ fᵢ·k(xᵢ, z), as a function of z."""
        rows, c, total = points.rows, formula.constant, float(factors.sum())
        if formula.degree == 1:
            return cls(None, factors @ rows, c * total)
        return cls((rows.T * factors) @ rows, 2 * c * (factors @ rows), c * c * total)

    def plus(self, other: "Polynomial") -> "Polynomial":
        squares = (
            None if self.squares is None or other.squares is None else self.squares + other.squares
        )
        return Polynomial(squares, self.slopes + other.slopes, self.constant + other.constant)

    def at(self, points: Points) -> Floats:
        values = points.rows @ self.slopes + self.constant
        if self.squares is not None:
            for start in range(0, points.size, _BLOCK_ROWS):
                block = slice(start, start + _BLOCK_ROWS)
                rows = points.rows[block]
                values[block] += np.einsum("ij,ij->i", rows @ self.squares, rows)
        return values
