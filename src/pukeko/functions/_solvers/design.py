"""The design matrix of a linear model: standardised columns, and a column of ones."""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.scaling import Scaling
from pukeko.core.table import Table


class DenseDesign:
    """Products with the scaled predictors, the ones being the last column."""

    def __init__(self, columns: Floats, scaling: Scaling) -> None:
        self.columns = np.ones((len(columns) + 1, columns.shape[1]))
        np.subtract(columns, scaling.centre[:, None], out=self.columns[:-1])
        self.columns[:-1] /= scaling.spread[:, None]
        self.width = len(self.columns)

    def scores(self, coef: Floats) -> Floats:
        """For each model, a row of `coef`, its score on every row of the table."""
        return coef @ self.columns

    def moments(self, amounts: Floats) -> Floats:
        """For each row of `amounts`, its dot product with every column."""
        return amounts @ self.columns.T

    def square_moments(self, amounts: Floats) -> Floats:
        """Likewise, with the squares of the columns."""
        return amounts @ np.square(self.columns).T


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
