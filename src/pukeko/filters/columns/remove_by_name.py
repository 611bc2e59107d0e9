"""Dropping columns by their names."""

from pukeko.core.model.ranges import inverted
from pukeko.core.table import Table
from pukeko.filters._patterns import compiled, pattern
from pukeko.filters._places import TARGET, file_order
from pukeko.filters.columns._arranging import Arranger


class RemoveByName(Arranger):
    """Drop the predictors whose whole name matches a regular expression.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"order_id": [7], "age": [31]})
    >>> RemoveByName().fit(X).get_feature_names_out().tolist()
    ['age']
    """

    _weka_name = "weka.filters.unsupervised.attribute.RemoveByName"

    pattern: str = pattern("-E", "Case counts.", default="^.*id$")
    invert: bool = inverted()

    def _fit(self, table: Table) -> None:
        matches = compiled(self.pattern).fullmatch

        def stays(j: int) -> bool:
            return j == TARGET or bool(matches(table.schema[j].name)) == self.invert

        self._arrange(table, list(filter(stays, file_order(table))))
