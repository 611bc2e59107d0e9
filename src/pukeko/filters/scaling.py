"""Bringing numeric columns to a common scale."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Matrix
from pukeko.core.filter import TARGET_AS_COLUMN, Filter
from pukeko.core.options import real
from pukeko.core.statistics import Summary, summarise
from pukeko.core.table import Table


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

    def except_for(self, untouched: Bools) -> "Scaling":
        return Scaling(np.where(untouched, 0.0, self.centre), np.where(untouched, 1.0, self.spread))

    def apply(self, values: Floats) -> Floats:
        scaled = values - self.centre
        scaled /= self.spread
        return scaled

    def apply_sparse(self, matrix: Matrix) -> tuple[Matrix, Floats]:
        """A matrix that is still sparse, and the shift still to be subtracted from its rows."""
        scaled = matrix.copy()
        scaled.data /= self.spread[scaled.indices]
        return scaled, self.centre / self.spread

    def unscale(self, coef: Floats, intercept: Floats) -> tuple[Floats, Floats]:
        """Linear models of the scaled columns, as models of the original ones."""
        coef = coef / self.spread
        return coef, intercept - coef @ self.centre


class ScalingFilter(Filter):
    _refused_flags = TARGET_AS_COLUMN

    def _scaling(self, summary: Summary) -> Scaling:
        raise NotImplementedError

    def _fit(self, table: Table) -> None:
        scaling = self._scaling(summarise(table))
        self.centre_, self.spread_ = scaling.except_for(table.schema.is_nominal)

    def _transform(self, table: Table) -> Table:
        scaling = Scaling(self.centre_, self.spread_)
        if table.is_sparse and not (self.centre_ / self.spread_).any():
            return table.with_predictors(scaling.apply_sparse(table.matrix)[0])
        return table.with_predictors(scaling.apply(table.columns.T))


class Normalize(ScalingFilter):
    """Map each numeric column's training range to [0, 1]. A constant column becomes 0.

    Attributes
    ----------
    centre_, spread_ : ndarray of shape (n_columns,)
        A value x becomes (x − centre) / spread.

    Examples
    --------
    >>> Normalize().fit_transform([[2.0], [3.0], [6.0]]).ravel().tolist()
    [0.0, 0.25, 1.0]
    """

    _weka_name = "weka.filters.unsupervised.attribute.Normalize"

    scale: float = real("-S", "Width of the new range.", default=1.0, above=0)
    translation: float = real("-T", "Lower end of the new range.", default=0.0)

    def _scaling(self, summary: Summary) -> Scaling:
        spread = Scaling.to_unit_range(summary).spread / self.scale
        shift = self.translation * (summary.high - summary.low) / self.scale
        return Scaling(summary.low - shift, spread)


class Standardize(ScalingFilter):
    """Give each numeric column a weighted mean of 0 and a standard deviation of 1.

    Attributes
    ----------
    centre_, spread_ : ndarray of shape (n_columns,)
        A value x becomes (x − centre) / spread.

    Examples
    --------
    >>> Standardize().fit_transform([[1.0], [3.0], [5.0]]).ravel().tolist()
    [-1.0, 0.0, 1.0]
    """

    _weka_name = "weka.filters.unsupervised.attribute.Standardize"

    def _scaling(self, summary: Summary) -> Scaling:
        return Scaling.to_unit_deviation(summary)
