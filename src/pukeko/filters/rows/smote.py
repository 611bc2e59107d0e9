"""SMOTE: new rows for a rare class, between those that it has."""

import math
from typing import Any

import numpy as np
from scipy import sparse

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.random import JavaRandom, next_below, next_double
from pukeko.core.data.overflow import LARGEST_SQUARED, require_cells_within
from pukeko.core.data.statistics import column_values
from pukeko.core.distributions import normalise
from pukeko.core.errors import DataError
from pukeko.core.options import integer, real, seed
from pukeko.core.runtime.jit import kernel
from pukeko.core.runtime.memory import require_memory
from pukeko.core.runtime.threads import run_each
from pukeko.core.table import Table, stacked
from pukeko.filters._places import label_range, the_label
from pukeko.filters.rows._base import RowSampler

_CELLS_PER_JOB = 10**7


class SMOTE(RowSampler):
    """Add training rows of one class, each between one of its rows and a near neighbour.

    A label is the commonest among the row and its neighbours. Distances are not scaled, so put
    Normalize before it where the columns differ in size.

    References
    ----------
    .. [1] N. Chawla, K. Bowyer, L. Hall and W. Kegelmeyer, "SMOTE: synthetic minority over-sampling
       technique", Journal of Artificial Intelligence Research 16, 321-357, 2002.

    Examples
    --------
    >>> X, y = SMOTE().fit_resample([[0], [1], [2], [10], [20]], list("aaabb"))
    >>> X[5:].round(1).ravel().tolist(), "".join(y)
    ([11.0, 17.9], 'aaabbbb')
    """

    _weka_name = "weka.filters.supervised.instance.SMOTE"
    _supervised = _needs_classes = True
    _takes_weights = False
    _weights_unlike_copies = "it counts rows"

    label: Any = label_range("-C", "The class, or 0 for the rarest.", default="0")
    n_neighbors: int = integer("-K", "Neighbours to choose from.", default=5, at_least=1)
    percentage: float = real(
        "-P", "New rows, of those it has.", default=100.0, at_least=0, at_most=1e9
    )
    random_state: int = seed()

    def _shifts_classes(self) -> bool:
        return self.percentage > 0

    def _training_rows(self, table: Table) -> Table:
        require_cells_within(LARGEST_SQUARED, table)
        rare = table.where(table.y == (k := self._class(table)))
        if len(rare) < 2:
            raise DataError(
                f"SMOTE needs two rows of the class {table.target.texts[k]!r} to go between, but "
                f"it has n_samples={len(rare)}. Choose another class with -C, or use Resample."
            )
        size = len(rare) * self.percentage / 100
        require_memory(int(32 * size * table.n_columns), f"Making {size:,.0f} rows", "Lower -P.")
        is_nominal, cells = table.schema.is_nominal, rare.by_row.copy()
        cells[:, is_nominal] = np.nan_to_num(cells[:, is_nominal])  # the first label, as in Weka
        neighbours = _neighbours(cells, table, min(self.n_neighbors, len(rare) - 1))

        random, (copies, rest) = JavaRandom(self.random_state), divmod(self.percentage / 100, 1)
        counts = np.full(len(rare), int(copies))
        if n_extra := int(rest * len(rare)):
            counts[random.permutation(len(rare))[:n_extra]] += 1
        parents = np.repeat(np.arange(len(rare)), counts)
        new = _between(cells, table.schema.n_labels, neighbours, parents, random.state)
        dates = [column.kind == "date" for column in table.schema.columns]
        new[:, dates] = np.trunc(new[:, dates])
        # Each new row stays in its parent's group, and has its time.
        children = rare.take(parents).with_predictors(
            sparse.csr_array(new) if table.is_sparse else new
        )
        return stacked([table, children.with_weights(np.ones(len(parents)))])

    def _class(self, table: Table) -> int:
        if self.label != "0":
            return the_label(self.label, table.target)
        counts = np.bincount(table.labelled().classes, minlength=table.n_classes)
        return int(np.where(counts > 0, counts, len(table) + 1).argmin())


def _neighbours(cells: Floats, table: Table, k: int) -> Ints:
    """Two labels are as far apart as their rows' classes differ, in the whole table."""
    labelled, starts = table.labelled(), np.append(0, np.cumsum(table.schema.n_labels))
    profiles = np.zeros((starts[-1], table.n_classes))
    for j in np.flatnonzero(table.schema.is_nominal).tolist():
        codes = np.nan_to_num(column_values(labelled, j)).astype(np.int64)
        np.add.at(profiles, (starts[j] + codes, labelled.classes), 1)
    profiles, columns = normalise(profiles), np.ascontiguousarray(cells.T)
    step = 1 + _CELLS_PER_JOB // (1 + cells.size)

    def nearest(first: int) -> Ints:
        return _nearest(columns, starts, profiles, k, first, min(first + step, len(cells)))

    return np.concatenate(
        run_each(nearest, range(0, len(cells), step), cells=len(cells) * cells.size)
    )


@kernel
def _nearest(columns: Floats, starts: Ints, profiles: Floats, k: int, first: int, end: int) -> Ints:
    """For the rows from `first` on. Earlier rows win ties, and a missing number is farthest."""
    n_rows = columns.shape[1]
    found, least = np.zeros((end - first, k), np.int64), np.empty(k)
    sums, apart = np.empty(n_rows), np.empty(len(profiles))
    for row in range(first, end):
        for i in range(n_rows):
            sums[i] = 0.0
        for j in range(len(columns)):
            values, x = columns[j], columns[j, row]
            if starts[j] == starts[j + 1]:
                for i in range(n_rows):
                    sums[i] += (values[i] - x) * (values[i] - x)
                continue
            for label in range(starts[j], starts[j + 1]):
                apart[label] = 0.0
                for c in range(profiles.shape[1]):
                    apart[label] += abs(profiles[starts[j] + int(x), c] - profiles[label, c])
            for i in range(n_rows):
                sums[i] += apart[starts[j] + int(values[i])]
        own, count = found[row - first], 0
        for i in range(n_rows):
            distance = math.inf if math.isnan(sums[i]) else math.sqrt(sums[i])
            if i != row and (count < k or distance < least[k - 1]):
                place, count = min(count, k - 1), min(count + 1, k)
                while place and least[place - 1] > distance:
                    least[place], own[place] = least[place - 1], own[place - 1]
                    place -= 1
                least[place], own[place] = distance, i
    return found


@kernel
def _between(cells: Floats, n_labels: Ints, neighbours: Ints, parents: Ints, state: Ints) -> Floats:
    new = np.empty((len(parents), cells.shape[1]))
    for child, row in enumerate(parents):
        other = neighbours[row, next_below(state, neighbours.shape[1])]
        for j in range(cells.shape[1]):
            if n_labels[j] == 0:
                new[child, j] = cells[row, j] + next_double(state) * (
                    cells[other, j] - cells[row, j]
                )
            else:
                votes = np.zeros(n_labels[j], np.int64)
                votes[int(cells[row, j])] += 1
                for neighbour in neighbours[row]:
                    votes[int(cells[neighbour, j])] += 1
                new[child, j] = votes.argmax()
    return new
