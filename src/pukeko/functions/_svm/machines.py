"""Trained machines, and their outputs f(x) = Σ βᵢ·k(xᵢ, x) + b on new rows."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.overflow import SumsOverflowError
from pukeko.core.runtime.lanes import aligned_empty
from pukeko.core.runtime.threads import checkpoint, run_each
from pukeko.core.stored import storable
from pukeko.functions._svm.points import Compressed, Points, Source
from pukeko.functions._svm.polynomials import Polynomial, short_formula
from pukeko.functions._svm.solver import Solution
from pukeko.functions._svm.sums import add_terms
from pukeko.functions.kernels import NOT_FINITE, Kernel

_BLOCK_VALUES = 2**16  # so many kernel values at once fit the processor's cache
_BLOCK_ROWS = 512
_LINEAR_BLOCK_ROWS = 2048


@storable(
    support_rows="vectors",
    support="vectors, terms",
    intercepts="machines",
    weights="terms, machines",
)
class Machines(NamedTuple):
    """Machines that share their support vectors, so that each kernel value is computed once."""

    support_rows: Ints
    """Where the support vectors stood among the training points."""
    support: Points
    coefficients: Compressed
    """For each machine, the support vectors that it uses, in order, and their β."""
    intercepts: Floats
    weights: Floats | None
    """For the linear kernel, Σ βᵢ·xᵢ: one column per machine."""

    def coefficient_matrix(self) -> sparse.csr_array:
        """β, with a row for each machine and a column for each support vector."""
        starts, places, values = self.coefficients
        shape = (self.intercepts.size, self.support.size)
        return sparse.csr_array((values, places, starts), shape=shape)

    @property
    def shape(self) -> tuple[int, int, int]:
        """The numbers of machines, of support vectors and of their coordinates."""
        return self.intercepts.size, *self.support.shape

    def _is_sound(self) -> bool:
        places = self.coefficients.places
        return (
            self.coefficients.starts.size == self.intercepts.size + 1
            and bool(((places >= 0) & (places < self.support.size)).all())
            and self.coefficient_matrix().has_sorted_indices
        )


def assemble(kernel: Kernel, points: Points, solved: Sequence[tuple[Ints, Solution]]) -> Machines:
    """Gather machines, each given as the rows of `points` it was trained on and its solution."""
    if not solved:  # a single class has no pairs, and gets one machine without vectors
        solved = [(np.zeros(0, np.int64), Solution(np.zeros(0), 0.0, 0))]
    used = []
    for rows, solution in solved:
        support = solution.coefficients.nonzero()[0]
        support = support[rows[support].argsort(kind="stable")]
        used.append((rows[support], solution.coefficients[support]))
    all_rows = np.concatenate([rows for rows, _ in used])
    is_support = np.bincount(all_rows, minlength=points.size) > 0
    support_rows, places = np.flatnonzero(is_support), (is_support.cumsum() - 1)[all_rows]
    coefficients = Compressed(
        starts=np.cumsum([0] + [rows.size for rows, _ in used], dtype=np.int32),
        places=places.astype(np.int32),
        values=np.concatenate([values for _, values in used]),
    )
    intercepts = np.array([solution.intercept for _, solution in solved])
    machines = Machines(support_rows, points.take(support_rows), coefficients, intercepts, None)
    if not kernel._is_linear:
        return machines
    weights = machines.support.combine(machines.coefficient_matrix())
    return machines._replace(weights=np.ascontiguousarray(weights.T))


def outputs(
    machines: Machines,
    kernel: Kernel,
    points: Source,
    finish: Callable[[Floats], Floats] = np.transpose,
) -> Floats:
    """Every machine's output on every point.

    `finish` turns the outputs for a block of points, one row per machine, into one row per point.
    It may boil them down, so that many machines and many points need little memory.
    """
    n_rows = _BLOCK_ROWS if machines.weights is None else _LINEAR_BLOCK_ROWS
    polynomials = _as_polynomials(machines, kernel)

    def run_block(start: int) -> Floats:
        block = points.take(slice(start, start + n_rows))
        with np.errstate(all="ignore"):  # overflow is reported below
            if polynomials:
                sums = np.array([polynomial.at(block) for polynomial in polynomials])
            elif machines.weights is None:
                sums = _expand(machines, kernel, block.by_column())
            else:
                sums = block.project(machines.weights).T
        if not np.isfinite(sums).all():
            raise SumsOverflowError(NOT_FINITE)
        return finish(sums + machines.intercepts[:, np.newaxis])

    is_costly = machines.weights is None and not polynomials
    cells = points.size * (machines.support.size if is_costly else 1)
    return np.concatenate(run_each(run_block, range(0, max(points.size, 1), n_rows), cells=cells))


def _as_polynomials(machines: Machines, kernel: Kernel) -> list[Polynomial]:
    """One for each machine, if together they are smaller than the support vectors."""
    n_machines, n_vectors, width = machines.shape
    if machines.weights is not None or n_machines * width >= n_vectors:
        return []
    if (formula := short_formula(kernel, machines.support)) is None:
        return []
    starts, places, values = machines.coefficients
    with np.errstate(all="ignore"):
        return [
            Polynomial.of(formula, machines.support.take(places[start:stop]), values[start:stop])
            for start, stop in pairwise(starts)
        ]


def _expand(machines: Machines, kernel: Kernel, block: Points) -> Floats:
    """Σ βᵢ·k(xᵢ, x) for each machine and each x of the block."""
    sums = aligned_empty(machines.intercepts.size, block.size)
    sums.fill(0)
    done = machines.coefficients.starts[:-1].copy()
    n_vectors = _BLOCK_VALUES // max(block.size, 1)
    space = aligned_empty(n_vectors, block.size)
    for first in range(0, machines.support.size, n_vectors):
        checkpoint()
        vectors = machines.support.take(slice(first, first + n_vectors))
        gram = space[: vectors.size]
        kernel._fill(vectors, block, gram)
        add_terms(machines.coefficients, done, first, gram, sums)
    return sums
