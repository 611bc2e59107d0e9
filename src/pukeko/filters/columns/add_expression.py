"""A new column from a formula."""

from collections.abc import Sequence

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.schema import Column
from pukeko.core.filter import Filter
from pukeko.core.model.lineage import Lineage, in_equal_shares
from pukeko.core.options import text
from pukeko.core.table import Table
from pukeko.filters._expressions.evaluation import NUMBER
from pukeko.filters._expressions.reader import ExpressionReader
from pukeko.filters._expressions.syntax import expression
from pukeko.filters._places import TARGET
from pukeko.filters.columns._adding import ColumnAdder


class AddExpression(ExpressionReader, ColumnAdder):
    """Add a column that is a formula of the others. It is missing where one that it reads is.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"kg": [81], "height in m": [1.8]})
    >>> AddExpression("kg / `height in m`^2", name="bmi").fit_transform(X)["bmi"].round().tolist()
    [25.0]
    """

    _weka_name = "weka.filters.unsupervised.attribute.AddExpression"
    _ignored_flags = {**Filter._ignored_flags, "-D": False}

    expression: str = expression("The formula, of a1, a2… or of names.", default="a1^2")
    name: str = text("-N", "The column's name; by default the formula.", default="expression")

    def _fit(self, table: Table) -> None:
        self._bind(self.expression, table)
        name = self.expression if self.name == "expression" else self.name
        self._add_columns(table, [Column(name)])

    def _added_values(self, table: Table) -> Sequence[Floats]:
        results = self._evaluate(self.expression, table, NUMBER)
        return [np.where(np.isfinite(results.cells) & ~results.read_missing, results.cells, np.nan)]

    def _lineage(self) -> Lineage:
        sources = [[j] for j in range(len(self._schema))]
        return in_equal_shares(
            [*sources, [j for j in self._read if j != TARGET]], len(self._schema)
        )

    def _is_sound(self) -> bool:
        return super()._is_sound() and [own.kind for own in self._added] == ["numeric"]
