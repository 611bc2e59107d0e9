"""Labels as their ranks."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.schema import Column
from pukeko.core.model.ranges import chosen_columns, column_range
from pukeko.core.table import Table
from pukeko.filters.columns._editing import LabelEditor


class OrdinalToNumeric(LabelEditor):
    """Replace each label by its place among the declared ones, from 0.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"size": pd.Categorical(["L", "S"], ["S", "M", "L"])})
    >>> OrdinalToNumeric().fit_transform(X)["size"].tolist()
    [2.0, 0.0]
    """

    _weka_name = "weka.filters.unsupervised.attribute.OrdinalToNumeric"

    columns: Any = column_range("The columns, if they are nominal.", positional=True)

    def _positions(self, table: Table) -> Sequence[int]:
        return chosen_columns(self.columns, table).tolist()

    def _recoded(self, column: Column, codes: Floats) -> tuple[Column, Floats]:
        return column.derived(column.name), np.arange(len(column.labels), dtype=np.float64)
