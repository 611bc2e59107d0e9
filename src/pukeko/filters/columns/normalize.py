"""Normalize: each numeric column in a fixed range."""

import numpy as np

from pukeko.core.data.scaling import Scaling
from pukeko.core.data.statistics import summarise
from pukeko.core.options import real
from pukeko.core.table import Table
from pukeko.filters.columns._scaling import ScalingFilter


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

    def _scaling(self, table: Table) -> Scaling:
        summary = summarise(table, deviations=False)
        spread = Scaling.to_unit_range(summary).spread / self.scale
        shift = self.translation * (summary.high - summary.low) / self.scale
        return Scaling(summary.low - shift, spread)


class SparseNormalize(Normalize):
    """For a learner of sparse rows: only the columns that are shifted are filled in."""

    def _transform(self, table: Table) -> Table:
        if not table.is_sparse:
            return super()._transform(table)
        scaling, every = Scaling(self.centre_, self.spread_), np.ones(table.n_columns, np.bool_)
        return table.with_predictors(scaling.apply_sparse_centring(table.matrix, every)[0])
