"""Scoring each column by the information that it shares with the class, from 0 to 1."""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.table import Table
from pukeko.selection._contingency import ContingencyEvaluator
from pukeko.selection._counts import uncertainty_of


class SymmetricalUncertAttributeEval(ContingencyEvaluator):
    """The information gain over the mean of the column's entropy and the class's.

    Examples
    --------
    >>> import pukeko
    >>> from pukeko.selection import AttributeSelection
    >>> iris, evaluator = pukeko.sample("iris"), SymmetricalUncertAttributeEval()
    >>> AttributeSelection(evaluator).fit(iris.X, iris.y).scores_.head(2).round(3).to_dict()
    {'petal width (cm)': 0.871, 'petal length (cm)': 0.806}
    """

    _weka_name = "weka.attributeSelection.SymmetricalUncertAttributeEval"

    def _scores(self, table: Table) -> Floats:
        return np.array([uncertainty_of(counts) for counts in self._tables(table, False)])

    def _summary(self, table: Table) -> list[str]:
        return ["Symmetrical Uncertainty Ranking Filter", *self._on_missing()]
