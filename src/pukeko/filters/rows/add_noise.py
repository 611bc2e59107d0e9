"""Wrong labels, to see how a learner copes."""

import numpy as np

from pukeko.core.arrays import Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.options import real, seed, switch
from pukeko.core.table import Table
from pukeko.filters._places import (
    TARGET,
    assembled,
    column_at,
    one_column,
    the_nominal_column,
    values_at,
)
from pukeko.filters.rows._base import RowSampler


class AddNoise(RowSampler):
    """Change a share of each label of one column, by default the target, in the training rows.

    Examples
    --------
    >>> _, y = AddNoise(percentage=25).fit_resample([[0]] * 8, list("aaaabbbb"))
    >>> "".join(y)
    'aaababbb'
    """

    _weka_name = "weka.filters.unsupervised.attribute.AddNoise"
    _reseedable = _needs_labels = True
    _takes_weights = False

    column: str = one_column("The column.")
    percentage: float = real("-P", "Of each label's rows.", default=10.0, at_least=0, at_most=100)
    use_missing: bool = switch("-M", "Take a missing value as one more label.")
    random_state: int = seed()

    def _shifts_classes(self) -> bool:
        return True

    def _training_rows(self, table: Table) -> Table:
        j = the_nominal_column(self.column, table, self._name)
        n_labels = len(column_at(table, j).labels)
        codes = np.nan_to_num(values_at(table, j), nan=n_labels).astype(np.int64)
        self._change(codes, n_labels)
        noisy = np.where(codes == n_labels, np.nan, codes)
        if j == TARGET:
            return table.with_target(noisy)
        parts = (noisy if own == j else own for own in range(table.n_columns))
        return table.with_predictors(assembled(table, parts))

    def _change(self, codes: Ints, n_labels: int) -> None:
        n_values = n_labels + self.use_missing
        counts = np.bincount(codes, minlength=n_labels + 1)
        quotas = np.floor(counts / 100 * int(self.percentage) + 0.5)
        quotas[n_values if n_values > 1 else 0 :] = 0
        order, random = list(range(len(codes))), JavaRandom(self.random_state)
        draws = JavaRandom(self.random_state).doubles(len(codes)).tolist()
        for place, draw in zip(reversed(range(len(codes))), draws):
            other = int(place * draw)
            order[place], order[other] = order[other], order[place]
        for row in order:
            if quotas[old := codes[row]] > 0:
                quotas[old] -= 1
                if n_labels == 2 and old < n_labels:
                    codes[row] = 1 - old
                while codes[row] == old:
                    codes[row] = int(n_values * random.next_double())
