"""Bringing numeric columns to a common scale."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from pukeko.core.arrays import Bools, Floats, Ints, Matrix
from pukeko.core.data.statistics import Summary, summarise_target
from pukeko.core.stored import storable
from pukeko.core.table import Table


@storable(centre="columns", spread="columns")
class Scaling(NamedTuple):
    """The map x → (x − centre) / spread, column by column. An infinite spread gives 0."""

    centre: Floats
    spread: Floats

    @classmethod
    def identity(cls, n_columns: int) -> "Scaling":
        return cls(np.zeros(n_columns), np.ones(n_columns))

    @classmethod
    def to_unit_range(cls, summary: Summary) -> "Scaling":
        width = summary.high - summary.low
        return cls(summary.low, np.where(width > 0, width, np.inf))

    @classmethod
    def to_unit_deviation(cls, summary: Summary) -> "Scaling":
        return cls(summary.mean, np.where(summary.deviation > 0, summary.deviation, 1.0))

    @property
    def shape(self) -> tuple[int, ...]:
        return self.centre.shape

    def of(self, positions: Ints) -> "Scaling":
        return Scaling(self.centre[positions], self.spread[positions])

    def except_for(self, untouched: Bools) -> "Scaling":
        return Scaling(np.where(untouched, 0.0, self.centre), np.where(untouched, 1.0, self.spread))

    def apply(self, values: Floats) -> Floats:
        scaled = values - self.centre
        scaled /= self.spread
        return scaled

    def undo(self, scaled: Floats) -> Floats:
        return scaled * self.spread + self.centre

    def apply_sparse(self, matrix: Matrix) -> tuple[Matrix, Floats]:
        """A matrix that is still sparse, and the shift still to be subtracted from its rows."""
        scaled = matrix.copy()
        scaled.data /= self.spread[scaled.indices]
        return scaled, self.centre / self.spread

    def apply_sparse_centring(self, matrix: Matrix, centred: Bools) -> tuple[Matrix, Floats]:
        """Likewise, but the `centred` columns are filled in, and leave no shift to lose digits."""
        if self.centre[centred].any():
            ones = sparse.csr_array(np.ones((matrix.shape[0], 1)))
            matrix = matrix - ones @ sparse.csr_array(np.where(centred, self.centre, 0.0)[None])
        return self._replace(centre=np.where(centred, 0.0, self.centre)).apply_sparse(matrix)

    def unscale(self, coef: Floats, intercept: Floats) -> tuple[Floats, Floats]:
        """Linear models of the scaled columns, as models of the original ones."""
        coef = coef / self.spread
        return coef, intercept - coef @ self.centre


def target_scaling(table: Table) -> Scaling:
    """To a mean of 0 and a deviation of 1, whatever the size of the weights."""
    counted = table.with_weights(table.weights / table.weights.mean())
    return Scaling.to_unit_deviation(summarise_target(counted))
