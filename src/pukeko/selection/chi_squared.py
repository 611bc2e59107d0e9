"""Scoring each column by how far it is from being independent of the class."""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.statistics import TOLERANCE, total
from pukeko.core.table import Table
from pukeko.selection._contingency import (
    BINARIZED,
    ContingencyEvaluator,
    binarize_option,
    zero_or_not,
)


class ChiSquaredAttributeEval(ContingencyEvaluator):
    """Pearson's χ² of a column against the class: Σ (observed − expected)² / expected.

    Examples
    --------
    >>> import pukeko
    >>> from pukeko.selection import AttributeSelection
    >>> iris, evaluator = pukeko.sample("iris"), ChiSquaredAttributeEval()
    >>> AttributeSelection(evaluator).fit(iris.X, iris.y).scores_.head(2).round(3).to_dict()
    {'petal length (cm)': 268.419, 'petal width (cm)': 266.908}
    """

    _weka_name = "weka.attributeSelection.ChiSquaredAttributeEval"

    binarize: bool = binarize_option()

    def _scores(self, table: Table) -> Floats:
        if self.binarize:
            table = zero_or_not(table)
        return np.array([_chi_squared(counts) for counts in self._tables(table, True)])

    def _summary(self, table: Table) -> list[str]:
        binarized = [BINARIZED] if self.binarize else []
        return ["Chi-squared Ranking Filter", *self._on_missing("seperate"), *binarized]  # sic


def _chi_squared(observed: Floats) -> float:
    expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / (observed.sum() or 1)
    counted = expected > TOLERANCE
    return total((observed - expected)[counted] ** 2 / expected[counted])
