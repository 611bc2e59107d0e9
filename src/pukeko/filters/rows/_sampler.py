"""The base of the filters that draw random samples of the training rows."""

import numpy as np

from pukeko.core.arrays import Ints
from pukeko.core.options import seed
from pukeko.core.table import Table
from pukeko.filters.rows._base import Resampling


class Sampler(Resampling):
    _reseedable = True
    _takes_weights = False

    random_state: int = seed()


def rows_by_class(table: Table) -> list[Ints]:
    return [np.flatnonzero(table.y == k) for k in np.unique(table.y)]
