"""Numbers as zero or not."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.filter import TARGET_AS_COLUMN
from pukeko.core.model.ranges import chosen_columns, column_range, inverted
from pukeko.core.table import Table
from pukeko.filters.columns._editing import ColumnEditor


class NumericToBinary(ColumnEditor):
    """Give a numeric column two labels: 0 where it is exactly 0, and 1 elsewhere.

    Examples
    --------
    >>> import pandas as pd
    >>> NumericToBinary().fit_transform(pd.DataFrame({"debt": [0, 250]})).to_dict("list")
    {'debt_binarized': ['0', '1']}
    """

    _weka_name = "weka.filters.unsupervised.attribute.NumericToBinary"
    _refused_flags = TARGET_AS_COLUMN
    _reads_labels = False

    columns: Any = column_range("The columns to convert, if they are numeric.", positional=True)
    invert: bool = inverted()

    def _fit(self, table: Table) -> None:
        chosen = chosen_columns(self.columns, table, self.invert).tolist()
        numeric = {j: table.schema[j] for j in chosen if not table.schema.is_nominal[j]}
        new = {j: own.derived(f"{own.name}_binarized", ("0", "1")) for j, own in numeric.items()}
        self._edit_columns(table, new)

    def _new_values(self, number: int, values: Floats, table: Table) -> Floats:
        return np.abs(np.sign(values))

    def _is_sound(self) -> bool:
        return super()._is_sound() and bool((self._schema_out.n_labels[self._edited] == 2).all())
