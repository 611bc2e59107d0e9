"""Scoring each column by what it tells about the class."""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.table import Table
from pukeko.selection._contingency import (
    BINARIZED,
    ContingencyEvaluator,
    binarize_option,
    zero_or_not,
)
from pukeko.selection._counts import gain_of


class InfoGainAttributeEval(ContingencyEvaluator):
    """The bits by which knowing a column lowers the entropy of the class.

    Examples
    --------
    >>> import pukeko
    >>> from pukeko.selection import AttributeSelection, Ranker
    >>> iris = pukeko.sample("iris")
    >>> best = AttributeSelection(InfoGainAttributeEval(), Ranker(n_columns=1)).fit(iris.X, iris.y)
    >>> best.scores_.round(3).to_dict()
    {'petal length (cm)': 1.418}
    """

    _weka_name = "weka.attributeSelection.InfoGainAttributeEval"

    binarize: bool = binarize_option()

    def _scores(self, table: Table) -> Floats:
        if self.binarize:
            table = zero_or_not(table)
        return np.array([gain_of(counts) for counts in self._tables(table, True)])

    def _summary(self, table: Table) -> list[str]:
        binarized = [BINARIZED] if self.binarize else []
        return ["Information Gain Ranking Filter", *self._on_missing(), *binarized]
