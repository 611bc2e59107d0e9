"""Shuffling the rows."""

from pukeko.core.compat.random import JavaRandom
from pukeko.core.options import seed
from pukeko.core.table import Table
from pukeko.filters.rows._base import RowSampler


class Randomize(RowSampler):
    """Put the training rows in random order.

    Examples
    --------
    >>> _, y = Randomize().fit_resample([[0]] * 4, list("abcd"))
    >>> "".join(y)
    'dbac'
    """

    _weka_name = "weka.filters.unsupervised.instance.Randomize"
    _reseedable = True

    random_state: int = seed(default=42)

    def _training_rows(self, table: Table) -> Table:
        return table.take(JavaRandom(self.random_state).permutation(len(table)))
