"""Dropping the first rows."""

import math

import numpy as np

from pukeko.core.options import real, switch
from pukeko.core.table import Table
from pukeko.filters.rows._base import RowSampler


class RemovePercentage(RowSampler):
    """Drop a share of the training rows, from the first on.

    Examples
    --------
    >>> RemovePercentage(percentage=25).fit_resample([[0]] * 4, list("abcd"))[1].tolist()
    ['b', 'c', 'd']
    """

    _weka_name = "weka.filters.unsupervised.instance.RemovePercentage"
    _chooses_rows = True
    _takes_weights = False

    percentage: float = real("-P", "The share.", default=50.0, at_least=0, at_most=100)
    invert: bool = switch("-V", "Keep just those rows instead.")

    def _training_rows(self, table: Table) -> Table:
        is_first = np.arange(len(table)) < math.floor(len(table) * self.percentage / 100 + 0.5)
        return table.where(is_first == self.invert)
