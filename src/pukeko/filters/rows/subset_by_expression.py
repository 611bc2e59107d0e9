"""Choosing rows by a condition."""

from pukeko.core.options import switch
from pukeko.core.table import Table
from pukeko.filters._expressions.evaluation import TRUTH
from pukeko.filters._expressions.reader import ExpressionReader
from pukeko.filters._expressions.syntax import expression
from pukeko.filters.rows._base import RowSampler


class SubsetByExpression(ExpressionReader, RowSampler):
    """Keep the training rows for which a condition holds. A comparison with a gap is false.

    Examples
    --------
    >>> step = SubsetByExpression("a1 > 1 and not (CLASS is 'c')")
    >>> step.fit_resample([[1], [2], [3]], list("abc"))[1].tolist()
    ['b']
    """

    _weka_name = "weka.filters.unsupervised.instance.SubsetByExpression"
    _chooses_rows = True

    expression: str = expression("The condition, on a1, a2…, names or CLASS.", default="true")
    second_batch: bool = switch("-F", "On Weka's command line, choose in the second batch too.")

    def _training_rows(self, table: Table) -> Table:
        self._bind(self.expression, table)
        return self._chosen(table)

    def _second_batch(self, table: Table) -> Table:
        return self._chosen(table) if self.second_batch else table

    def _chosen(self, table: Table) -> Table:
        return table.where(self._evaluate(self.expression, table, TRUTH).cells)
