"""A small kernel matrix whose rows are computed when a step first needs them.

Most rows never become support vectors, so most of the matrix is never needed. And since all of this
is compiled, the pairs of classes run side by side without waiting for Python.
"""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.runtime.jit import kernel_with
from pukeko.functions._svm.formulas import exp_of_negative
from pukeko.functions._svm.points import Points
from pukeko.functions._svm.sums import add_rows


class Formula(NamedTuple):
    """exp(−gamma·‖x − z‖²) if gamma is positive, or else (x·z + constant) to a whole degree."""

    gamma: float = 0.0
    constant: float = 0.0
    degree: int = 1


class LazyRows(NamedTuple):
    values: Floats
    """The rows that are known, in the order in which they came."""
    slots: Ints
    """Where each row is, or −1; and last, how many are known."""
    diagonal: Floats
    columns: Floats
    """The points, a line for each coordinate."""
    squared_norms: Floats
    formula: Formula

    @classmethod
    def known(cls, gram: Floats) -> "LazyRows":
        diagonal = gram.diagonal().copy()
        return cls(gram, np.arange(len(gram) + 1), diagonal, gram[:0], diagonal, Formula())

    @classmethod
    def of(cls, points: Points, formula: Formula) -> "LazyRows":
        n, norms = points.size, points.squared_norms
        slots = np.full(n + 1, -1)
        slots[-1] = 0
        diagonal = np.ones(n) if formula.gamma else (norms + formula.constant) ** formula.degree
        return cls(np.empty((n, n)), slots, diagonal, points.rows.T.copy(), norms, formula)


@kernel_with(fastmath={"contract"})
def compute_row(rows: LazyRows, i: int) -> int:
    """Put row i in the next slot, and return that."""
    values, slots, _, columns, norms, (gamma, constant, degree) = rows
    slot = slots[i] = slots[-1]
    slots[-1] += 1
    row, every, x = values[slot], np.empty(len(columns), np.int32), np.empty(len(columns))
    for t in range(len(row)):
        row[t] = constant
    for j in range(len(columns)):
        every[j], x[j] = j, columns[j, i]
    add_rows(columns, every, np.int64(0).item(), x, row)
    own = norms[i]
    for t in range(len(row) if gamma else 0):
        row[t] = exp_of_negative(-gamma * max(own + norms[t] - 2 * row[t], 0.0))
    for t in range(len(row) if degree > 1 else 0):
        row[t] **= degree
    return slot
