"""A finished tree as flat arrays, and the way of a row through it."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Indices, Ints
from pukeko.core.runtime.jit import borrowed, inline_kernel, kernel, unsigned
from pukeko.core.stored import storable

BY_LABEL, AT_MOST, BELOW, EQUAL = range(4)
"""Kinds of test: a branch for each label, or two, the first for x ≤ point, x < point, x = point."""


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

    def parents(self) -> Ints:
        """Each node's parent, in a trimmed tree. The root is its own parent."""
        return np.append(0, np.repeat(np.arange(len(self.n_children)), self.n_children))

    def set_shares(self, weights: Floats) -> None:
        above = weights[self.parents()]
        self.share[:] = weights / np.where(above > 0, above, 1)

    def trimmed(self) -> tuple["Tree", Ints]:
        """The nodes that can still be reached, and where they stood."""
        kept = _reachable(self.n_children, self.first_child)
        tree = Tree._make(field[kept] for field in self)
        tree.first_child[:] = 1 + tree.n_children.cumsum() - tree.n_children
        return tree, kept

    def fits(self, n_labels: Ints) -> bool:
        """Whether every row of a table with such columns stays inside the arrays."""
        inner = np.flatnonzero(self.n_children)
        counts, first = self.n_children[inner], self.first_child[inner]
        column, test = self.column[inner], self.test[inner]
        has_column = (column >= 0) & (column < len(n_labels))
        if not (has_column & np.isin(test, [BY_LABEL, AT_MOST, BELOW, EQUAL])).all():
            return False
        has_every_branch = (counts == np.where(test == BY_LABEL, n_labels[column], 2)).all()
        children_follow = (first == 1 + counts.cumsum() - counts).all() and (first > inner).all()
        return bool(has_every_branch and children_follow and 1 + counts.sum() == len(self.test))


@inline_kernel
def branch_of(test: int, point: float, value: float) -> int:
    """For a value that is known."""
    if test == BY_LABEL:
        return int(value)
    if test == EQUAL:
        return int(value != point)
    return int(value > point) if test == AT_MOST else int(value >= point)


@inline_kernel
def _child_for(tree: Tree, node: int, value: float) -> int:
    """Not even a damaged model's filter can send a row beyond the node's branches."""
    if tree.test[node] == BY_LABEL:
        value = min(max(value, 0.0), tree.n_children[node] - 1.0)
    return tree.first_child[node] + branch_of(tree.test[node], tree.point[node], value)


@inline_kernel
def visit(tree: Tree, columns: Floats, row: int, nodes: Ints, weights: Floats) -> int:
    """Go down from nodes[0] with weights[0], listing each node reached and with what weight.

    A row that lacks a tested value goes down every branch, in parts. Returns the list's length.
    """
    done, length = 0, 1
    while done < length:
        node, weight = nodes[done], weights[done]
        done += 1
        first = tree.first_child[node]
        if tree.n_children[node] == 0:
            continue
        value = columns[tree.column[node], row]
        if not np.isnan(value):
            nodes[length] = _child_for(tree, node, value)
            weights[length] = weight
            length += 1
            continue
        for child in range(first, first + tree.n_children[node]):
            if tree.share[child] > 0:
                nodes[length], weights[length] = child, tree.share[child] * weight
                length += 1
    return length


@kernel
def find_leaves(tree: Tree, columns: Floats) -> Ints:
    """The node at which each row stops: a leaf, or the first test of a value that it lacks.

    Rows take their steps in turn, so that the processor need not wait for one row's next node.
    """
    tree, columns = borrowed((tree, columns))
    stops, moving = np.zeros(columns.shape[1], np.int64), np.empty(_ROWS_AT_ONCE, np.uint32)
    if tree.n_children[0] == 0:
        return stops
    for start in range(0, len(stops), _ROWS_AT_ONCE):
        n_moving = min(_ROWS_AT_ONCE, len(stops) - start)
        for i in range(n_moving):
            moving[i] = start + i
        while n_moving:
            n_before, n_moving = n_moving, 0
            for i in range(n_before):
                row = moving[i]
                node = unsigned(stops[row])
                value = columns[unsigned(tree.column[node]), row]
                if not np.isnan(value):
                    stops[row] = child = _child_for(tree, node, value)
                    moving[n_moving] = row
                    n_moving += tree.n_children[unsigned(child)] != 0  # no jump to guess
    return stops


@kernel
def predict(tree: Tree, answers: Floats, columns: Floats) -> Floats:
    """For each row, the line of `answers` at its leaf, or a mixture if it reaches several."""
    tree, answers, columns = borrowed((tree, answers, columns))
    stops, result = find_leaves(tree, columns), np.empty((columns.shape[1], answers.shape[1]))
    nodes, weights = np.empty(len(answers), np.int64), np.empty(len(answers))
    for row in range(len(stops)):
        stop = unsigned(stops[row])
        if tree.n_children[stop] == 0:
            for k in range(answers.shape[1]):
                result[row, k] = answers[stop, k]
            continue
        for k in range(answers.shape[1]):
            result[row, k] = 0.0
        nodes[0], weights[0] = stop, 1.0
        for i in range(visit(tree, columns, row, nodes, weights)):
            if tree.n_children[nodes[i]] == 0:
                for k in range(answers.shape[1]):
                    result[row, k] += weights[i] * answers[nodes[i], k]
    return result


@kernel
def _reachable(n_children: Indices, first_child: Indices) -> Ints:
    """Breadth first, from the root."""
    kept, done, length = np.zeros(len(n_children), np.int64), 0, 1
    while done < length:
        for branch in range(n_children[kept[done]]):
            kept[length] = first_child[kept[done]] + branch
            length += 1
        done += 1
    return kept[:length]
