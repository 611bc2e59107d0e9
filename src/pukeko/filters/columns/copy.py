"""Copies of columns."""

from typing import Any

from pukeko.core.model.ranges import column_range, inverted
from pukeko.core.table import Table
from pukeko.filters._places import chosen_in_file, column_at, file_order
from pukeko.filters.columns._arranging import Arranger


class Copy(Arranger):
    """Add a copy of each chosen column at the end, for a later filter to change.

    Examples
    --------
    >>> import pandas as pd
    >>> Copy("age").fit(pd.DataFrame({"age": [31]})).get_feature_names_out().tolist()
    ['age', 'Copy of age']
    """

    _weka_name = "weka.filters.unsupervised.attribute.Copy"

    columns: Any = column_range("The columns to copy.", default="", positional=True)
    invert: bool = inverted()

    def _fit(self, table: Table) -> None:
        order, copied = file_order(table), chosen_in_file(self.columns, table, self.invert)
        names = [column_at(table, j).name for j in order]
        names += [f"Copy of {column_at(table, j).name}" for j in copied]
        self._arrange(table, order + copied, names)
