"""Standardize: each numeric column in deviations from its mean."""

from pukeko.core.data.scaling import Scaling
from pukeko.core.data.statistics import summarise
from pukeko.core.table import Table
from pukeko.filters.columns._scaling import ScalingFilter


class Standardize(ScalingFilter):
    """Give each numeric column a weighted mean of 0 and a standard deviation of 1.

    Attributes
    ----------
    centre_, spread_ : ndarray of shape (n_columns,)
        A value x becomes (x − centre) / spread.

    Examples
    --------
    >>> Standardize().fit_transform([[1.0], [3.0], [5.0]]).ravel().tolist()
    [-1.0, 0.0, 1.0]
    """

    _weka_name = "weka.filters.unsupervised.attribute.Standardize"

    def _scaling(self, table: Table) -> Scaling:
        return Scaling.to_unit_deviation(summarise(table))
