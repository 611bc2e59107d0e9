"""Dropping columns by their kind."""

from pukeko.core.model.ranges import inverted
from pukeko.core.options import choice
from pukeko.core.table import Table
from pukeko.filters._places import TARGET, file_order
from pukeko.filters.columns._arranging import Arranger

_KINDS = {"text": "string", "nominal": "nominal", "numeric": "numeric", "date": "date"}


class RemoveType(Arranger):
    """Drop all predictors of one kind. Dates are not numeric here.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"name": ["Ann"], "age": [31]})
    >>> RemoveType().fit(X).get_feature_names_out().tolist()
    ['age']
    """

    _weka_name = "weka.filters.unsupervised.attribute.RemoveType"

    kind: str = choice(
        "-T", "The kind.", default="text", words=_KINDS | {"relational": "relational"}
    )
    invert: bool = inverted()

    def _fit(self, table: Table) -> None:
        def stays(j: int) -> bool:
            return j == TARGET or (table.schema[j].kind == self.kind) == self.invert

        self._arrange(table, list(filter(stays, file_order(table))))
