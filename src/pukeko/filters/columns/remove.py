"""Dropping columns."""

from typing import Any

from pukeko.core.arrays import Ints
from pukeko.core.filter import Filter
from pukeko.core.model.ranges import chosen_columns, column_range, expand_range
from pukeko.core.options import switch
from pukeko.core.stored import stored
from pukeko.core.table import NO_TARGET, Table


class Remove(Filter):
    """Drop the chosen columns, or keep them alone.

    Examples
    --------
    >>> import pandas as pd
    >>> Remove(["id"]).fit_transform(pd.DataFrame({"id": [7], "age": [31]}))
        age
    0  31.0
    """

    _weka_name = "weka.filters.unsupervised.attribute.Remove"
    _ignores_class = True
    _reads_labels = False

    columns: Any = column_range("The columns to drop.", default="", positional=True)
    invert: bool = switch("-V", "Keep these columns instead, in the order listed.")

    _kept: Ints = stored("any")

    def _fit(self, table: Table) -> None:
        self._kept = chosen_columns(self.columns, table, not self.invert)
        kept = table.select(self._kept)
        if self.invert and isinstance(self.columns, str) and table.target is not NO_TARGET:
            listed = list(dict.fromkeys(expand_range(self.columns, table.n_columns + 1)))
            if (place := table.schema.target_place) in listed:
                kept = kept.with_target_at(listed.index(place))
        self._schema_out = kept.schema

    def _transform(self, table: Table) -> Table:
        return table.select(self._kept).with_target_at(self._schema_out.target_place)
