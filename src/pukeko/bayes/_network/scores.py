"""How well a set of parents explains a node's labels.

The score of a network is the sum of those of its nodes, so a search rescores only what it changes.
"""

import math
from collections.abc import Sequence

import numpy as np
from scipy.special import gammaln, xlogy

from pukeko.core.arrays import Floats, Indices, Ints
from pukeko.core.runtime.jit import kernel, unsigned
from pukeko.core.runtime.memory import require_memory
from pukeko.core.runtime.threads import checkpoint, kept_property

_CELLS_PER_SPELL = 10**8
_COPIES = 6  # of a table of counts, while it is scored


class Nodes:
    """The training rows as a line of labels for each node, and how many labels each node has."""

    def __init__(self, labels: Indices, sizes: Ints, score: str) -> None:
        self.labels, self.sizes, self._score = labels, sizes, score
        self._known_scores: dict[tuple[int, ...], float] = {}

    def __len__(self) -> int:
        return len(self.sizes)

    def combinations(self, family: Sequence[int]) -> tuple[Ints, int]:
        """Each row's combination of some nodes' labels, and how many there can be."""
        count = math.prod(self.sizes[list(family)].tolist())
        _require_room(count)
        numbers = np.zeros(self.labels.shape[1], np.int64)
        for node in family:
            _append_digit(numbers, self.sizes[node], self.labels[node])
        return numbers, count

    def score(self, node: int, parents: Sequence[int]) -> float:
        if (family := (*parents, node)) not in self._known_scores:
            numbers, count = self.combinations(family)
            counts = np.bincount(numbers, minlength=count).reshape(-1, self.sizes[node])
            self._known_scores[family] = float(self._scores_of(counts, np.array([len(counts)]))[0])
        return self._known_scores[family]

    def scores_with_each(self, node: int, parents: Sequence[int], further: Ints) -> Floats:
        """The node's score with each of the further nodes as its last parent."""
        numbers, count = self.combinations([*parents, node])
        width = int(self.sizes[node])
        heights = count // width * self.sizes[further]
        _require_room(int(heights.sum()) * width)
        margin = np.bincount(numbers, minlength=count).reshape(-1, width)
        counts = np.zeros((heights.sum(), width), np.int32)
        tops, step = np.cumsum(heights) - heights, 1 + _CELLS_PER_SPELL // (1 + len(numbers))
        for first in range(0, len(further), step):
            checkpoint()
            others, own = further[first : first + step], counts[tops[first] :]
            _count(self.labels, self.sizes, *self._unusual, numbers, margin, others, own)
        return self._scores_of(counts, heights)

    @kept_property
    def _unusual(self) -> tuple[Ints, Ints, np.ndarray]:
        """Each node's commonest label, where its rows with others start, and those rows."""
        usual = np.array([np.bincount(own, minlength=1).argmax() for own in self.labels])
        rows = [np.flatnonzero(own != k).astype(np.uint32) for own, k in zip(self.labels, usual)]
        return usual, np.cumsum([0, *map(len, rows)]), np.concatenate(rows)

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
def _append_digit(numbers: Ints, base: int, digits: Indices) -> None:
    for i in range(len(numbers)):
        numbers[i] = numbers[i] * base + digits[i]


@kernel
def _count(
    labels: Indices,
    sizes: Ints,
    usual: Ints,
    starts: Ints,
    unusual_rows: np.ndarray,
    numbers: Ints,
    margin: Ints,
    further: Ints,
    tables: Indices,
) -> None:
    """Spread a family's counts, `margin`, over the labels of each further parent.

    What its commonest label gets follows by subtraction.
    """
    (height, width), top = margin.shape, 0
    for other in further:
        theirs, size = labels[other], sizes[other]
        counts = np.zeros((size, height * width), np.int32)
        for row in unusual_rows[starts[other] : starts[other + 1]]:
            counts[unsigned(theirs[row]), unsigned(numbers[row])] += 1
        for line in range(height):
            for k in range(width):
                rest = margin[line, k]
                for label in range(size):
                    tables[top + label, k] = counts[label, line * width + k]
                    rest -= counts[label, line * width + k]
                tables[top + usual[other], k] = rest
            top += size


@kernel
def _sums_in_order(terms: Floats, ends: Ints) -> Floats:
    """An arc and its reverse often score the same in theory, so the order of a sum decides."""
    sums, start = np.zeros(len(ends)), 0
    for table in range(len(ends)):
        for i in range(start, ends[table]):
            sums[table] += terms[i]
        start = ends[table]
    return sums
