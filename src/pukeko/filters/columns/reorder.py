"""Putting columns in another order."""

from collections import Counter
from typing import Any

from pukeko.core.errors import OptionError
from pukeko.core.model.ranges import column_range, is_by_number
from pukeko.core.table import Table
from pukeko.filters._places import TARGET, chosen_in_file, column_at, file_order
from pukeko.filters.columns._arranging import Arranger


class Reorder(Arranger):
    """Give the columns as listed, and drop the others. A span such as last-first runs backwards.

    Examples
    --------
    >>> Reorder("last-first").fit_transform([[1, 2, 3]]).tolist()
    [[3.0, 2.0, 1.0]]
    """

    _weka_name = "weka.filters.unsupervised.attribute.Reorder"

    columns: Any = column_range("The columns, in their new order.", positional=True)

    def _fit(self, table: Table) -> None:
        order = chosen_in_file(self.columns, table, backwards=True)
        if order.count(TARGET) > 1:
            raise OptionError(f"Reorder lists the target {table.target.name!r} twice. Use Copy.")
        if TARGET not in order and not is_by_number(self.columns) and TARGET in file_order(table):
            order.append(TARGET)  # a list of predictors by name is not meant to drop it
        names, seen = [column_at(table, j).name for j in order], Counter[int]()
        if len(set(order)) < len(order):
            for place, j in enumerate(order):
                seen[j] += 1
                names[place] += f"_{seen[j]}"
        self._arrange(table, order, names)
