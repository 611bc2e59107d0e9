"""Rows as a kernel sees them, dense or sparse, with their dot products and distances."""

import sys
from typing import NamedTuple, Protocol

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist

from pukeko.core.arrays import Floats, Indices, Ints, Matrix
from pukeko.core.runtime.jit import kernel
from pukeko.core.stored import storable
from pukeko.functions._svm.formulas import dots_to_distances


@storable(rows="points, width", squared_norms="points", shift="width", overlaps="points")
class Points(NamedTuple):
    """The points x − s, for the rows x of a matrix and one shift s.

    Subtracting s would fill a sparse matrix, so it is carried beside the rows, and

        (x − s)·(z − s) = x·z − overlap(x) − overlap(z),  where overlap(x) = s·x − s·s/2.
    """

    rows: Matrix
    squared_norms: Floats
    shift: Floats | None = None
    overlaps: Floats | None = None

    @property
    def size(self) -> int:
        return self.squared_norms.size

    @property
    def shape(self) -> tuple[int, int]:
        return self.size, self.rows.shape[1]

    def take(self, chosen: Ints | Indices | slice) -> "Points":
        overlaps = None if self.overlaps is None else self.overlaps[chosen]
        if isinstance(chosen, slice) or not isinstance(self.rows, np.ndarray):
            rows = self.rows[chosen]
        else:
            rows = self.rows.take(chosen, axis=0)  # several times faster than indexing
        return Points(rows, self.squared_norms[chosen], self.shift, overlaps)

    def by_column(self) -> "Points":
        """The same points, stored to suit the second argument of `dot_products`."""
        rows = self.rows.tocsc() if sparse.issparse(self.rows) else np.asfortranarray(self.rows)
        return self._replace(rows=rows)

    def distance_error(self) -> float:
        """How far rounding may put out a squared distance that is found from dot products."""
        return sys.float_info.epsilon * float(self.squared_norms.max(initial=0))

    def coordinates(self) -> Matrix:
        """The matrix of x − s, which is dense if there is a shift."""
        if self.shift is not None:
            return self.rows.toarray() - self.shift
        return self.rows.tocsr() if sparse.issparse(self.rows) else self.rows

    def combine(self, factors: Matrix) -> Floats:
        """The sum of the points, each times its factor; or one such sum for each line of them."""
        total = factors @ self.rows
        total = total.toarray() if sparse.issparse(total) else total
        if self.shift is None:
            return total
        return total - np.multiply.outer(factors.sum(axis=-1), self.shift)

    def project(self, directions: Floats) -> Floats:
        """The dot product of every point with one direction, or with each column of several."""
        products = self.rows @ directions
        return products if self.shift is None else products - self.shift @ directions

    def _is_sound(self) -> bool:
        if (self.shift is None) != (self.overlaps is None):
            return False
        if sparse.issparse(self.rows):
            return True
        return (
            type(self.rows) is np.ndarray and self.rows.dtype == np.float64 and self.shift is None
        )


class Source(Protocol):
    """Points that are wanted a block at a time, and so need not all exist at once."""

    @property
    def size(self) -> int: ...

    def take(self, chosen: slice) -> Points: ...


def as_points(rows: Matrix, shift: Floats | None = None) -> Points:
    """The rows of a matrix less `shift`, which only a sparse matrix may have."""
    if not sparse.issparse(rows):
        rows = np.ascontiguousarray(rows, dtype=np.float64)
        return Points(rows, np.einsum("ij,ij->i", rows, rows))
    rows = sparse.csr_array(rows, dtype=np.float64)
    squared_norms = rows.power(2) @ np.ones(rows.shape[1])
    if shift is None or not shift.any():
        return Points(rows, squared_norms)
    overlaps = rows @ shift - shift @ shift / 2
    squared_norms -= 2 * overlaps
    squared_norms[squared_norms < 1e-14 * (shift @ shift)] = 0  # x = s, but for rounding
    return Points(rows, squared_norms, shift, overlaps)


def dot_products(a: Points, b: Points, out: Floats) -> None:
    """Set out[i, j] to aᵢ·bⱼ. Both sets are dense, or both sparse with the same shift."""
    if not sparse.issparse(a.rows):
        np.matmul(a.rows, b.rows.T, out=out)
        return
    if a.overlaps is None or b.overlaps is None:
        out.fill(0)
    else:
        np.add.outer(-a.overlaps, -b.overlaps, out=out)
    _add_sparse_products(Compressed.of(a.rows.tocsr()), Compressed.of(b.rows.tocsc()), out)


def squared_distances(a: Points, b: Points, out: Floats, most_error: float) -> None:
    """Set out[i, j] to ‖aᵢ − bⱼ‖², with about `most_error` at most where they are close."""
    if a.distance_error() <= most_error:
        dot_products(a, b, out)
        dots_to_distances(out, a.squared_norms, b.squared_norms)
    # Far from the origin that short cut would lose the distance in rounding, so subtract.
    elif not sparse.issparse(a.rows):
        cdist(a.rows, b.rows, "sqeuclidean", out=out)
    else:
        b_rows = b.rows.tocsr()
        for i in range(a.size):
            out[i] = (b_rows - a.rows[np.full(b.size, i)]).power(2).sum(axis=1)


@storable(starts="any", places="cells", values="cells")
class Compressed(NamedTuple):
    """A sparse matrix for Numba: line i has `values` at `places`, from starts[i] to starts[i+1]."""

    starts: Indices
    places: Indices
    values: Floats

    @classmethod
    def of(cls, matrix: Matrix) -> "Compressed":
        """The rows of a CSR matrix, or the columns of a CSC one."""
        starts, places = (np.asarray(part, np.int32) for part in (matrix.indptr, matrix.indices))
        return cls(starts, places, matrix.data)

    def _is_sound(self) -> bool:
        """The lines follow each other, and use up the values."""
        starts = self.starts
        return (
            starts.size > 0
            and starts[0] == 0
            and starts[-1] == self.values.size
            and bool((starts[:-1] <= starts[1:]).all())
        )


@kernel
def _add_sparse_products(a_rows: Compressed, b_columns: Compressed, out: Floats) -> None:
    """out += A Bᵀ, meeting only the pairs of entries that share a column."""
    for i in range(out.shape[0]):
        for entry in range(a_rows.starts[i], a_rows.starts[i + 1]):
            column, value = a_rows.places[entry], a_rows.values[entry]
            for other in range(b_columns.starts[column], b_columns.starts[column + 1]):
                out[i, b_columns.places[other]] += value * b_columns.values[other]
