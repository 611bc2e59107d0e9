"""Exchanging two declared labels."""

from collections.abc import Sequence
from typing import Any

from pukeko.core.arrays import Floats
from pukeko.core.data.schema import Column
from pukeko.core.table import Table
from pukeko.filters._places import label_range, one_column, the_label, the_nominal_column
from pukeko.filters.columns._editing import LabelEditor, relabelled


class SwapValues(LabelEditor):
    """Exchange the places of two labels in a column's declaration. Every row keeps its label.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"sky": pd.Categorical(["sun", "fog"])})
    >>> SwapValues("sky").fit_transform(X)["sky"].cat.categories.tolist()
    ['sun', 'fog']
    """

    _weka_name = "weka.filters.unsupervised.attribute.SwapValues"
    _needs_labels = True

    column: str = one_column("The column.")
    first: Any = label_range("-F", "One label.", default="first")
    second: Any = label_range("-S", "The other.", default="last")

    def _positions(self, table: Table) -> Sequence[int]:
        return [the_nominal_column(self.column, table, self._name)]

    def _recoded(self, column: Column, codes: Floats) -> tuple[Column, Floats]:
        one, other = the_label(self.first, column), the_label(self.second, column)
        order = list(column.texts)
        order[one], order[other] = order[other], order[one]
        return relabelled(column, column.texts, order)
