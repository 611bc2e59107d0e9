"""ScreenColumns: a quick first cut of a table that has very many columns."""

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.scaling import target_scaling
from pukeko.core.filter import Filter
from pukeko.core.options import integer
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.stored import stored
from pukeko.core.table import Table

_MOST_CLASSES, _MOST_LABELS, _CELLS_AT_ONCE = 20, 32, 2**18


class ScreenColumns(Filter):
    """Keep the columns that correlate most with the target, whether positively or negatively.

    The commonest 20 classes, and a column's first 32 labels, become indicators, and the best pair
    counts. It is quick, but blind to a column that matters only together with another.

    References
    ----------
    .. [1] J. Fan and J. Lv, "Sure independence screening for ultrahigh dimensional feature space",
       Journal of the Royal Statistical Society B 70, 849-911, 2008.

    Examples
    --------
    >>> X, y = [[1, 9, 5], [0, 7, 5], [1, 4, 5], [0, 2, 5]], [1.5, 2.5, 3.5, 4.5]
    >>> ScreenColumns(n_columns=1).fit_transform(X, y).ravel().tolist()
    [9.0, 7.0, 4.0, 2.0]
    """

    _weka_name = "pukeko.filters.ScreenColumns"
    _example_flags = "-N 2"
    _supervised = True
    _reads_labels = False

    n_columns: int = integer("-N", "How many to keep.", default=1000, at_least=1)

    _kept: Ints = stored("any")

    def _fit(self, table: Table) -> None:
        table, scores = table.labelled(), np.zeros(table.n_columns)
        shares = table.weights / table.weights.sum()
        targets = _standardised(_targets(table), shares) * shares
        n_blocks = 1 + len(table) * table.n_columns // _CELLS_AT_ONCE
        for block in np.array_split(np.arange(table.n_columns), n_blocks):
            checkpoint()
            cells = table.matrix[:, block].T
            cells = cells.toarray() if table.is_sparse else cells
            n_labels = table.schema.n_labels[block]
            scores[block] = _strengths(cells, targets, shares) * (n_labels == 0)
            for label in range(min(n_labels.max(initial=0), _MOST_LABELS)):
                found = _strengths((cells == label) + 0.0, targets, shares)
                scores[block] = np.maximum(scores[block], found * (n_labels > label))
        self._kept = np.sort(np.argsort(-scores.round(12), kind="stable")[: self.n_columns])

    def _transform(self, table: Table) -> Table:
        return table.select(self._kept)


def _targets(table: Table) -> Floats:
    if not table.target.is_nominal:
        return target_scaling(table).apply(table.y[:, None]).T
    commonest = table.commonest_classes(_MOST_CLASSES)
    return (table.y == commonest[:, None]).astype(np.float64)


def _strengths(lines: Floats, targets: Floats, shares: Floats) -> Floats:
    return np.abs(_standardised(lines, shares) @ targets.T).max(axis=1)


def _standardised(lines: Floats, shares: Floats) -> Floats:
    """A gap, and all of a constant line, become 0."""
    is_known, lines = ~np.isnan(lines), np.nan_to_num(lines)
    sizes = np.abs(lines).max(axis=1, keepdims=True)
    lines = lines / np.where(sizes > 0, sizes, 1)  # so that no square overflows
    known_shares = is_known @ shares
    means = lines @ shares / np.where(known_shares > 0, known_shares, 1)
    lines = (lines - means[:, None]) * is_known
    spreads = np.sqrt(np.square(lines) @ shares)
    return lines / np.where(spreads > 1e-14, spreads, np.inf)[:, None]
