"""An empty column."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.schema import UNUSED_LABEL, Column
from pukeko.core.filter import Filter
from pukeko.core.options import choice, text
from pukeko.core.table import Table
from pukeko.filters._places import one_column
from pukeko.filters.columns._adding import ColumnAdder

_KINDS = {"numeric": "NUM", "nominal": "NOM", "text": "STR", "date": "DAT"}


class Add(ColumnAdder):
    """Insert a column in which every value is missing, as a target that a test file lacks.

    Examples
    --------
    >>> import pandas as pd
    >>> Add(name="grade", labels="pass,fail").fit_transform(pd.DataFrame({"age": [31]}))
        age grade
    0  31.0   NaN
    """

    _weka_name = "weka.filters.unsupervised.attribute.Add"
    _ignored_flags = {**Filter._ignored_flags, "-W 1.0": True, "-W 1": True}

    name: str = text("-N", "Its name.", default="unnamed")
    kind: Any = choice("-T", "Its kind.", default="numeric", words=_KINDS)
    labels: str = text("-L", "Its labels, parted by commas. They make it nominal.", default="")
    place: str = one_column("Where it ends up, counted from 1.")
    date_pattern: str = text("-F", "How Weka's command line declares a date.", default="")

    def _date_patterns(self) -> dict[str, str]:
        return {self.name: self.date_pattern} if self.date_pattern else {}

    def _fit(self, table: Table) -> None:
        labels = tuple(dict.fromkeys(filter(None, map(str.strip, self.labels.split(",")))))
        if labels:
            column = Column(self.name, "nominal", labels)
        else:
            column = Column(self.name, self.kind)
            column = replace(column, labels=UNUSED_LABEL) if column.is_nominal else column
        self._add_columns(table, [column], self.place)

    def _added_values(self, table: Table) -> Sequence[Floats]:
        return [np.full(len(table), np.nan)]
