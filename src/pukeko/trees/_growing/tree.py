"""A finished tree as flat arrays, and the way of a row through it."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Indices, Ints
from pukeko.core.runtime.jit import inline_kernel, kernel, unsigned
from pukeko.core.stored import storable

BY_LABEL, AT_MOST, BELOW, EQUAL, BY_SOME_LABELS = range(5)
"""Kinds of test: a branch for each label, or two, the first for x ≤ point, x < point, x = point.

The last is BY_LABEL without the leaves that no row reached, which answer as their parent does.
"""

NONE = -1

_ROWS_AT_ONCE = 128


@storable(
    n_children="nodes",
    first_child="nodes",
    column="nodes",
    test="nodes",
    point="nodes",
    share="nodes",
    gain="nodes",
    tally="nodes, any",
    branch="any",
)
class Tree(NamedTuple):
    """An entry for each node. Node 0 is the root; children stand together after their parent."""

    n_children: Indices
    first_child: Indices
    column: Indices
    test: Indices
    point: Floats
    share: Floats
    """How much of a row that lacks the parent's value comes to this node."""
    gain: Floats
    tally: Floats
    """A line of class weights, or of Σy·w, Σy²·w and Σw, for the rows that the node grew from."""
    branch: Indices = np.empty(0, np.int32)
    """The branch that leads to each node, or nothing at all if no test is BY_SOME_LABELS."""

    def parents(self) -> Ints:
        """Each node's parent, in a trimmed tree. The root is its own parent."""
        return np.append(0, np.repeat(np.arange(len(self.n_children)), self.n_children))

    def set_shares(self, weights: Floats) -> None:
        above = weights[self.parents()]
        self.share[:] = weights / np.where(above > 0, above, 1)

    def trimmed(self) -> tuple["Tree", Ints]:
        """The nodes that can still be reached, and where they stood."""
        kept = reachable(self.n_children, self.first_child)
        fields = (field.take(kept, axis=0) if len(field) else field for field in self)
        return Tree._make(fields).tidied(), kept

    def tidied(self) -> "Tree":
        """For nodes that have just been put in breadth-first order."""
        self.first_child[:] = 1 + self.n_children.cumsum() - self.n_children
        has_gaps = (self.test == BY_SOME_LABELS).any()
        return self if has_gaps else self._replace(branch=np.empty(0, np.int32))

    def n_branches(self, n_labels: Ints) -> Indices:
        """Each node's children, with those that are left out."""
        counts, gapped = self.n_children.copy(), self._gapped()
        counts[gapped] = n_labels[self.column[gapped]]
        return counts

    def children(self, node: int, n_branches: int) -> list[int]:
        """The node that each branch leads to, or NONE."""
        own = range(self.first_child[node], self.first_child[node] + self.n_children[node])
        if len(own) == n_branches:
            return list(own)
        children = np.full(n_branches, NONE)
        children[self.branch[own]] = own
        return children.tolist()

    def fits(self, n_labels: Ints) -> bool:
        """Whether every row of a table with such columns stays inside the arrays."""
        inner = np.flatnonzero(self.n_children)
        counts, first = self.n_children[inner], self.first_child[inner]
        column, test = self.column[inner], self.test[inner]
        has_column = (column >= 0) & (column < len(n_labels))
        if not (has_column & (test >= BY_LABEL) & (test <= BY_SOME_LABELS)).all():
            return False
        expected = np.where(test == BY_LABEL, n_labels[column], 2)
        has_branches = np.where(test == BY_SOME_LABELS, counts > 0, counts == expected).all()
        children_follow = (first == 1 + counts.cumsum() - counts).all() and (first > inner).all()
        is_tree = has_branches and children_follow and 1 + counts.sum() == len(self.test)
        return bool(is_tree) and self._has_its_labels(n_labels)

    def _gapped(self) -> Ints:
        return np.flatnonzero((self.test == BY_SOME_LABELS) & (self.n_children > 0))

    def _has_its_labels(self, n_labels: Ints) -> bool:
        """Whether the children of each test BY_SOME_LABELS have labels of its column, in order."""
        if len(self.branch) != len(self.test):
            return self.branch.shape == (0,) and not len(self._gapped())
        parents = self.parents()[1:]
        listed = self.test[parents] == BY_SOME_LABELS
        parents, labels = parents[listed], self.branch[1:][listed]
        exist = (labels >= 0) & (labels < n_labels[self.column[parents]])
        return bool(exist.all() and ((np.diff(labels) > 0) | (np.diff(parents) > 0)).all())


@inline_kernel
def branch_of(test: int, point: float, value: float) -> int:
    """For a value that is known."""
    if test == BY_LABEL:
        return int(value)
    if test == EQUAL:
        return int(value != point)
    return int(value > point) if test == AT_MOST else int(value >= point)


@inline_kernel
def child_for(tree: Tree, node: int, value: float) -> int:
    """Where a known value leads, or NONE for a leaf that is left out.

    Not even a damaged model's filter can send a row beyond the node's branches.
    """
    test, child = tree.test[node], int(np.int64(tree.first_child[node]))
    if test == BY_SOME_LABELS:
        size = np.int64(tree.n_children[node])
        while size > 1:
            half = size >> 1
            child += half * (tree.branch[unsigned(child + half)] <= value)
            size -= half
        return child if tree.branch[child] == value else NONE
    if test == BY_LABEL:
        value = min(max(value, 0.0), tree.n_children[node] - 1.0)
    return child + branch_of(test, tree.point[node], value)


def find_leaves(tree: Tree, columns: Floats, rows: Ints | None = None) -> Ints:
    """The node at which each row stops: a leaf, or the first test that has no one child for it."""
    rows = np.arange(columns.shape[1]) if rows is None else rows
    stops = np.zeros(len(rows), np.int64)
    if tree.n_children[0]:
        _descend(tree, columns, rows, stops, np.empty(_ROWS_AT_ONCE, np.uint32))
    return stops


@kernel
def _descend(tree: Tree, columns: Floats, rows: Ints, stops: Ints, moving: np.ndarray) -> None:
    """Rows take their steps in turn, so that the processor need not wait for one's next node."""
    for start in range(0, len(stops), len(moving)):
        n_moving = min(len(moving), len(stops) - start)
        for i in range(n_moving):
            moving[i] = start + i
        while n_moving:
            n_before, n_moving = n_moving, 0
            for i in range(n_before):
                own = moving[i]
                node = unsigned(stops[own])
                value = columns[unsigned(tree.column[node]), unsigned(rows[own])]
                child = NONE if np.isnan(value) else child_for(tree, node, value)
                if child != NONE:
                    stops[own], moving[unsigned(n_moving)] = child, own
                    n_moving += tree.n_children[unsigned(child)] != 0  # no jump to guess


def reachable(n_children: Indices, first_child: Indices) -> Ints:
    """Breadth first, from the root."""
    kept = np.zeros(len(n_children), np.int64)
    return kept[: _list_reachable(n_children, first_child, kept)]


@kernel
def _list_reachable(n_children: Indices, first_child: Indices, kept: Ints) -> int:
    done, length = 0, 1
    while done < length:
        for branch in range(n_children[kept[done]]):
            kept[length] = first_child[kept[done]] + branch
            length += 1
        done += 1
    return length
