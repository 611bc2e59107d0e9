"""C4.5's pruning. `_prune_node` is the rule, and `_walk` takes it to each node, children first."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Records
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import borrowed, kernel
from pukeko.core.table import Table
from pukeko.trees._growing.gain_ratio import majority
from pukeko.trees._growing.growth import (
    NONE,
    ROOT,
    Growth,
    count_classes,
    distribute,
    if_moved,
    in_spells,
    may_go_on,
)
from pukeko.trees._growing.pessimistic import Confidence, pessimistic_error

_SLACK = 0.1 + TOLERANCE  # the simpler tree wins if it is no worse by more than this


class Pruning(NamedTuple):
    confidence: Confidence
    raising: bool
    columns: Floats
    is_complete: bool
    """Whether no value is missing, so that a row takes one path whatever other rows there are."""
    estimates: Floats
    """For each node that is done, the pessimistic error of the leaves at or below it."""


def prune(
    growth: Growth, entries: Records, table: Table, confidence: float, raising: bool
) -> Growth:
    pruning = Pruning(
        confidence=Confidence.at(confidence),
        raising=raising,
        columns=table.columns,
        is_complete=not table.has_missing.any(),
        estimates=np.zeros(growth.cursor.n_nodes),
    )
    growth.cursor.current = ROOT
    pruned, _ = in_spells(growth, entries, _walk, pruning)
    return pruned


@kernel
def _prune_node(growth: Growth, entries: Records, i: int, pruning: Pruning) -> tuple[Records, bool]:
    """Of three choices for a node whose children are done, take that of least estimated error.

    It becomes a leaf, gives way to its heaviest branch, or stays. Returns the list of rows, and
    whether the branch was raised: that has more rows now, and must be pruned again.
    """
    node, estimates = growth.nodes[i], pruning.estimates
    as_leaf = pessimistic_error(growth.tallies[i], pruning.confidence)
    as_tree = estimates[node.first_child : node.first_child + node.n_children].sum()
    as_branch, heaviest = np.inf, _heaviest_child(growth.tallies, node)
    if pruning.raising:
        entries, as_branch = _error_if_raised(growth, entries, i, heaviest, pruning)

    if as_leaf < min(as_tree, as_branch) + _SLACK:
        node.n_children, estimates[i] = 0, as_leaf
        return entries, False
    if as_branch < as_tree + _SLACK:
        raised = growth.nodes[heaviest]
        node.column, node.test, node.point = raised.column, raised.test, raised.point
        node.first_child, node.n_children = raised.first_child, raised.n_children
        return entries, True
    estimates[i] = as_tree
    return entries, False


@kernel
def collapse(growth: Growth) -> None:
    """Make a leaf of each node whose subtree is no better even on the training rows."""
    errors = np.zeros(growth.cursor.n_nodes)
    for i in range(len(errors) - 1, -1, -1):
        node, counts = growth.nodes[i], growth.tallies[i]
        own = counts.sum() - counts[majority(counts)]
        if node.n_children == 0:
            errors[i] = own
        elif errors[i] >= own - 0.001:
            node.n_children = 0
        if i != ROOT:
            errors[node.parent] += errors[i]


@kernel
def _heaviest_child(tallies: Floats, node: Records) -> int:
    """The last one wins a tie."""
    heaviest, most = NONE, 0.0
    for child in range(node.first_child, node.first_child + node.n_children):
        weight = tallies[child].sum()
        if most - weight < TOLERANCE:
            heaviest, most = child, weight
    return heaviest


@kernel
def _error_if_raised(
    growth: Growth, entries: Records, parent: int, child: int, pruning: Pruning
) -> tuple[Records, float]:
    """The estimate for a child's subtree if it had all its parent's rows. No tally changes.

    Without missing values the child's own rows stay in their leaves, so only the others are sent.
    """
    nodes, only_others = growth.nodes, pruning.is_complete
    _hand_over(entries, nodes[parent], nodes[child], only_others)
    i, counts, error = child, np.empty(growth.tallies.shape[1]), 0.0
    while i != NONE:
        node = nodes[i]
        if only_others and node.start == node.stop:
            error += pruning.estimates[i]
            i = node.after
        elif node.n_children:
            entries = distribute(growth, entries, pruning.columns, i, False)
            i = node.first_child
        else:
            count_classes(entries, node, counts)
            if only_others:
                for k in range(len(counts)):
                    counts[k] += growth.tallies[i, k]
            error += pessimistic_error(counts, pruning.confidence)
            i = node.after
    return entries, error


@kernel
def _hand_over(entries: Records, parent: Records, child: Records, only_others: bool) -> None:
    """Give a child its parent's rows, or those that it lacks, and end the way down with it."""
    n_own = child.stop - child.start if only_others else 0
    for i in range(min(n_own, child.start - parent.start)):
        a, b = entries[parent.start + i], entries[child.stop - 1 - i]  # its own go to the front
        a.row, a.y, a.weight, b.row, b.y, b.weight = b.row, b.y, b.weight, a.row, a.y, a.weight
    child.start, child.stop = parent.start + n_own, parent.stop
    child.free, child.after = parent.free, NONE


@kernel
def _walk(growth: Growth, entries: Records, pruning: Pruning) -> Records | None:
    """Hand the rows on when going down to a node, and prune it when coming back up."""
    growth, pruning = borrowed((growth, pruning))
    cursor, cells = growth.cursor, 0
    while may_go_on(growth, cells):
        i = cursor.current
        node, counts = growth.nodes[i], growth.tallies[i]
        cells += node.stop - node.start
        if cursor.is_coming_up:
            entries, was_raised = _prune_node(growth, entries, i, pruning)
            if was_raised:
                cursor.current, cursor.is_coming_up = i, False
            else:
                _leave(growth.nodes, cursor, i)
        else:
            count_classes(entries, node, counts)
            if node.n_children:
                entries = distribute(growth, entries, pruning.columns, i, False)
            else:
                pruning.estimates[i] = pessimistic_error(counts, pruning.confidence)
                _leave(growth.nodes, cursor, i)
    return if_moved(growth, entries)


@kernel
def _leave(nodes: Records, cursor: Records, i: int) -> None:
    """Go on to a node's next sibling or, after the last, up to its parent."""
    if i == ROOT:
        cursor.current = NONE
        return
    parent = nodes[nodes[i].parent]
    is_last = i == parent.first_child + parent.n_children - 1
    cursor.current = nodes[i].parent if is_last else i + 1
    cursor.is_coming_up = is_last
