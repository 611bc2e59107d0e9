"""Scoring each column by what it is worth to a learner."""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.options import switch
from pukeko.core.table import Table
from pukeko.selection._base import ColumnEvaluator, Evaluator
from pukeko.selection._judge import CrossValidating


class ClassifierAttributeEval(CrossValidating, ColumnEvaluator):
    """How much a learner's cross-validated score gains from the column alone.

    With the default learner, ZeroR, every score is 0.

    Examples
    --------
    >>> import pukeko
    >>> from pukeko.selection import AttributeSelection
    >>> iris, evaluator = pukeko.sample("iris"), ClassifierAttributeEval(pukeko.trees.J48())
    >>> AttributeSelection(evaluator).fit(iris.X, iris.y).scores_.head(2).round(3).to_dict()
    {'petal width (cm)': 0.613, 'petal length (cm)': 0.604}
    """

    _weka_name = "weka.attributeSelection.ClassifierAttributeEval"
    _ignored_flags = {**Evaluator._ignored_flags, "-execution-slots": True}

    leave_out: bool = switch("-L", "Score what is lost when all columns but this one are used.")

    def _scores(self, table: Table) -> Floats:
        merits, start = self._merits(table), np.full(table.n_columns, bool(self.leave_out))
        before, after = merits.of(start), merits.of_neighbours(start, np.arange(table.n_columns))
        # A measure may be undefined, as a correlation is for a constant prediction.
        before, after = np.nan_to_num(before, neginf=0), np.nan_to_num(after, neginf=0)
        return before - after if self.leave_out else after - before

    def _summary(self, table: Table) -> list[str]:
        title = f"Classifier feature evaluator {'(leave one out)' if self.leave_out else ''}"
        first, *others = super()._summary(table)
        return [title, "", f"Using \t{first}", *others, ""]
