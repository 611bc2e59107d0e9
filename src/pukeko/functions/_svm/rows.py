"""A small kernel matrix whose rows are computed when a step first needs them.

Most rows never become support vectors, so most of the matrix is never needed. And since all of this
is compiled, the pairs of classes run side by side without waiting for Python.
"""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.runtime.jit import inline_kernel, kernel_with
from pukeko.functions._svm.formulas import exp_of_negative
from pukeko.functions._svm.points import Points
from pukeko.functions._svm.sums import add_rows

_UNKNOWN = -1


class Formula(NamedTuple):
    """exp(−gamma·‖x − z‖²) if gamma is positive, or else (x·z + constant) to a whole degree."""

    gamma: float = 0.0
    constant: float = 0.0
    degree: int = 1


class LazyRows(NamedTuple):
    values: Floats
    """The rows that are known, in the order in which they came."""
    slots: Ints
    """Where each row of the matrix is among the values, if it is known."""
    n_known: Ints
    """One number, in an array so that kernels can change it."""
    diagonal: Floats
    columns: Floats
    """The points, a line for each coordinate."""
    squared_norms: Floats
    formula: Formula

    @classmethod
    def known(cls, gram: Floats) -> "LazyRows":
        """A matrix that is all there, and so needs no points and no formula."""
        return cls(
            values=gram,
            slots=np.arange(len(gram)),
            n_known=np.array([len(gram)]),
            diagonal=gram.diagonal().copy(),
            columns=np.empty((0, 0)),
            squared_norms=np.empty(0),
            formula=Formula(),
        )

    @classmethod
    def of(cls, points: Points, formula: Formula) -> "LazyRows":
        n, norms = points.size, points.squared_norms
        diagonal = np.ones(n) if formula.gamma > 0 else (norms + formula.constant) ** formula.degree
        return cls(
            values=np.empty((n, n)),
            slots=np.full(n, _UNKNOWN),
            n_known=np.array([0]),
            diagonal=diagonal,
            columns=points.rows.T.copy(),
            squared_norms=norms,
            formula=formula,
        )


@inline_kernel
def row_of(gram: LazyRows, i: int) -> Floats:
    """Row i of the matrix, which is computed if this is its first use."""
    if gram.slots[i] == _UNKNOWN:
        gram.slots[i] = gram.n_known[0]
        gram.n_known[0] += 1
        _compute_row(gram, i, gram.values[gram.slots[i]])
    return gram.values[gram.slots[i]]


@kernel_with(fastmath={"contract"})
def _compute_row(gram: LazyRows, i: int, row: Floats) -> None:
    columns, norms = gram.columns, gram.squared_norms
    gamma, constant, degree = gram.formula
    every, x = np.empty(len(columns), np.int32), np.empty(len(columns))
    for j in range(len(columns)):
        every[j], x[j] = j, columns[j, i]
    for t in range(len(row)):
        row[t] = constant
    first = np.int64(0).item()  # for a literal 0, Numba would compile `add_rows` once more
    add_rows(columns, every, first, x, row)  # row[t] = constant + xᵢ·xₜ
    if gamma > 0:
        own = norms[i]
        for t in range(len(row)):
            row[t] = exp_of_negative(-gamma * max(own + norms[t] - 2 * row[t], 0.0))
    elif degree > 1:
        for t in range(len(row)):
            row[t] **= degree
