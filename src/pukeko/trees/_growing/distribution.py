"""Handing a node's rows to its children.

A row that lacks the tested value goes to every child, with that child's share of its weight. Such
rows stay with the parent until a child has to `enter`, so a leaf never gets a copy of them, and
there is only one copy for each node on the way from the root.
"""

from pukeko.core.arrays import Floats, Records
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import inline_kernel, kernel, unsigned
from pukeko.trees._growing.growth import Growth
from pukeko.trees._growing.ranks import Predictors
from pukeko.trees._growing.tree import BY_LABEL, BY_SOME_LABELS, EQUAL


@kernel
def distribute(growth: Growth, data: Predictors, parent: int) -> None:
    """Group a node's rows by branch, keeping their order, and make the first child current."""
    nodes, entries, ends, ranks = growth.nodes, growth.entries, growth.ends, data.ranks
    node = nodes[parent]
    start, stop, free = unsigned(node.start), unsigned(node.stop), node.free
    first, last = node.first_child, node.first_child + node.n_children - 1
    j, limit, missing = unsigned(node.column), node.limit, data.n_ranks[node.column]
    is_by_label = (node.test == BY_LABEL) | (node.test == BY_SOME_LABELS)
    is_equal, lacking = node.test == EQUAL, missing if is_by_label else 2

    ends[lacking] = 0
    for c in range(first, last + 1):
        ends[nodes[c].branch] = 0
    for i in range(start, stop):
        rank = ranks[j, entries[i].row]
        goes_right = rank != limit if is_equal else rank >= limit
        branch = unsigned(rank if is_by_label else goes_right + (rank == missing))
        entries[i].place = branch
        ends[branch] += 1

    node.n_lacking, end = ends[lacking], node.start
    portion = node.portion / max(node.stop - node.start - node.n_lacking, 1)
    for c in range(first, last + 1):
        child = nodes[c]
        size, ends[child.branch] = ends[child.branch], free + end - node.start
        child.start, child.stop, child.free, child.n_awaited = end, end + size, free, node.n_lacking
        child.parent, child.depth, child.portion = parent, node.depth + 1, portion * size
        child.after = c + 1 if c < last else node.after
        end += size
    ends[lacking] = free + end - node.start

    for i in range(start, stop):
        branch = entries[i].place
        _copy(entries[i], entries[unsigned(ends[branch])], i - start, 1.0)
        ends[branch] += 1
    for i in range(stop - start):
        entries[start + i] = entries[unsigned(free) + i]
    if node.n_lacking:
        needed = free + 2 * (node.stop - node.start)
        growth.cursor.n_entries = max(growth.cursor.n_entries, needed)
    growth.cursor.current = first


@kernel
def set_shares(nodes: Records, entries: Records, node: Records) -> None:
    """After `distribute`, share out any rows that lack the value in proportion to the others."""
    if not node.n_lacking:
        return
    children, known = range(node.first_child, node.first_child + node.n_children), 0.0
    for c in children:
        weight = 0.0
        for i in range(nodes[c].start, nodes[c].stop):
            weight += entries[i].weight
        nodes[c].share = weight
        known += weight
    for c in children:
        share = nodes[c].share / known if known > TOLERANCE else 1 / node.n_children
        nodes[c].share = share if share > TOLERANCE else 0.0


@inline_kernel
def enter(nodes: Records, entries: Records, node: Records) -> None:
    """Give a node its share of the rows that lack its parent's value, before its rows are read."""
    if node.n_awaited and node.share > 0:
        size = gather(entries, nodes[node.parent], node, entries, node.free)
        node.start, node.stop, node.free = node.free, node.free + size, node.free + size
    node.n_awaited = 0


@kernel
def gather(entries: Records, parent: Records, child: Records, out: Records, start: int) -> int:
    """List all of a child's rows in their parent's order, from out[start] on, and count them."""
    own, own_stop, stop, share = child.start, child.stop, parent.stop, child.share
    other = stop - child.n_awaited if share > 0 else stop
    size = own_stop - own + stop - other
    for i in range(start, start + size):
        if other == stop or (own < own_stop and entries[own].place < entries[other].place):
            _copy(entries[own], out[i], 0, 1.0)
            own += 1
        else:
            _copy(entries[other], out[i], 0, share)
            other += 1
    return size


@kernel
def count_leaves(nodes: Records, entries: Records, node: Records, tallies: Floats) -> None:
    """After `set_shares`, fill in the weight of each class for the children that are leaves.

    The last line of `tallies`, which is no node's, takes the rows that lack the value.
    """
    lacking = len(tallies) - 1
    count_classes(entries, node.stop - node.n_lacking, node.stop, tallies, lacking)
    for c in range(node.first_child, node.first_child + node.n_children):
        child = nodes[c]
        if child.n_children == 0:
            count_classes(entries, child.start, child.stop, tallies, c)
            if node.n_lacking:
                for k in range(tallies.shape[1]):
                    tallies[c, k] += child.share * tallies[lacking, k]


@inline_kernel
def count_classes(entries: Records, start: int, stop: int, tallies: Floats, line: int) -> None:
    for k in range(tallies.shape[1]):
        tallies[line, k] = 0.0
    for i in range(unsigned(start), unsigned(stop)):
        tallies[line, unsigned(int(entries[i].y))] += entries[i].weight


@inline_kernel
def _copy(source: Records, destination: Records, place: int, share: float) -> None:
    destination.row, destination.place = source.row, place
    destination.y, destination.weight = source.y, source.weight * share
