"""Bins whose number grows with the rows."""

import math

from pukeko.core.arrays import Floats
from pukeko.core.data.statistics import total
from pukeko.core.filter import TARGET_AS_COLUMN, Filter
from pukeko.core.table import Table
from pukeko.filters.columns._cuts import equal_frequency
from pukeko.filters.columns.discretize import Binning


class PKIDiscretize(Binning):
    """Cut numeric columns into bins of equal frequency, √n of them, which suits NaiveBayes.

    References
    ----------
    .. [1] Y. Yang and G. Webb, "Proportional k-interval discretization for naive-Bayes
       classifiers", ECML, 564-575, 2001.

    Examples
    --------
    >>> PKIDiscretize().fit([[x] for x in range(9)]).cuts_["x0"].tolist()
    [2.5, 5.5]
    """

    _weka_name = "weka.filters.unsupervised.attribute.PKIDiscretize"
    _ignored_flags = {**Filter._ignored_flags, "-F": False, "-B": True, "-M": True}
    _refused_flags = TARGET_AS_COLUMN

    def _cuts_for(self, values: Floats, table: Table) -> Floats:
        n_bins = min(int(math.sqrt(total(table.weights))), len(values))
        return equal_frequency(values, table.weights, max(n_bins, 1), None)
