"""The design matrix of a linear model: standardised columns, and a column of ones."""

from collections.abc import Iterator

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.scaling import Scaling
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table

_FAR = 100  # spreads from 0, beyond which centring after a product would lose too many digits
_EXTREME = 1e50
_BLOCK_CELLS = 2**16
_LEAST_BLOCK_ROWS = 256


class DenseDesign:
    """Products with the scaled predictors, the ones being the last column.

    If that is exact enough, it is the products that are scaled, which spares a copy of the table.
    """

    def __init__(self, columns: Floats, scaling: Scaling) -> None:
        centre, spread = scaling
        is_tame = (np.abs(centre) <= _FAR * spread) & (spread > 1 / _EXTREME) & (spread < _EXTREME)
        if not is_tame.all():
            columns, scaling = scaling.apply(columns.T).T, Scaling.identity(len(columns))
        self._columns, self._scaling, self.width = columns, scaling, len(columns) + 1

    def take(self, rows: slice) -> "DenseDesign":
        return DenseDesign(self._columns[:, rows].copy(), self._scaling)

    def scores(self, coef: Floats) -> Floats:
        """For each model, a row of `coef`, its score on every row of the table."""
        slopes, intercepts = self._scaling.unscale(coef[:, :-1], coef[:, -1])
        scores = slopes @ self._columns
        scores += intercepts[:, None]
        return scores

    def moments(self, amounts: Floats) -> Floats:
        """For each row of `amounts`, its dot product with every column."""
        (centre, spread), totals = self._scaling, amounts.sum(axis=1, keepdims=True)
        return np.hstack([(amounts @ self._columns.T - totals * centre) / spread, totals])

    def square_moments(self, amounts: Floats) -> Floats:
        """Likewise, with the squares of the columns."""
        moments = np.zeros((len(amounts), self.width))
        for rows, block in self.blocks():
            moments += amounts[:, rows] @ np.square(block, out=block).T
        return moments

    def weighted_gram(self, weights: Floats) -> Floats:
        """Σ wᵢxᵢxᵢᵀ, for weights that are not negative."""
        gram = np.zeros((self.width, self.width))
        for rows, block in self.blocks():
            block *= np.sqrt(weights[rows])
            gram += block @ block.T
        return gram

    def blocks(self, cells_per_row: int = 0) -> Iterator[tuple[slice, Floats]]:
        """Copies of a few rows at a time, a line for each column."""
        (centre, spread), n_rows = self._scaling, self._columns.shape[1]
        step = max(_LEAST_BLOCK_ROWS, _BLOCK_CELLS // max(self.width, cells_per_row))
        for start in range(0, n_rows, step):
            checkpoint()
            rows = slice(start, min(start + step, n_rows))
            block = np.empty((self.width, rows.stop - start))
            np.subtract(self._columns[:, rows], centre[:, None], out=block[:-1])
            block[:-1] *= 1 / spread[:, None]
            block[-1] = 1
            yield rows, block


class SparseDesign:
    """The same products for a sparse table.

    Columns that are mostly filled go to a dense design, with the ones. The others are centred on
    the way, never in memory.
    """

    def __init__(self, table: Table, scaling: Scaling) -> None:
        stored = table.matrix.tocsc()
        is_full = 2 * np.diff(stored.indptr) > len(table)
        full, self._thin = np.flatnonzero(is_full), np.flatnonzero(~is_full)
        self._dense = DenseDesign(stored[:, full].toarray(order="F").T, scaling.of(full))
        self._full, self.width = np.append(full, table.n_columns), table.n_columns + 1
        self._matrix, self._shift = scaling.of(self._thin).apply_sparse(
            stored[:, self._thin].tocsr()
        )
        self._squares = self._matrix.power(2)

    def scores(self, coef: Floats) -> Floats:
        slopes = coef[:, self._thin]
        thin = self._matrix @ slopes.T - slopes @ self._shift
        return self._dense.scores(coef[:, self._full]) + thin.T

    def moments(self, amounts: Floats) -> Floats:
        full = self._dense.moments(amounts)
        return self._joined(full, amounts @ self._matrix - full[:, -1:] * self._shift)

    def square_moments(self, amounts: Floats) -> Floats:
        full = self._dense.square_moments(amounts)
        squares = amounts @ self._squares - 2 * (amounts @ self._matrix) * self._shift
        return self._joined(full, squares + full[:, -1:] * self._shift**2)

    def _joined(self, full: Floats, thin: Floats) -> Floats:
        joined = np.empty((len(full), self.width))
        joined[:, self._full], joined[:, self._thin] = full, thin
        return joined


Design = DenseDesign | SparseDesign


def design_of(table: Table, scaling: Scaling) -> Design:
    return SparseDesign(table, scaling) if table.is_sparse else DenseDesign(table.columns, scaling)
