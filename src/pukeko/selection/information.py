"""Scoring each column by what it tells about the class."""

from collections.abc import Iterator

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.options import switch
from pukeko.core.table import Table
from pukeko.selection._base import ColumnEvaluator
from pukeko.selection._counts import as_labels, entropy_of, gain_of, spread, two_way


class InformationEvaluator(ColumnEvaluator):
    _needs_classes = True

    missing_as_value: bool = switch("-M", "Count missing as a value, instead of sharing it out.")

    def _tables(self, table: Table, by_complete_rows: bool) -> Iterator[Floats]:
        classes = table.classes
        for codes, size in zip(*as_labels(table)):
            counts = two_way(codes, size, classes, table.n_classes + 1, table.weights)
            yield counts if self.missing_as_value else spread(counts, by_complete_rows)


class InfoGainAttributeEval(InformationEvaluator):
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

    binarize: bool = switch("-B", "Take a number as zero or not, instead of cutting it into bins.")

    def _scores(self, table: Table) -> Floats:
        if self.binarize:
            table = _zero_or_not(table)
        return np.array([gain_of(counts) for counts in self._tables(table, True)])


class GainRatioAttributeEval(InformationEvaluator):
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


def _zero_or_not(table: Table) -> Table:
    values = np.where(
        table.schema.is_nominal[:, None], table.columns, np.abs(np.sign(table.columns))
    )
    columns = [c if c.is_nominal else c.derived(c.name, ("0", "1")) for c in table.schema.columns]
    return table.with_predictors(values.T, columns)
