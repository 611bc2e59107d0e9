"""The base of the filters that shift and stretch numeric columns."""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.overflow import overflow_error
from pukeko.core.data.scaling import Scaling
from pukeko.core.filter import TARGET_AS_COLUMN, Filter
from pukeko.core.stored import stored
from pukeko.core.table import Table


class ScalingFilter(Filter):
    _refused_flags = TARGET_AS_COLUMN
    _reads_labels = False
    _rescales = True

    centre_: Floats = stored("columns")
    spread_: Floats = stored("columns")

    def _scaling(self, table: Table) -> Scaling:
        raise NotImplementedError

    def _fit(self, table: Table) -> None:
        scaling = self._scaling(table)
        self.centre_, self.spread_ = scaling.except_for(table.schema.is_nominal)

    def _transform(self, table: Table) -> Table:
        scaling = Scaling(self.centre_, self.spread_)
        with np.errstate(over="ignore"):
            if table.is_sparse and not (self.centre_ / self.spread_).any():
                matrix, _ = scaling.apply_sparse(table.matrix)
                cells = matrix.data
            else:
                matrix = cells = scaling.apply(table.columns.T)
        if np.isinf(cells).any():
            raise overflow_error(self._name, table)
        return table.with_predictors(matrix).marked_sparse(table.is_sparse or table.was_sparse)

    def _is_sound(self) -> bool:
        nominal = self._schema.is_nominal
        return bool((self.centre_[nominal] == 0).all() and (self.spread_[nominal] == 1).all())
