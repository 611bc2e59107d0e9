"""Giving every class the same total weight."""

import numpy as np

from pukeko.core.data.statistics import total
from pukeko.core.options import integer
from pukeko.core.table import Table
from pukeko.filters.columns._cuts import equal_width
from pukeko.filters.columns.discretize import MOST_BINS
from pukeko.filters.rows._base import RowFilter


class ClassBalancer(RowFilter):
    """Reweight the training rows, so that each class has the same total weight.

    Examples
    --------
    >>> X, y, weights = ClassBalancer().fit_apply([[1], [2], [3]], ["a", "b", "b"])
    >>> weights.tolist()
    [1.5, 0.75, 0.75]
    """

    _weka_name = "weka.filters.supervised.instance.ClassBalancer"
    _supervised = True

    n_bins: int = integer(
        "-num-intervals", "Bins for a numeric target.", default=10, at_least=1, at_most=MOST_BINS
    )

    def _shifts_classes(self) -> bool:
        return True

    def _training_rows(self, table: Table) -> Table:
        if table.target.is_nominal:
            classes, n_classes = table.classes, table.n_classes
        else:
            cuts = equal_width(table.y, self.n_bins)
            classes, n_classes = cuts.searchsorted(table.y), len(cuts) + 1
        sums = np.bincount(classes, table.weights, n_classes)
        share = total(sums.astype(np.float64)) / n_classes
        return table.with_weights(share * table.weights / np.where(sums > 0, sums, 1)[classes])
