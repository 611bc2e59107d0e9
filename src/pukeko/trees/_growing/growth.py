"""Growing a tree depth first, without recursion.

Each node owns a span of `entries`, one long list of weighted rows. A learner's kernel looks at the
cursor's node, and then calls `close`, or `split` and `distribute`. It does so while it `may_go_on`.
`distribute` may move the entries to a larger array, which the kernel hands back `if_moved`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Records
from pukeko.core.compat.impurity import add_row, tally_width
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import inline_kernel, kernel
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table
from pukeko.trees._growing.ranks import Predictors
from pukeko.trees._growing.tree import BY_LABEL, Tree, branch_of

SPELL = 5_000_000
"""A kernel returns to Python after looking at about this many cells."""

ROOT, NONE = 0, -1

_FIRST_NODES = 1024

NODE = np.dtype(
    [
        ("n_children", np.int32),
        ("first_child", np.int32),
        ("column", np.int32),
        ("test", np.int32),
        ("point", np.float64),
        ("share", np.float64),
        ("gain", np.float64),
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
CURSOR = np.dtype(
    [
        ("n_nodes", np.int64),
        ("current", np.int64),
        ("n_entries", np.int64),  # as the kernel was given them
        ("is_coming_up", np.bool_),  # in pruning: whether the current node's children are done
    ]
)


class Growth(NamedTuple):
    nodes: Records
    tallies: Floats
    cursor: Records
    """One record, which kernels change in place."""
    most_children: int

    def untrimmed(self) -> Tree:
        size = self.cursor.n_nodes
        fields = {name: self.nodes[name][:size].copy() for name in Tree._fields if name != "tally"}
        return Tree(**fields, tally=self.tallies[:size])

    def tree(self) -> Tree:
        trimmed, _ = self.untrimmed().trimmed()
        return trimmed

    def with_room(self) -> "Growth":
        """With enough nodes for another split."""
        needed = self.cursor.n_nodes + self.most_children
        if needed <= len(self.nodes):
            return self
        nodes = np.concatenate([self.nodes, np.zeros(needed, NODE)])
        tallies = np.concatenate([self.tallies, np.zeros((needed, self.tallies.shape[1]))])
        return self._replace(nodes=nodes, tallies=tallies)


def grow(table: Table, step: Callable[..., Records], *arguments: Any) -> tuple[Growth, Records]:
    """Start from a root with all the rows, and let a learner's kernel decide on every node."""
    most_children = int(table.schema.n_labels.max(initial=2))
    room = min(2 * len(table), _FIRST_NODES) + 1 + most_children
    growth = Growth(
        nodes=np.zeros(room, NODE),
        tallies=np.zeros((room, tally_width(table.target))),
        cursor=np.zeros(1, (np.record, CURSOR))[0],
        most_children=most_children,
    )
    entries = np.empty(2 * len(table), ENTRY)
    _plant(growth, entries, table.rows, table.y, table.weights, not table.target.is_nominal)
    return in_spells(growth, entries, step, *arguments)


def in_spells(
    growth: Growth, entries: Records, step: Callable[..., Records], *arguments: Any
) -> tuple[Growth, Records]:
    """Call a kernel until no node is left to look at."""
    while growth.cursor.current != NONE:
        checkpoint()
        growth = growth.with_room()
        growth.cursor.n_entries = len(entries)
        if (moved := step(growth, entries, *arguments)) is not None:
            entries = moved
    return growth, entries


@inline_kernel
def may_go_on(growth: Growth, cells: int) -> bool:
    """Whether a node is left, with room for its children, and time after so many cells."""
    has_room = growth.cursor.n_nodes + growth.most_children <= len(growth.nodes)
    return growth.cursor.current != NONE and has_room and cells < SPELL


@inline_kernel
def if_moved(growth: Growth, entries: Records) -> Records | None:
    """A kernel may return to Python only an array that it has made."""
    return entries if len(entries) > growth.cursor.n_entries else None


@kernel
def _plant(
    growth: Growth, entries: Records, rows: np.ndarray, y: Floats, weights: Floats, numeric: bool
) -> None:
    for i in range(len(rows)):
        entry = entries[i]
        entry.row, entry.origin, entry.y, entry.weight = rows[i], i, y[i], weights[i]
        add_row(growth.tallies, ROOT, y[i], weights[i], numeric)
    root = growth.nodes[ROOT]
    root.stop = root.free = len(rows)
    root.parent, root.after, root.share = NONE, NONE, 1.0
    growth.cursor.n_nodes, growth.cursor.current = 1, ROOT


@inline_kernel
def close(growth: Growth) -> None:
    """Leave the current node as a leaf."""
    growth.cursor.current = growth.nodes[growth.cursor.current].after


@kernel
def split(growth: Growth, data: Predictors, column: int, test: int, point: float) -> None:
    """Give the current node a test and children. The caller must then `distribute` its rows."""
    node = growth.nodes[growth.cursor.current]
    node.column, node.test, node.point = column, test, point
    node.first_child = growth.cursor.n_nodes
    node.n_children = data.n_ranks[column] if test == BY_LABEL else 2
    growth.cursor.n_nodes += node.n_children


@kernel
def distribute(
    growth: Growth, entries: Records, columns: Floats, parent: int, shares_are_set: bool
) -> Records:
    """Hand a node's rows to its children in order, and make the first child current.

    A row that lacks the tested value goes to every child, with that child's share of its weight.
    """
    nodes = growth.nodes
    node = nodes[parent]
    first, last = node.first_child, node.first_child + node.n_children - 1
    n_missing = _count_branches(nodes, entries, columns[node.column], parent, shares_are_set)
    least_share = 0.0 if shares_are_set else TOLERANCE
    end = node.free
    for c in range(first, last + 1):
        child = nodes[c]
        size = child.stop + n_missing if child.share > least_share else child.stop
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
    growth.cursor.current = first
    return entries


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
def _with_room(entries: Records, length: int) -> Records:
    if length <= len(entries):
        return entries
    larger = np.empty(2 * length, entries.dtype)
    for i in range(len(entries)):
        larger[i] = entries[i]
    return larger
