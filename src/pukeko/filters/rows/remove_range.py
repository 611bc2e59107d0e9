"""Dropping rows by their numbers."""

import numpy as np

from pukeko.core.model.ranges import expand_range
from pukeko.core.options import switch, text
from pukeko.core.table import Table
from pukeko.filters.rows._base import RowSampler


class RemoveRange(RowSampler):
    """Drop the training rows that are listed.

    Examples
    --------
    >>> RemoveRange(rows="2-3").fit_resample([[0]] * 4, list("abcd"))[1].tolist()
    ['a', 'd']
    """

    _weka_name = "weka.filters.unsupervised.instance.RemoveRange"
    _chooses_rows = True
    _example_flags = "-R first"

    rows: str = text("-R", "Counted from 1, as in 1,5-last.", default="first-last")
    invert: bool = switch("-V", "Keep just those rows instead.")

    def _training_rows(self, table: Table) -> Table:
        listed = expand_range(self.rows, len(table), "row")
        return table.where(np.isin(np.arange(len(table)), listed) == self.invert)
