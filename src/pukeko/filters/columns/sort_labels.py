"""Sorting the declared labels."""

from collections.abc import Sequence
from typing import Any

from pukeko.core.arrays import Floats
from pukeko.core.compat.text import java_order
from pukeko.core.data.schema import Column
from pukeko.core.model.ranges import column_range, inverted
from pukeko.core.options import choice
from pukeko.core.table import Table
from pukeko.filters._places import chosen_in_file
from pukeko.filters.columns._editing import LabelEditor, relabelled


class SortLabels(LabelEditor):
    """Declare a column's labels in alphabetical order. Every row keeps its label.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"sky": ["sun", "Rain", "fog"]})
    >>> SortLabels().fit_transform(X)["sky"].cat.categories.tolist()
    ['fog', 'Rain', 'sun']
    """

    _weka_name = "weka.filters.unsupervised.attribute.SortLabels"
    _writes_dense_rows = True

    columns: Any = column_range("The columns, if they are nominal.", positional=True)
    invert: bool = inverted()
    case: str = choice(
        "-S",
        "Whether case counts.",
        default="ignored",
        words={"counts": "CASE", "ignored": "NON-CASE"},
    )

    def _positions(self, table: Table) -> Sequence[int]:
        return chosen_in_file(self.columns, table, self.invert)

    def _recoded(self, column: Column, codes: Floats) -> tuple[Column, Floats]:
        def key(label: str) -> bytes:
            return java_order(label if self.case == "counts" else label.lower())

        return relabelled(column, column.texts, sorted(column.texts, key=key))
