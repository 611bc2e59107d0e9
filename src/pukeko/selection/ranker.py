"""Ranker: the columns that score best on their own."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.sorting import index_sort
from pukeko.core.model.ranges import chosen_columns, column_range
from pukeko.core.table import Table
from pukeko.selection._base import ColumnEvaluator, Found, Ranking, listed


class Ranker(Ranking):
    """Order the columns by their own scores, and keep the best.

    Examples
    --------
    >>> Ranker(n_columns=3)
    Ranker(n_columns=3)
    """

    _weka_name = "weka.attributeSelection.Ranker"
    _ranks_columns = True

    ignore: Any = column_range("Columns to leave out.", default="", flag="-P")

    def _search(self, evaluator: ColumnEvaluator, table: Table) -> Found:
        return self._rank(evaluator._scores(table), table)

    def _rank(self, scores: Floats, table: Table) -> Found:
        columns = chosen_columns(self.ignore, table, invert=True)
        ranked = np.array(columns[index_sort(scores[columns])[::-1]])
        return self._best_of(ranked, scores[ranked])

    def _summary(self, numbers: list[int], n_evaluated: int) -> list[str]:
        ignored = listed(self.ignore, numbers)
        return ["Attribute ranking.", *([f"Ignored attributes: {ignored}"] if ignored else [])]
