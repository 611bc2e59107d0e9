"""Declaring further labels."""

from collections.abc import Sequence

from pukeko.core.arrays import Floats
from pukeko.core.compat.text import java_order
from pukeko.core.data.schema import Column
from pukeko.core.options import switch, text
from pukeko.core.table import Table
from pukeko.filters._places import one_column, the_nominal_column
from pukeko.filters.columns._editing import LabelEditor, relabelled


class AddValues(LabelEditor):
    """Declare labels that a column does not have yet.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"sky": ["sun"]})
    >>> AddValues("sky", labels="fog,sun").fit_transform(X)["sky"].cat.categories.tolist()
    ['sun', 'fog']
    """

    _weka_name = "weka.filters.unsupervised.attribute.AddValues"
    _writes_dense_rows = True
    _needs_labels = True

    column: str = one_column("The column.")
    labels: str = text("-L", "The labels, parted by commas.", default="")
    sort: bool = switch("-S", "Then sort all labels.")

    def _positions(self, table: Table) -> Sequence[int]:
        return [the_nominal_column(self.column, table, self._name)]

    def _recoded(self, column: Column, codes: Floats) -> tuple[Column, Floats]:
        order = [*column.texts, *filter(None, map(str.strip, self.labels.split(",")))]
        return relabelled(
            column, column.texts, sorted(order, key=java_order) if self.sort else order
        )
