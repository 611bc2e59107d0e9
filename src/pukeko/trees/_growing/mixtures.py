"""What a tree answers for rows that lack a tested value, and so go down every branch, in parts.

The rows go down together, so that each node is fetched from memory once, and not for every row.
"""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints, Records
from pukeko.core.runtime.jit import inline_kernel, kernel, unsigned
from pukeko.core.runtime.threads import checkpoint
from pukeko.trees._growing.tree import NONE, Tree, child_for, find_leaves

_ROWS_AT_ONCE = 16_384

PART = np.dtype([("row", np.uint32), ("next", np.int32), ("weight", np.float64)])
"""So much of a row, in a linked list."""

VISIT = np.dtype(
    [
        ("node", np.int32),
        ("own", np.int32),  # the list of the parts that take its branch
        ("shared", np.int32),  # that of the parts that lack its parent's value
        ("free", np.int32),  # parts from here on are in no list that it, or one that waits, needs
    ]
)


class _Lists(NamedTuple):
    parts: Records
    waiting: Records
    heads: Ints
    """For each child of the node in hand, its own list."""
    mean: Floats
    """One line: the answers of that node's leaves, each times its share."""


def predict(tree: Tree, answers: Floats, columns: Floats) -> Floats:
    """For each row, the line of `answers` at its leaf, or a mixture if it reaches several."""
    stops = find_leaves(tree, columns)
    result = answers.take(stops, axis=0)
    (stopped,) = tree.n_children.take(stops).nonzero()
    for start in range(0, len(stopped), _ROWS_AT_ONCE):
        checkpoint()
        _mix(tree, answers, columns, stopped[start : start + _ROWS_AT_ONCE], result)
    return result


def _mix(tree: Tree, answers: Floats, columns: Floats, rows: Ints, out: Floats) -> None:
    n_rows, n_nodes, n_waiting = len(rows), len(answers), 1
    parts, waiting = np.empty(32 * n_rows, PART), np.empty(n_nodes, VISIT)
    lists = _Lists(parts, waiting, np.empty(n_nodes, np.int64), np.empty((1, out.shape[1])))
    _list_at_root(rows, lists, out)
    while n_waiting := _go_down(tree, answers, columns, lists, n_waiting, n_rows, out):
        lists = lists._replace(parts=np.tile(lists.parts.view(np.uint8), 2).view(PART))


@kernel
def _list_at_root(rows: Ints, lists: _Lists, out: Floats) -> None:
    for i in range(len(rows)):
        part = lists.parts[i]
        part.row, part.next, part.weight = rows[i], i - 1, 1.0
        for k in range(out.shape[1]):
            out[rows[i], k] = 0.0
    root = lists.waiting[0]
    root.node, root.own, root.shared, root.free = 0, len(rows) - 1, NONE, len(rows)


@kernel
def _go_down(
    tree: Tree,
    answers: Floats,
    columns: Floats,
    lists: _Lists,
    n_waiting: int,
    n_rows: int,
    out: Floats,
) -> int:
    """Visit nodes depth first. Returns how many still wait, if the parts need more room."""
    parts, waiting, heads, mean = lists
    while n_waiting and waiting[n_waiting - 1].free + n_rows <= len(parts):
        n_waiting -= 1
        visit = waiting[n_waiting]
        node, free, lacking = visit.node, int(np.int64(visit.free)), NONE
        first, n_children, j = tree.first_child[node], tree.n_children[node], tree.column[node]
        for branch in range(n_children):
            heads[branch] = NONE
        for head, share in ((visit.own, 1.0), (visit.shared, tree.share[node])):
            i = head if share > 0 else np.int32(NONE)
            while i != NONE:
                row, weight, i = parts[i].row, parts[i].weight * share, parts[i].next
                value, onward = columns[j, row], parts[free]
                child = node if np.isnan(value) else child_for(tree, node, value)
                if child == NONE or tree.n_children[child] == 0:
                    _add(answers, node if child == NONE else child, weight, out, row)
                    continue
                if child == node:
                    onward.next, lacking = lacking, free
                else:
                    onward.next, heads[child - first] = heads[child - first], free
                onward.row, onward.weight = row, weight
                free += 1

        for k in range(mean.shape[1]):
            mean[0, k] = 0.0
        for child in range(first, first + n_children):
            if tree.n_children[child] and (heads[child - first] != NONE or lacking != NONE):
                visit = waiting[n_waiting]
                visit.node, visit.own = child, heads[child - first]
                visit.shared, visit.free = lacking, free
                n_waiting += 1
            elif lacking != NONE and tree.share[child] > 0:
                _add(answers, child, tree.share[child], mean, 0)
        while lacking != NONE:
            _add(mean, 0, parts[lacking].weight, out, parts[lacking].row)
            lacking = parts[lacking].next
    return n_waiting


@inline_kernel
def _add(source: Floats, line: int, weight: float, out: Floats, row: int) -> None:
    for k in range(out.shape[1]):
        out[unsigned(row), k] += weight * source[unsigned(line), k]
