"""How well a set of parents explains a node's labels.

The score of a network is the sum of those of its nodes, so a search rescores only what it changes.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import gammaln, xlogy

from pukeko.core.arrays import Floats, Indices, Ints
from pukeko.core.runtime.jit import kernel, unsigned
from pukeko.core.runtime.memory import require_memory
from pukeko.core.runtime.threads import checkpoint

_COPIES = 6  # of a table of counts, while it is scored


class Nodes:
    """The training rows as a line of labels for each node, and how many labels each node has."""

    def __init__(self, labels: Indices, sizes: Ints, score: str) -> None:
        self.labels, self.sizes, self._score = labels, sizes, score

    def __len__(self) -> int:
        return len(self.sizes)

    def combinations(self, parents: Sequence[int]) -> tuple[Ints, int]:
        """Each row's combination of the parents' labels, and how many there can be."""
        numbers, count = np.zeros(self.labels.shape[1], np.int64), 1
        for parent in parents:
            count *= int(self.sizes[parent])
            _require_room(count)
            numbers = numbers * self.sizes[parent] + self.labels[parent]
        return numbers, count

    def score(self, node: int, parents: Sequence[int]) -> float:
        numbers, count = self.combinations(parents)
        size = self.sizes[node]
        counts = np.bincount(numbers * size + self.labels[node], minlength=count * size)
        return float(self._scores_of(counts.reshape(count, size), np.array([count]))[0])

    def scores_with_each(self, node: int, parents: Sequence[int], further: Ints) -> Floats:
        """The node's score with each of the further nodes as its last parent."""
        checkpoint()
        numbers, count = self.combinations(parents)
        heights = count * self.sizes[further]
        _require_room(int(heights.sum()) * int(self.sizes[node]))
        counts = np.zeros((heights.sum(), self.sizes[node]), np.int32)
        _count(self.labels, self.sizes, node, numbers, count, further, counts.reshape(-1))
        return self._scores_of(counts, heights)

    def _scores_of(self, counts: np.ndarray, heights: Ints) -> Floats:
        prior: Floats | float = 0.5
        if self._score == "bdeu":
            prior = np.repeat(1 / (counts.shape[1] * heights), heights)[:, None]
        cells = counts + prior if self._score in ("bayes", "bdeu") else counts.astype(np.float64)
        return table_scores(self._score, cells, heights, 0.5, self.labels.shape[1])


def table_scores(score: str, cells: Floats, heights: Ints, alpha: float, n_rows: int) -> Floats:
    """The score of each of some tables, which lie one above another.

    A table has a line for each combination of the parents' labels, and a cell for each of the
    node's. For the Bayesian scores, the cells include the prior count.
    """
    n_labels, totals = cells.shape[1], cells.cumsum(axis=1)[:, -1]
    if score in ("bayes", "bdeu"):
        priors = 1 / (n_labels * heights) if score == "bdeu" else np.full(len(heights), alpha)
        whole = 1 / heights if score == "bdeu" else n_labels * priors
        constants = np.repeat([-n_labels * gammaln(priors), gammaln(whole)], heights, axis=1)
        terms = np.column_stack([gammaln(cells), -gammaln(totals), *constants])
    else:
        terms = xlogy(cells, cells / np.where(totals > 0, totals, 1)[:, None])
    sums = _sums_in_order(terms.reshape(-1), np.cumsum(heights) * terms.shape[1])
    n_parameters = heights * (n_labels - 1)
    if score == "mdl":
        return sums - 0.5 * n_parameters * np.log(n_rows)
    return sums - n_parameters if score == "aic" else sums


def _require_room(n_cells: int) -> None:
    remedy = "Allow fewer parents (-P), or use a score with a penalty, such as MDL."
    require_memory(8 * _COPIES * n_cells, f"A node's table of {n_cells:,} cells", remedy)


@kernel
def _count(
    labels: Indices,
    sizes: Ints,
    node: int,
    numbers: Ints,
    count: int,
    further: Ints,
    cells: Indices,
) -> None:
    own, width, start = labels[node], sizes[node], 0
    for other in further:
        theirs, size = labels[other], sizes[other]
        for i in range(len(own)):
            cells[unsigned(start + (numbers[i] * size + theirs[i]) * width + own[i])] += 1
        start += count * size * width


@kernel
def _sums_in_order(terms: Floats, ends: Ints) -> Floats:
    """An arc and its reverse often score the same in theory, so the order of a sum decides."""
    sums, start = np.zeros(len(ends)), 0
    for table in range(len(ends)):
        for i in range(start, ends[table]):
            sums[table] += terms[i]
        start = ends[table]
    return sums
