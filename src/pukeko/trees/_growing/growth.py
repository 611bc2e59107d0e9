"""Growing a tree depth first, without recursion.

Each node owns a span of one long list of weighted rows. A learner's kernel looks at the `current`
node, and then calls `split` or `close`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Records
from pukeko.core.compat.impurity import add_row
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import kernel
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table
from pukeko.trees._growing.ranks import Predictors
from pukeko.trees._growing.tree import BY_LABEL, Tree, branch_of

SPELL = 5_000_000
"""A kernel returns to Python after looking at about this many cells."""

NONE = -1

NODE = np.dtype(
    [
        *((name, np.int32) for name in ("n_children", "first_child", "column", "test")),
        *((name, np.float64) for name in ("point", "share", "gain")),
        ("parent", np.int32),
        ("depth", np.int32),
        ("after", np.int64),  # the node to turn to when this one's subtree is done
        ("start", np.int64),  # its rows are entries[start:stop]
        ("stop", np.int64),
        ("free", np.int64),  # entries from here on are not needed by it, or by any node that waits
    ]
)
ENTRY = np.dtype(
    [
        ("row", np.uint32),  # in the whole table
        ("origin", np.uint32),  # in the table that the tree grows from
        ("slot", np.uint32),  # its class, numbered among those that the node has
        ("branch", np.int32),
        ("y", np.float64),
        ("weight", np.float64),
    ]
)


class Growth(NamedTuple):
    nodes: Records
    tallies: Floats
    entries: Records
    n_nodes: int
    current: int

    def untrimmed(self) -> Tree:
        fields = (self.nodes[name][: self.n_nodes].copy() for name in Tree._fields[:-1])
        return Tree._make([*fields, self.tallies[: self.n_nodes]])

    def tree(self) -> Tree:
        return self.untrimmed().trimmed()[0]


def grow(table: Table, step: Callable[..., Growth], *arguments: Any) -> Growth:
    """Call a learner's kernel until no node is left to look at."""
    tallies = np.zeros((64, table.n_classes or 3))
    growth = Growth(np.zeros(64, NODE), tallies, np.empty(2 * len(table), ENTRY), 1, 0)
    _plant(growth, table.rows, table.y, table.weights, not table.target.is_nominal)
    while growth.current != NONE:
        checkpoint()
        growth = step(growth, *arguments)
    return growth


@kernel
def _plant(growth: Growth, rows: np.ndarray, y: Floats, weights: Floats, numeric: bool) -> None:
    for i in range(len(rows)):
        entry = growth.entries[i]
        entry.row, entry.origin, entry.y, entry.weight = rows[i], i, y[i], weights[i]
        add_row(growth.tallies, 0, y[i], weights[i], numeric)
    root = growth.nodes[0]
    root.stop, root.free, root.parent, root.after, root.share = (
        len(rows),
        len(rows),
        NONE,
        NONE,
        1.0,
    )


@kernel
def close(growth: Growth) -> Growth:
    """Leave the current node as a leaf."""
    nodes, tallies, entries, n_nodes, current = growth
    return Growth(nodes, tallies, entries, n_nodes, nodes[current].after)


@kernel
def split(growth: Growth, data: Predictors, column: int, test: int, point: float) -> Growth:
    """Give the current node a test and children. The caller must then `distribute` its rows."""
    nodes, tallies, entries, first, current = growth
    count = data.n_ranks[column] if test == BY_LABEL else 2
    nodes, tallies = _with_room(nodes, first + count), _with_room(tallies, first + count)
    node = nodes[current]
    node.column, node.test, node.point = column, test, point
    node.first_child, node.n_children = first, count
    return Growth(nodes, tallies, entries, first + count, current)


@kernel
def distribute(growth: Growth, columns: Floats, parent: int, shares_are_set: bool) -> Growth:
    """Hand a node's rows to its children in order, and make the first child current.

    A row that lacks the tested value goes to every child, with that child's share of its weight.
    """
    nodes, tallies, entries, n_nodes, _ = growth
    node = nodes[parent]
    first, last = node.first_child, node.first_child + node.n_children - 1
    n_missing = _count_branches(nodes, entries, columns[node.column], parent, shares_are_set)
    least_share, end = 0.0 if shares_are_set else TOLERANCE, node.free
    for c in range(first, last + 1):
        child = nodes[c]
        size = child.stop + n_missing * (child.share > least_share)
        child.start, child.stop, end = end, end, end + size
        child.parent, child.depth = parent, node.depth + 1
        child.after = c + 1 if c < last else node.after
    entries = _with_room(entries, end)
    for i in range(node.start, node.stop):
        branch = entries[i].branch
        if branch != NONE:
            entries[nodes[first + branch].stop] = entries[i]
            nodes[first + branch].stop += 1
            continue
        for c in range(first, last + 1):
            if nodes[c].share > least_share:
                entries[nodes[c].stop] = entries[i]
                entries[nodes[c].stop].weight *= nodes[c].share
                nodes[c].stop += 1
    # Without fractions the children have just the parent's rows, and can take over its span.
    shift = 0 if n_missing else node.free - node.start
    if shift:
        for i in range(node.start, node.stop):
            entries[i] = entries[i + shift]
    for c in range(first, last + 1):
        child = nodes[c]
        child.start, child.stop = child.start - shift, child.stop - shift
        child.free = end if n_missing else node.free
    return Growth(nodes, tallies, entries, n_nodes, np.int64(first).item())


@kernel
def _count_branches(
    nodes: Records, entries: Records, values: Floats, parent: int, shares_are_set: bool
) -> int:
    """Note each row's branch, and each child's count in its `stop`. Returns the rows left over."""
    node = nodes[parent]
    test, point, first = node.test, node.point, node.first_child
    for c in range(first, first + node.n_children):
        nodes[c].stop = 0
    n_missing = 0
    for i in range(node.start, node.stop):
        value = values[entries[i].row]
        if np.isnan(value):
            entries[i].branch = NONE
            n_missing += 1
        else:
            entries[i].branch = branch_of(test, point, value)
            nodes[first + entries[i].branch].stop += 1
    if n_missing and not shares_are_set:
        weights = np.zeros(node.n_children)
        for i in range(node.start, node.stop):
            if entries[i].branch != NONE:
                weights[entries[i].branch] += entries[i].weight
        known = weights.sum()
        for branch in range(len(weights)):
            nodes[first + branch].share = (
                weights[branch] / known if known > TOLERANCE else 1 / len(weights)
            )
    return n_missing


@kernel
def count_classes(entries: Records, node: Records, counts: Floats) -> float:
    """Fill in the weight of each class at a node, and return the total."""
    for k in range(len(counts)):
        counts[k] = 0.0
    weight = 0.0
    for i in range(node.start, node.stop):
        counts[int(entries[i].y)] += entries[i].weight
        weight += entries[i].weight
    return weight


@kernel
def _with_room(array: Records, length: int) -> Records:
    if length <= len(array):
        return array
    larger = np.zeros((2 * length,) + array.shape[1:], array.dtype)  # noqa: RUF005
    old, new = array.reshape(-1), larger.reshape(-1)
    for i in range(len(old)):
        new[i] = old[i]
    return larger
