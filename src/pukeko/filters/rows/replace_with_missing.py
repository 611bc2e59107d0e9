"""Making gaps, to see how a learner copes."""

from typing import Any

import numpy as np
from scipy import sparse

from pukeko.core.compat.random import JavaRandom
from pukeko.core.filter import TARGET_AS_COLUMN
from pukeko.core.model.ranges import chosen_columns, column_range, inverted
from pukeko.core.options import real, seed
from pukeko.core.table import Table
from pukeko.filters.rows._base import RowSampler


class ReplaceWithMissingValue(RowSampler):
    """Blank cells of the training rows at random.

    Examples
    --------
    >>> X, _ = ReplaceWithMissingValue(probability=0.5).fit_resample([[1, 2], [3, 4]], [0, 1])
    >>> X.tolist()
    [[1.0, nan], [nan, nan]]
    """

    _weka_name = "weka.filters.unsupervised.attribute.ReplaceWithMissingValue"
    _refused_flags = TARGET_AS_COLUMN
    _reseedable = True

    columns: Any = column_range("The columns.", positional=True)
    invert: bool = inverted()
    probability: float = real("-P", "For each cell.", default=0.1, at_least=0, at_most=1)
    random_state: int = seed()

    def _training_rows(self, table: Table) -> Table:
        chosen = np.sort(chosen_columns(self.columns, table, self.invert))
        draws = JavaRandom(self.random_state).doubles(len(table) * len(chosen))
        cells = table.by_row.copy()
        is_blanked = draws.reshape(len(table), len(chosen)) < self.probability
        cells[:, chosen] = np.where(is_blanked, np.nan, cells[:, chosen])
        return table.with_predictors(sparse.csr_array(cells) if table.is_sparse else cells)
