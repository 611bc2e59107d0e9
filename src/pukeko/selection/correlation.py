"""Scoring each column by its Pearson correlation with the target."""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.distributions import one_hot
from pukeko.core.runtime.memory import require_memory
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table
from pukeko.filters.columns.replace_missing import ReplaceMissingValues
from pukeko.selection._base import ColumnEvaluator, Evaluator
from pukeko.selection._correlations import Labels, standardised


class CorrelationAttributeEval(ColumnEvaluator):
    """Pearson's correlation with the target. Labels count as indicators, weighted by their shares.

    Between two numeric columns the score keeps its sign, as in Weka, so a strong negative
    correlation ranks last. Where either side has labels, it is a mean of absolute correlations.

    Examples
    --------
    >>> import pukeko
    >>> from pukeko.selection import AttributeSelection
    >>> iris, evaluator = pukeko.sample("iris"), CorrelationAttributeEval()
    >>> AttributeSelection(evaluator).fit(iris.X, iris.y).scores_.head(2).round(3).to_dict()
    {'petal length (cm)': 0.615, 'petal width (cm)': 0.592}
    """

    _weka_name = "weka.attributeSelection.CorrelationAttributeEval"
    _ignored_flags = {**Evaluator._ignored_flags, "-D": False}
    _takes_weights = False

    def _scores(self, table: Table) -> Floats:
        table = ReplaceMissingValues()._train(table)
        targets, shares = table.y[None], np.ones(1)
        if table.target.is_nominal:
            what = f"Correlating {table.n_classes:,} classes"
            require_memory(32 * len(table) * table.n_classes, what, "Merge some of them.")
            targets = one_hot(table.classes, table.n_classes).T
            shares = targets.mean(axis=1)
        targets, _ = standardised(targets)

        scores = []
        for values, column in zip(table.columns, table.schema.columns):
            checkpoint()
            if column.is_nominal:
                labels = Labels.of(values)
                strengths = np.array([labels.with_numbers(target, 0.0) for target in targets])
            else:
                strengths = targets @ standardised(values[None])[0][0]
            scores.append(shares @ np.abs(strengths) if table.target.is_nominal else strengths[0])
        return np.array(scores)

    def _summary(self, table: Table) -> list[str]:
        return ["Correlation Ranking Filter"]
