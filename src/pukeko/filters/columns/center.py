"""Giving numeric columns a mean of 0."""

import numpy as np

from pukeko.core.data.scaling import Scaling
from pukeko.core.data.statistics import summarise
from pukeko.core.table import Table
from pukeko.filters.columns._scaling import ScalingFilter


class Center(ScalingFilter):
    """Subtract its mean from each numeric column.

    Examples
    --------
    >>> Center().fit_transform([[1.0], [5.0]]).ravel().tolist()
    [-2.0, 2.0]
    """

    _weka_name = "weka.filters.unsupervised.attribute.Center"

    def _scaling(self, table: Table) -> Scaling:
        summary = summarise(table, deviations=False)
        return Scaling(summary.mean, np.ones(len(summary.mean)))
