"""The design matrix of a linear model: standardised columns, and a column of ones."""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.scaling import Scaling
from pukeko.core.table import Table


class DenseDesign:
    """Products with the scaled predictors, the ones being the last column."""

    def __init__(self, table: Table, scaling: Scaling) -> None:
        self.columns = np.ones((table.n_columns + 1, len(table)))
        np.subtract(table.columns, scaling.centre[:, None], out=self.columns[:-1])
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
    """The same products for a sparse table. Its columns are centred on the way, never in memory."""

    def __init__(self, table: Table, scaling: Scaling) -> None:
        self.matrix, self.shift = scaling.apply_sparse(table.matrix)
        self.width = table.n_columns + 1

    def scores(self, coef: Floats) -> Floats:
        slopes, intercepts = coef[:, :-1], coef[:, -1]
        return (self.matrix @ slopes.T + (intercepts - slopes @ self.shift)).T

    def moments(self, amounts: Floats) -> Floats:
        sums = amounts.sum(axis=1, keepdims=True)
        return np.hstack([amounts @ self.matrix - sums * self.shift, sums])

    def square_moments(self, amounts: Floats) -> Floats:
        sums = amounts.sum(axis=1, keepdims=True)
        squares = amounts @ self.matrix.power(2) - 2 * (amounts @ self.matrix) * self.shift
        return np.hstack([squares + sums * self.shift**2, sums])


Design = DenseDesign | SparseDesign


def design_of(table: Table, scaling: Scaling) -> Design:
    return (SparseDesign if table.is_sparse else DenseDesign)(table, scaling)
