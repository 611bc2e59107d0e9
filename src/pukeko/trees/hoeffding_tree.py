"""HoeffdingTree: a decision tree that sees each row once."""

import math
from collections.abc import Iterator

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.hashing import hash_slot, string_hash
from pukeko.core.data.overflow import LARGEST_SQUARED, require_cells_within
from pukeko.core.distributions import normalise
from pukeko.core.incremental import Incremental
from pukeko.core.learner import Classifier
from pukeko.core.model.importance import WithImportances
from pukeko.core.model.outline import Line, Outlined
from pukeko.core.options import choice, real, switch
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.simple.naive_bayes import NaiveBayes
from pukeko.trees._growing.importance import branch_falls
from pukeko.trees._hoeffding.candidates import Criterion, candidates_of, label_cells, point_cells
from pukeko.trees._hoeffding.counting import (
    ABSENT,
    ColumnCounts,
    Counters,
    Rows,
    count_classes,
    count_columns,
)
from pukeko.trees._hoeffding.node import NO_TEST, HoeffdingNode
from pukeko.trees._hoeffding.replay import foretold_weight
from pukeko.trees._hoeffding.text import outline, tree_text

_ROUNDING = 1e-12  # a lead of this share of the weight is a tie


class HoeffdingTree(Incremental, Outlined, WithImportances, Classifier):
    """A tree for streams: a leaf splits once enough rows show its best test to beat the next best.

    `partial_fit` gives the same tree as `fit`, however the rows are batched. A row that lacks a
    tested value teaches nothing, and is answered by that node's counts. As in Weka, the leaves'
    naive Bayes rounds numbers to 0.01, so rescale any column whose values lie closer together.

    Attributes
    ----------
    n_leaves_, n_nodes_ : int

    References
    ----------
    .. [1] P. Domingos and G. Hulten, "Mining high-speed data streams", KDD, 71-80, 2000.

    Examples
    --------
    >>> x = np.random.default_rng(0).random((1000, 1))
    >>> tree = HoeffdingTree().partial_fit(x[:100], x[:100, 0] > 0.5)
    >>> tree.n_leaves_, tree.partial_fit(x[100:300], x[100:300, 0] > 0.5).n_leaves_
    (1, 2)
    """

    _weka_name = "weka.classifiers.trees.HoeffdingTree"
    _weights_unlike_copies = "a leaf may split between two copies"
    _updateable_in_weka = True

    leaves: str = choice(
        "-L",
        "Answer by counts, by naive Bayes, or by whichever has done better in that leaf.",
        default="adaptive",
        words={"counts": "0", "bayes": "1", "adaptive": "2"},
    )
    criterion: str = choice(
        "-S", "The merit of a test.", default="entropy", words={"gini": "0", "entropy": "1"}
    )
    risk: float = real("-E", "Allowed chance of a wrong test.", default=1e-7, above=0, at_most=1)
    tie: float = real("-H", "Split anyway once the bound is below this.", default=0.05, at_least=0)
    min_share: float = real(
        "-M", "Share of the weight that two branches need, for entropy.", default=0.01, at_least=0
    )
    grace: float = real("-G", "Weight between attempts to split.", default=200.0, at_least=0)
    bayes_after: float = real(
        "-N", "Weight since the last attempt that naive Bayes needs.", default=0.0, at_least=0
    )
    print_leaves: bool = switch("-P", "Describe the leaves' naive Bayes models too.")

    _nodes: list[HoeffdingNode] = stored()

    @property
    def n_nodes_(self) -> int:
        self._require_fitted()
        return len(self._nodes)

    @property
    def n_leaves_(self) -> int:
        return self.n_nodes_ - sum(bool(node.children) for node in self._nodes)

    def _fit(self, table: Table) -> None:
        self._begin(table)
        self._update(table)

    def _begin(self, table: Table) -> None:
        self._nodes = []
        self._add_leaf(Counters.blank(table.n_classes), table, self.leaves != "counts")

    def _update(self, table: Table) -> None:
        """No node depends on its siblings, so each takes all of its rows in one go."""
        require_cells_within(LARGEST_SQUARED, table)
        data = Rows(table.columns, table.classes, table.weights, table.schema.n_labels)
        waiting = [(self._nodes[0], np.arange(len(table)))]
        while waiting:
            node, rows = waiting.pop()
            if node.column == NO_TEST:
                rows = self._learn(node, table, data, rows)
            if len(rows):
                branches = node.branches_of(table.columns, rows, table.schema)
                for branch in dict.fromkeys(branches[~np.isin(branches, node.branches)].tolist()):
                    if not math.isnan(branch):
                        node.branches.append(int(branch))
                        blank = Counters.blank(table.n_classes)
                        node.children.append(self._add_leaf(blank, table, with_bayes=False))
                waiting += self._shared_out(node, rows, branches)

    def _learn(self, leaf: HoeffdingNode, table: Table, data: Rows, rows: Ints) -> Ints:
        """Record rows until the leaf splits, and return those that are left."""
        left = rows
        while len(left) and leaf.column == NO_TEST:
            checkpoint()
            grace = math.inf if leaf.counts is None else float(self.grace)
            n_taken, weight, foretold = count_classes(leaf.counters, data, left, leaf.mark, grace)
            leaf.lead += foretold
            if leaf.counts is not None:
                count_columns(leaf.counts, data, left[:n_taken])
                if weight - leaf.mark > grace:
                    leaf.mark = weight
                    self._try_to_split(leaf, leaf.counts, table)
            left = left[n_taken:]
        if leaf.bayes is not None:  # which no split depends on, and which a split throws away
            own = table.take(rows)
            if self.leaves == "adaptive":
                leaf.lead -= foretold_weight(leaf.bayes, own)
            leaf.bayes._update(own)
        return left

    def _try_to_split(self, leaf: HoeffdingNode, counts: ColumnCounts, table: Table) -> None:
        n_present = np.count_nonzero(leaf.counters.arrivals != ABSENT)
        if n_present < 2:
            return
        is_gini, n_labels = self.criterion == "gini", table.schema.n_labels
        criterion = Criterion(is_gini, float(self.min_share))
        merits, points, deviates = candidates_of(leaf.counters.weights, counts, n_labels, criterion)
        ranked = sorted(merits[merits == merits].tolist(), reverse=True)
        span = 1.0 if is_gini else math.log2(n_present)
        bound = math.sqrt(span * span * math.log(1 / self.risk) / (2 * leaf.mark))
        is_clear = len(ranked) == 1 or (ranked[0] < math.inf and ranked[0] - ranked[1] > bound)
        if not (is_clear or bound < self.tie):
            return

        leaf.counts = leaf.bayes = None
        if best := np.flatnonzero(merits[:-1] == ranked[0]).tolist():
            names = table.schema.names
            j = max(best, key=lambda j: (hash_slot(string_hash(names[j]), len(names)), j))
            leaf.column, leaf.point = j, float(points[j])
            if n_labels[j]:
                self._branch(leaf, label_cells(counts, n_labels, j), table)
            else:
                self._branch(leaf, point_cells(counts.moments[j], leaf.point, deviates[j]), table)

    def _branch(self, node: HoeffdingNode, cells: Floats, table: Table) -> None:
        """As in Weka, the branches go to the first labels, whichever were seen."""
        hashes = np.array([string_hash(text) for text in table.target.texts])
        for branch, line in enumerate(cells):
            counters = node.counters.of_branch(line, hashes)
            node.branches.append(branch)
            node.children.append(self._add_leaf(counters, table, self.leaves != "counts"))
        cells = np.nan_to_num(cells)
        falls = branch_falls(cells.sum(axis=1), normalise(cells), normalise(cells.sum(axis=0)))
        node.fall = float(falls.sum())

    def _add_leaf(self, counters: Counters, table: Table, with_bayes: bool) -> int:
        leaf = HoeffdingNode(counters, ColumnCounts.blank(table.schema.n_labels, table.n_classes))
        leaf.mark = leaf.weight
        if with_bayes:
            leaf.bayes = NaiveBayes()._train(table.take(np.arange(0)))
        self._nodes.append(leaf)
        return len(self._nodes) - 1

    def _shared_out(
        self, node: HoeffdingNode, rows: Ints, branches: Floats
    ) -> Iterator[tuple[HoeffdingNode, Ints]]:
        for branch, child in zip(node.branches, node.children):
            if len(part := rows[branches == branch]):
                yield self._nodes[child], part

    def _predict(self, table: Table) -> Floats:
        answers = np.empty((len(table), len(self._target.labels)))
        waiting = [(self._nodes[0], np.arange(len(table)))]
        while waiting:
            node, rows = waiting.pop()
            if node.bayes is not None and self._trusts_bayes(node):
                answers[rows] = node.bayes._predict(table.take(rows))
                continue
            answers[rows] = node.counters.shares()  # which stays for the rows that no child takes
            if node.children:
                branches = node.branches_of(table.columns, rows, table.schema)
                waiting += self._shared_out(node, rows, branches)
        return answers

    def _trusts_bayes(self, leaf: HoeffdingNode) -> bool:
        if self.leaves == "adaptive" and leaf.lead > _ROUNDING * leaf.weight:
            return False
        return not self.bayes_after or leaf.weight - leaf.mark > self.bayes_after

    def _impurity_falls(self) -> Floats:
        falls = np.zeros(len(self._schema))
        for node in self._nodes:
            if node.children:
                falls[node.column] += node.fall
        return falls

    def _outline(self) -> list[Line]:
        return [line for _, line in outline(self._nodes, self._schema, self._target, self.leaves)]

    def _describe(self) -> str:
        lines = outline(self._nodes, self._schema, self._target, self.leaves)
        return tree_text(lines, self.print_leaves)

    def _is_sound(self) -> bool:
        links = [(i, child) for i, node in enumerate(self._nodes) for child in node.children]
        return (
            super()._is_sound()
            and len(self._nodes) == 1 + len(links)
            and sorted(child for _, child in links) == list(range(1, len(self._nodes)))
            and all(parent < child for parent, child in links)
            and all(node.fits(self._schema, len(self._target.labels)) for node in self._nodes)
        )
