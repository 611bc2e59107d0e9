"""Taking labels as text."""

from dataclasses import replace
from typing import Any

from pukeko.core.arrays import Floats
from pukeko.core.model.ranges import column_range
from pukeko.core.table import Table
from pukeko.filters._places import chosen_in_file, column_at
from pukeko.filters.columns._editing import ColumnEditor


class NominalToString(ColumnEditor):
    """Turn labels into plain text, as for StringToWordVector.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"town": pd.Categorical(["Oslo", "Lima"])})
    >>> NominalToString().fit_transform(X)["town"].dtype == "category"
    False
    """

    _weka_name = "weka.filters.unsupervised.attribute.NominalToString"

    columns: Any = column_range("The columns.", default="last", flag="-C", positional=True)

    def _fit(self, table: Table) -> None:
        columns = {j: column_at(table, j) for j in chosen_in_file(self.columns, table)}
        new = {j: replace(own, kind="text") for j, own in columns.items() if own.kind == "nominal"}
        self._edit_columns(table, new)

    def _new_values(self, number: int, values: Floats, table: Table) -> Floats:
        return values

    def _is_sound(self) -> bool:
        return super()._is_sound() and self._schema.agrees(self._schema_out)
