"""Scoring each column by the share of its information that is about the class."""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.table import Table
from pukeko.selection._contingency import ContingencyEvaluator
from pukeko.selection._counts import entropy_of, gain_of


class GainRatioAttributeEval(ContingencyEvaluator):
    """The information gain over the column's own entropy, which holds back columns of many labels.

    Examples
    --------
    >>> GainRatioAttributeEval(missing_as_value=True)
    GainRatioAttributeEval(missing_as_value=True)
    """

    _weka_name = "weka.attributeSelection.GainRatioAttributeEval"

    def _scores(self, table: Table) -> Floats:
        tables = self._tables(table, False)
        return np.array([gain_of(t) / (entropy_of(t.sum(axis=1)) or np.inf) for t in tables])

    def _summary(self, table: Table) -> list[str]:
        return ["Gain Ratio feature evaluator", *self._on_missing()]
