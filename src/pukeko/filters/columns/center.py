"""Giving numeric columns a mean of 0."""

import numpy as np

from pukeko.core.data.scaling import Scaling
from pukeko.core.data.statistics import Summary
from pukeko.filters.columns._scaling import ScalingFilter


class Center(ScalingFilter):
    """Subtract its mean from each numeric column.

    Examples
    --------
    >>> Center().fit_transform([[1.0], [5.0]]).ravel().tolist()
    [-2.0, 2.0]
    """

    _weka_name = "weka.filters.unsupervised.attribute.Center"

    def _scaling(self, summary: Summary) -> Scaling:
        return Scaling(summary.mean, np.ones(len(summary.mean)))
