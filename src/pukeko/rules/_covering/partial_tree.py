"""A partial C4.5 tree, which is explored only until some subtree cannot be pruned."""

from typing import Any, NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints, Records
from pukeko.core.compat.impurity import LN2, line_weight, x_ln_x
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import inline_kernel, kernel
from pukeko.trees._growing.gain_ratio import Rules, majority, split_by_gain_ratio
from pukeko.trees._growing.growth import ROOT, Growth, may_go_on
from pukeko.trees._growing.pessimistic import Confidence, pessimistic_error
from pukeko.trees._growing.ranks import Predictors
from pukeko.trees._growing.tree import NONE, branch_of

PESSIMISTIC, REDUCED_ERROR, UNPRUNED = range(3)

_SLACK = 0.1  # a leaf wins if its estimate is no worse by more than this


class Pruning(NamedTuple):
    method: int
    confidence: Confidence
    columns: Floats
    rows: Ints
    """Those that are held out, with their classes and weights."""
    y: Floats
    weights: Floats


@kernel
def grow_partial_tree(
    growth: Growth, data: Predictors, way: Any, rules: Rules, pruning: Pruning
) -> None:
    """A node that has been explored and is a leaf has NONE as its column."""
    cursor, cells = growth.cursor, 0
    while may_go_on(growth, cells):
        current = cursor.current
        node = growth.nodes[current]
        if not cursor.is_coming_up:
            cells += (node.stop - node.start) * len(data.n_ranks)
            if split_by_gain_ratio(growth, data, way, rules):
                _share_by_weight(growth, current)
        purest = _purest_unexplored(growth, node, rules.min_weight)
        if purest != NONE:
            cursor.current, cursor.is_coming_up = purest, False
        elif node.n_children == 0 or _is_better_as_leaf(growth, current, pruning):
            node.n_children, node.column = 0, NONE
            cursor.current, cursor.is_coming_up = node.parent, True
        else:
            cursor.current = NONE  # this subtree stands, and so do all the nodes above it


def heaviest_leaf(growth: Growth) -> int:
    """Among those that were explored. An earlier branch wins a tie."""
    nodes = growth.grown_nodes()
    return _heaviest_leaf(nodes, growth.tallies, np.full(len(nodes), NONE, np.int64))


@kernel
def _heaviest_leaf(nodes: Records, tallies: Floats, proposals: Ints) -> int:
    for i in range(len(proposals) - 1, -1, -1):
        if nodes[i].column == NONE:
            proposals[i] = i
        most = 0.0
        for child in range(nodes[i].first_child, nodes[i].first_child + nodes[i].n_children):
            if proposals[child] != NONE:
                weight = line_weight(tallies, proposals[child], tallies.shape[1])
                if proposals[i] == NONE or weight - most > TOLERANCE:
                    proposals[i], most = proposals[child], weight
    return proposals[ROOT]


@kernel
def reach(nodes: Records, leaf: int, columns: Floats, rows: Ints) -> Floats:
    """How much of each row comes to a node."""
    parts = np.ones(len(rows))
    child = np.int64(leaf)
    while child != ROOT:
        parent, share = nodes[nodes[child].parent], nodes[child].share
        values, branch = columns[parent.column], child - parent.first_child
        test, point = parent.test, parent.point
        for i in range(len(rows)):
            value = values[rows[i]]
            parts[i] *= share if np.isnan(value) else branch_of(test, point, value) == branch
        child = np.int64(nodes[child].parent)
    return parts


@inline_kernel
def _share_by_weight(growth: Growth, parent: int) -> None:
    node = growth.nodes[parent]
    weight = line_weight(growth.tallies, parent, growth.tallies.shape[1])
    for child in range(node.first_child, node.first_child + node.n_children):
        own = line_weight(growth.tallies, child, growth.tallies.shape[1])
        growth.nodes[child].share = min(own / weight, 1.0)


@inline_kernel
def _purest_unexplored(growth: Growth, node: Records, min_weight: float) -> int:
    """The child of least entropy, among those that are heavy enough."""
    purest, least, width = NONE, np.inf, growth.tallies.shape[1]
    for child in range(node.first_child, node.first_child + node.n_children):
        weight = line_weight(growth.tallies, child, width)
        if growth.nodes[child].column == NONE or min_weight - weight > TOLERANCE:
            continue
        nats = x_ln_x(weight)
        for k in range(width):
            nats -= x_ln_x(growth.tallies[child, k])
        entropy = nats / LN2 / weight
        if entropy < TOLERANCE:
            return child
        if least - entropy > TOLERANCE:
            purest, least = child, entropy
    return purest


@inline_kernel
def _is_better_as_leaf(growth: Growth, parent: int, pruning: Pruning) -> bool:
    """For a node whose children are all leaves."""
    if pruning.method == UNPRUNED:
        return False
    node = growth.nodes[parent]
    as_tree = _SLACK if pruning.method == PESSIMISTIC else 0.0
    for child in range(node.first_child, node.first_child + node.n_children):
        as_tree += _error(growth, child, pruning)
    return _error(growth, parent, pruning) - as_tree < TOLERANCE


@kernel
def _error(growth: Growth, leaf: int, pruning: Pruning) -> float:
    """The estimate of a leaf's errors, or those that it makes on the held-out rows."""
    if pruning.method == PESSIMISTIC:
        return pessimistic_error(growth.tallies[leaf], pruning.confidence)
    is_empty = line_weight(growth.tallies, leaf, growth.tallies.shape[1]) < TOLERANCE
    label = majority(growth.tallies[growth.nodes[leaf].parent if is_empty else leaf])
    parts, error = reach(growth.nodes, leaf, pruning.columns, pruning.rows), 0.0
    for i in range(len(parts)):
        if pruning.y[i] != label:
            error += parts[i] * pruning.weights[i]
    return error
