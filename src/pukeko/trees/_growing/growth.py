"""Growing a tree depth first, without recursion.

Each node owns a span of `entries`, one long list of weighted rows. A learner's kernel looks at the
cursor's node, and then calls `close`, or `split` and `distribute`. It does so while it `may_go_on`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints, Records
from pukeko.core.compat.impurity import add_row, tally_width
from pukeko.core.runtime.jit import inline_kernel, kernel
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table
from pukeko.trees._growing.ranks import Predictors
from pukeko.trees._growing.tree import AT_MOST, BELOW, NONE, Tree, reachable

SPELL = 5_000_000
"""A kernel returns to Python after looking at about this many cells."""

ROOT = 0

Report = Callable[[float], None]

_FIRST_NODES = 4096
_MANY_NODES = 100_000  # room for more than so many takes no memory until it is written to
_MOST_ENTRIES = 2**31 - 1

NODE = np.dtype(
    [
        ("n_children", np.int32),
        ("first_child", np.int32),
        ("column", np.int32),
        ("test", np.int32),
        ("point", np.float64),
        ("share", np.float64),
        ("gain", np.float64),
        ("branch", np.int32),
        ("limit", np.int32),  # the point as a rank: the label, or the first rank to the right
        ("parent", np.int32),
        ("depth", np.int32),
        ("after", np.int32),  # the node to turn to when this one's subtree is done
        ("portion", np.float32),  # of the whole tree's work, roughly
        ("errors", np.float64),  # for pruning: those of its leaves, as grown, on their own rows
        ("estimate", np.float64),  # and the pessimistic estimate for its leaves, once it is pruned
        ("is_collapsed", np.int16),  # as in a part of the tree, before that was put together
        ("is_pruned", np.int16),
        ("start", np.int32),  # its rows are entries[start:stop]
        ("stop", np.int32),
        ("free", np.int32),  # entries from here on are not needed by it, or by any node that waits
        ("n_lacking", np.int32),  # so many of its rows, the last, lack the value that it tests
        ("n_awaited", np.int32),  # so many such rows of its parent have yet to join its own
    ]
)
ENTRY = np.dtype(
    [
        ("row", np.uint32),  # in the predictors
        ("place", np.uint32),  # among its parent's rows
        ("y", np.float64),
        ("weight", np.float64),
    ]
)
CURSOR = np.dtype(
    [
        ("n_nodes", np.int64),
        ("current", np.int64),
        ("n_entries", np.int64),  # that the next node may need
        ("spell", np.int64),
        ("done", np.float64),  # the portions of the leaves that this spell has closed
        ("is_coming_up", np.bool_),  # in pruning: whether the current node's children are done
        ("survey_start", np.int64),  # a run of columns whose `offers` are all that is wanted
        ("survey_stop", np.int64),  # 0 if there is none
        ("is_surveyed", np.bool_),  # whether the current node's `offers` are filled in already
    ]
)
OFFER = np.dtype([("gain", np.float64), ("ratio", np.float64), ("point", np.float64)])


class Growth(NamedTuple):
    nodes: Records
    tallies: Floats
    entries: Records
    cursor: Records
    """One record, which kernels change in place."""
    offers: Records
    """Each column's best test for the current node."""
    ends: Ints
    """Space for `distribute`: a number for each branch of any test, and one more."""

    @classmethod
    def blank(cls, n_rows: int, n_columns: int, width: int, most_children: int) -> "Growth":
        """With a root whose rows and tally have yet to be filled in."""
        room = min(2 * n_rows, _FIRST_NODES) + 2 + most_children
        growth = cls(
            nodes=np.zeros(room, NODE),
            tallies=np.zeros((room, width)),
            entries=np.empty(2 * n_rows, ENTRY),
            cursor=np.zeros(1, (np.record, CURSOR))[0],
            offers=np.empty(n_columns, OFFER),
            ends=np.empty(most_children + 1, np.int64),
        )
        root, cursor = growth.nodes[ROOT], growth.cursor
        root["stop"] = root["free"] = n_rows
        root["parent"], root["after"], root["share"], root["portion"] = NONE, NONE, 1.0, 1.0
        cursor["n_nodes"], cursor["spell"] = 1, SPELL
        return growth

    def grown_nodes(self) -> Records:
        return self.nodes[: self.cursor["n_nodes"]]

    def trimmed(self) -> tuple[Tree, Ints]:
        """The nodes that can still be reached, and where they stand here."""
        nodes = self.grown_nodes()
        kept = reachable(nodes["n_children"].copy(), nodes["first_child"].copy())
        fields = {name: np.empty(len(kept), NODE[name]) for name in Tree._fields if name != "tally"}
        tree = Tree(**fields, tally=self.tallies.take(kept, axis=0))
        _copy_nodes(nodes, kept, tree)
        return tree.tidied(), kept

    def tree(self) -> Tree:
        tree, _ = self.trimmed()
        return tree

    def tell(self, report: Report | None) -> None:
        """Report the portion of the tree that has been done since the last time."""
        if report:
            report(self.cursor["done"])
            self.cursor["done"] = 0.0

    def with_room(self) -> "Growth":
        """With enough nodes and entries for another split."""
        growth, n_nodes = self, self.cursor["n_nodes"] + len(self.ends)
        if n_nodes > len(self.nodes):
            room = 2 * n_nodes if n_nodes < _MANY_NODES else 4 * n_nodes
            nodes, tallies = _longer(self.nodes, room), _longer(self.tallies, room)
            growth = growth._replace(nodes=nodes, tallies=tallies)
        if (n_entries := self.cursor["n_entries"]) > len(self.entries):
            if n_entries > _MOST_ENTRIES:
                raise MemoryError("This tree needs too many parts of rows. Give it fewer rows.")
            growth = growth._replace(
                entries=_longer(self.entries, min(2 * n_entries, _MOST_ENTRIES))
            )
        return growth


@kernel
def _copy_nodes(nodes: Records, kept: Ints, tree: Tree) -> None:
    for i in range(len(kept)):
        node = nodes[kept[i]]
        tree.n_children[i], tree.column[i], tree.test[i] = node.n_children, node.column, node.test
        tree.point[i], tree.share[i], tree.gain[i] = node.point, node.share, node.gain
        tree.branch[i] = node.branch


def _longer(array: np.ndarray, length: int) -> np.ndarray:
    longer = np.zeros((length, *array.shape[1:]), array.dtype)
    longer[: len(array)].view(np.uint8)[:] = array.view(np.uint8)  # not a field at a time
    return longer


def planted(table: Table, rows: Ints) -> Growth:
    """A root with all the table's rows, which stand at `rows` in the predictors."""
    most_children = int(table.schema.n_labels.max(initial=2))
    growth = Growth.blank(len(table), table.n_columns, tally_width(table.target), most_children)
    numeric = not table.target.is_nominal
    _plant(growth.entries, growth.tallies, rows, table.y, table.weights, numeric)
    return growth


def grow(table: Table, step: Callable[..., None], *arguments: Any) -> Growth:
    """Start from a root with all the rows, and let a learner's kernel decide on every node."""
    return in_spells(planted(table, table.rows), step, *arguments)


def in_spells(
    growth: Growth,
    step: Callable[..., None],
    *arguments: Any,
    report: Report | None = None,
) -> Growth:
    """Call a kernel until no node is left to look at, and `report` each portion that is done."""
    while growth.cursor["current"] != NONE:
        checkpoint()
        growth = growth.with_room()
        step(growth, *arguments)
        growth.tell(report)
    return growth


@inline_kernel
def may_go_on(growth: Growth, cells: int) -> bool:
    """Whether a node is left, with room for its work, and time after so many cells."""
    cursor = growth.cursor
    has_nodes = cursor.n_nodes + len(growth.ends) <= len(growth.nodes)
    has_entries = cursor.n_entries <= len(growth.entries)
    return (cursor.current != NONE) & has_nodes & has_entries & (cells < cursor.spell)


@kernel
def _plant(
    entries: Records, tallies: Floats, rows: Ints, y: Floats, weights: Floats, numeric: bool
) -> None:
    for i in range(len(rows)):
        entry = entries[i]
        entry.row, entry.y, entry.weight = rows[i], y[i], weights[i]
        add_row(tallies, ROOT, y[i], weights[i], numeric)


@inline_kernel
def close(cursor: Records, node: Records) -> None:
    """Leave the current node as a leaf."""
    cursor.current = node.after
    cursor.done += node.portion


@inline_kernel
def split(
    growth: Growth, data: Predictors, column: int, test: int, point: float, n_children: int
) -> None:
    """Give the current node a test and children. The caller must then `distribute` its rows."""
    node = growth.nodes[growth.cursor.current]
    node.column, node.test, node.point = column, test, point
    node.first_child, node.n_children = growth.cursor.n_nodes, n_children
    growth.cursor.n_nodes += n_children
    for branch in range(n_children):
        growth.nodes[node.first_child + branch].branch = branch
    if test != AT_MOST and test != BELOW:
        node.limit = point
        return
    low, high = 0, data.n_ranks[column]
    while low < high:
        middle = (low + high) >> 1
        value = data.distinct[column, middle]
        goes_left = (value < point) | ((value == point) & (test == AT_MOST))
        low, high = (middle + 1, high) if goes_left else (low, middle)
    node.limit = low
