"""C4.5's pruning. `_prune_node` is the rule, and `_walk` takes it to each node, children first."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Records
from pukeko.core.compat.impurity import line_weight
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import inline_kernel, kernel
from pukeko.trees._growing.distribution import (
    count_classes,
    count_leaves,
    distribute,
    enter,
    set_shares,
)
from pukeko.trees._growing.gain_ratio import majority
from pukeko.trees._growing.growth import ROOT, Growth, in_spells, may_go_on
from pukeko.trees._growing.pessimistic import Confidence, pessimistic_error
from pukeko.trees._growing.ranks import Predictors
from pukeko.trees._growing.tree import NONE

_SLACK = 0.1 + TOLERANCE  # the simpler tree wins if it is no worse by more than this


TRIAL = np.dtype(
    [
        ("node", np.int64),  # whose rows are on their way through its heaviest child's subtree
        ("heaviest", np.int64),
        ("error", np.float64),  # so far
        ("raised", np.int64),  # the highest node whose subtree is being pruned again
    ]
)


class Pruning(NamedTuple):
    confidence: Confidence
    raising: bool
    is_complete: bool
    """Whether no value is missing, so that a row takes one path whatever other rows there are."""
    trial: Records
    tried: Floats
    """The leaves' tallies in a trial, which leaves their own as they are."""


def collapse(growth: Growth) -> None:
    """Make a leaf of each node whose subtree is no better even on the training rows."""
    _collapse(growth.grown_nodes(), growth.tallies)


def prune(
    growth: Growth, data: Predictors, confidence: float, raising: bool, is_complete: bool
) -> Growth:
    """Parts of the tree may have been pruned already, each from the rows that reach it."""
    pruning = Pruning(
        confidence=Confidence.at(confidence),
        raising=raising,
        is_complete=is_complete,
        trial=np.array([(NONE, NONE, 0.0, NONE)], (np.record, TRIAL))[0],
        tried=np.empty((len(growth.grown_nodes()) + 1, growth.tallies.shape[1])),
    )
    growth.cursor["current"] = ROOT
    growth = in_spells(growth, _walk, data, pruning)
    growth.grown_nodes()["is_pruned"] = True
    return growth


@kernel
def _collapse(nodes: Records, tallies: Floats) -> None:
    for i in range(len(nodes) - 1, -1, -1):
        node = nodes[i]
        if node.is_collapsed:
            continue
        own = line_weight(tallies, i, tallies.shape[1]) - tallies[i, majority(tallies[i])]
        node.errors = 0.0 if node.n_children else own
        for child in range(node.first_child, node.first_child + node.n_children):
            node.errors += nodes[child].errors
        if node.errors >= own - 0.001:
            node.n_children = 0
        node.is_collapsed = True


@kernel
def _walk(growth: Growth, data: Predictors, pruning: Pruning) -> None:
    """Hand the rows on when going down to a node, and prune it when coming back up."""
    nodes, entries, cursor, trial = growth.nodes, growth.entries, growth.cursor, pruning.trial
    cells = 0
    while may_go_on(growth, cells):
        i = cursor.current
        node, is_on_trial = nodes[i], (trial.node != NONE) & (trial.node != i)
        if is_on_trial and (node.n_children == 0 or _is_untouched(node, pruning)):
            trial.error += _error_on_trial(growth.tallies, node, i, pruning)
            is_lost = trial.error >= nodes[trial.node].estimate + _SLACK
            cursor.current = trial.node if is_lost else node.after
        elif node.is_pruned and not is_on_trial and trial.raised == NONE:
            _leave(nodes, cursor, i)
        elif node.n_children == 0:
            node.estimate = pessimistic_error(growth.tallies[i], pruning.confidence)
            _leave(nodes, cursor, i)
        elif is_on_trial or not cursor.is_coming_up:
            enter(nodes, entries, node)
            if not is_on_trial:
                count_classes(entries, node.start, node.stop, growth.tallies, i)
            distribute(growth, data, i)
            set_shares(nodes, entries, node)
            count_leaves(nodes, entries, node, pruning.tried if is_on_trial else growth.tallies)
            cells += node.stop - node.start
        elif trial.node == i or not _starts_trial(growth, i, pruning):
            _prune_node(growth, i, pruning)
        cells += 1


@inline_kernel
def _prune_node(growth: Growth, i: int, pruning: Pruning) -> None:
    """Of three choices for a node whose children are done, take that of least estimated error.

    It becomes a leaf, gives way to its heaviest branch, or stays. A branch that is raised has more
    rows now, and must be pruned again.
    """
    node, trial = growth.nodes[i], pruning.trial
    as_leaf = pessimistic_error(growth.tallies[i], pruning.confidence)
    as_tree, as_branch = node.estimate, trial.error if trial.node == i else np.inf
    trial.node = NONE
    if as_leaf < min(as_tree, as_branch) + _SLACK:
        node.n_children, node.estimate = 0, as_leaf
    elif as_branch < as_tree + _SLACK:
        raised = growth.nodes[trial.heaviest]
        node.column, node.test = raised.column, raised.test
        node.point, node.limit = raised.point, raised.limit
        node.first_child, node.n_children = raised.first_child, raised.n_children
        growth.cursor.is_coming_up = False
        if trial.raised == NONE:
            trial.raised = i
        return
    if trial.raised == i:
        trial.raised = NONE
    _leave(growth.nodes, growth.cursor, i)


@inline_kernel
def _starts_trial(growth: Growth, i: int, pruning: Pruning) -> bool:
    """Add up a node's children, and send its rows to the heaviest, unless that is just a leaf."""
    node, heaviest, most, as_tree = growth.nodes[i], NONE, 0.0, 0.0
    for child in range(node.first_child, node.first_child + node.n_children):
        as_tree += growth.nodes[child].estimate
        weight = line_weight(growth.tallies, child, growth.tallies.shape[1])
        if most - weight < TOLERANCE:  # the last one wins a tie
            heaviest, most = child, weight
    node.estimate = as_tree
    if not pruning.raising or growth.nodes[heaviest].n_children == 0:
        return False
    _hand_over(growth.entries, node, growth.nodes[heaviest], pruning.is_complete)
    growth.nodes[heaviest].after, growth.cursor.current = i, heaviest
    pruning.trial.node, pruning.trial.heaviest = i, heaviest
    pruning.trial.error = growth.nodes[heaviest].estimate if pruning.is_complete else 0.0
    return True


@inline_kernel
def _hand_over(entries: Records, parent: Records, child: Records, only_others: bool) -> None:
    """Give a child its parent's rows.

    Without missing values the child's own rows stay in their leaves, so only the others are sent.
    """
    n_own = child.stop - child.start if only_others else 0
    for i in range(min(n_own, child.start - parent.start)):
        a, b = entries[parent.start + i], entries[child.stop - 1 - i]  # its own go to the front
        a.row, a.y, a.weight, b.row, b.y, b.weight = b.row, b.y, b.weight, a.row, a.y, a.weight
    child.start, child.stop, child.free = parent.start + n_own, parent.stop, parent.free
    child.n_awaited = 0


@inline_kernel
def _is_untouched(node: Records, pruning: Pruning) -> bool:
    """Whether a trial brings it no row that it did not have."""
    return pruning.is_complete & (node.start == node.stop)


@inline_kernel
def _error_on_trial(tallies: Floats, node: Records, i: int, pruning: Pruning) -> float:
    """What a leaf adds to a trial's error. More rows never lower an estimate."""
    if _is_untouched(node, pruning):
        return 0.0
    before = 0.0
    if pruning.is_complete:
        before = node.estimate
        for k in range(tallies.shape[1]):
            pruning.tried[i, k] += tallies[i, k]
    return pessimistic_error(pruning.tried[i], pruning.confidence) - before


@inline_kernel
def _leave(nodes: Records, cursor: Records, i: int) -> None:
    """Go on to a node's next sibling or, after the last, up to its parent."""
    if i == ROOT:
        cursor.current = NONE
        return
    parent = nodes[nodes[i].parent]
    is_last = i == parent.first_child + parent.n_children - 1
    cursor.current = nodes[i].parent if is_last else i + 1
    cursor.is_coming_up = is_last
