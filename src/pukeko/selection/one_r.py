"""Scoring each column by the accuracy of a rule that looks at nothing else."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.options import integer, seed, switch
from pukeko.core.runtime.threads import run_each
from pukeko.core.table import Table
from pukeko.evaluation.folds import Fold
from pukeko.evaluation.held_out import fitting_cells, predict_folds
from pukeko.evaluation.inner import folds, inner_folds
from pukeko.evaluation.methods import pooled
from pukeko.selection._base import ColumnEvaluator
from pukeko.simple.one_r import OneR


class OneRAttributeEval(ColumnEvaluator):
    """The cross-validated accuracy of OneR on the column alone, in percent.

    Examples
    --------
    >>> import pukeko
    >>> from pukeko.selection import AttributeSelection
    >>> iris, evaluator = pukeko.sample("iris"), OneRAttributeEval()
    >>> AttributeSelection(evaluator).fit(iris.X, iris.y).scores_.head(2).round(3).to_dict()
    {'petal width (cm)': 95.333, 'petal length (cm)': 92.667}
    """

    _weka_name = "weka.attributeSelection.OneRAttributeEval"
    _needs_classes = _keeps_unlabelled = True
    _takes_weights = False

    cv: Any = folds(10, "Folds.", "-F")
    on_training_rows: bool = switch("-D", "Test on the training rows, instead of in folds.")
    min_rows: int = integer("-B", "Least rows of its class in an interval.", default=6, at_least=1)
    random_state: int = seed()

    def _scores(self, table: Table) -> Floats:
        rule, rows = OneR(min_rows=self.min_rows), np.arange(len(table))
        if self.on_training_rows:
            parts = [Fold(rows, rows)]
        else:
            parts = inner_folds(self.cv, table, self.random_state)

        def accuracy(column: int) -> float:
            alone = table.select(np.array([column]))
            return (1 - pooled(alone, parts, predict_folds(rule, alone, parts)).error_rate) * 100

        cells = fitting_cells(table, len(parts))
        return np.array(run_each(accuracy, range(table.n_columns), cells=cells))

    def _summary(self, table: Table) -> list[str]:
        method = f"Using {self.cv} fold cross validation for evaluating attributes."
        if self.on_training_rows:
            method = "Using training data for evaluation of attributes."
        bucket = f"Minimum bucket size for OneR: {self.min_rows}"
        return ["OneR feature evaluator.", "", method, bucket]
