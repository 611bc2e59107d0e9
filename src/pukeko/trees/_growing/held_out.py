"""Sending rows that a tree did not grow from down through it, to prune or to refit it."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Indices, Ints
from pukeko.core.compat.impurity import add_row
from pukeko.core.runtime.jit import inline_kernel, kernel, unsigned
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table
from pukeko.trees._growing.base import node_weights
from pukeko.trees._growing.distribution import distribute, enter, set_shares
from pukeko.trees._growing.growth import ROOT, SPELL, Growth, close, grow, may_go_on, split
from pukeko.trees._growing.ranks import Predictors, predictors_of
from pukeko.trees._growing.tree import Tree, child_for, find_leaves

_CELLS_PER_ROW = 500  # what a row's way may cost, if it lacks values


class HeldOut(NamedTuple):
    """For each node, the rows that reach it and the error that its own estimate makes on them."""

    tally: Floats
    errors: Floats


class _Sending(NamedTuple):
    parents: Ints
    estimates: Floats
    numeric: bool
    held: HeldOut
    nodes: Ints
    """Space for the nodes that a row reaches, and its weights there."""
    weights: Floats


def send_down(tree: Tree, table: Table, estimates: Floats) -> HeldOut:
    """`estimates` has each node's class, or its number. No leaf may be left out of the tree."""
    held = HeldOut(np.zeros(tree.tally.shape), np.zeros(len(estimates)))
    space = np.empty(len(estimates), np.int64), np.empty(len(estimates))
    sending = _Sending(tree.parents(), estimates, not table.target.is_nominal, held, *space)
    columns, rows, n_rows = table.whole.columns, table.rows, SPELL // _CELLS_PER_ROW
    for start in range(0, len(table), n_rows):
        checkpoint()
        some = slice(start, start + n_rows)
        stops = find_leaves(tree, columns, rows[some])
        _send(tree, columns, rows[some], stops, table.y[some], table.weights[some], sending)
    return held


@kernel
def _send(
    tree: Tree,
    columns: Floats,
    rows: Ints,
    stops: Ints,
    y: Floats,
    row_weights: Floats,
    sending: _Sending,
) -> None:
    """Count each row above the node at which it stops, and then from there down, in parts."""
    nodes, weights = sending.nodes, sending.weights
    for i in range(len(stops)):
        above = unsigned(stops[i])
        while above != ROOT:
            above = unsigned(sending.parents[above])
            _count(sending, above, y[i], row_weights[i])
        nodes[0], weights[0], length = stops[i], row_weights[i], 1
        while length:
            length -= 1
            node, weight = unsigned(nodes[length]), weights[length]
            _count(sending, node, y[i], weight)
            if tree.n_children[node] == 0:
                continue
            value, first = columns[tree.column[node], rows[i]], tree.first_child[node]
            if not np.isnan(value):
                nodes[length] = child_for(tree, node, value)
                length += 1
                continue
            for child in range(first, first + tree.n_children[node]):
                if tree.share[child] > 0:
                    nodes[length], weights[length] = child, tree.share[child] * weight
                    length += 1


@inline_kernel
def _count(sending: _Sending, node: int, y: float, weight: float) -> None:
    miss = sending.estimates[node] - y
    add_row(sending.held.tally, node, y, weight, sending.numeric)
    sending.held.errors[node] += miss * miss * weight if sending.numeric else (miss != 0) * weight


def reduce_error(n_children: Indices, first_child: Indices, errors: Floats, slack: float) -> None:
    """Children first, make a leaf of each node that errs no more than the leaves below it."""
    _reduce_error(n_children, first_child, errors, errors.copy(), slack)


@kernel
def _reduce_error(
    n_children: Indices, first_child: Indices, errors: Floats, best: Floats, slack: float
) -> None:
    for node in range(len(errors) - 1, -1, -1):
        below = 0.0
        for branch in range(n_children[node]):
            below += best[first_child[node] + branch]
        if errors[node] <= below + slack:
            n_children[node] = 0
        elif n_children[node]:
            best[node] = below


def refitted(tree: Tree, table: Table) -> Tree:
    """The same tests, as far as these rows reach, with tallies and shares from them alone."""
    originals = np.zeros(len(tree.n_children), np.int64)
    numeric = not table.target.is_nominal
    tree = grow(table, _retrace, predictors_of(table), tree, originals, numeric).tree()
    tree.set_shares(node_weights(tree.tally, table.target))
    return tree


@kernel
def _retrace(growth: Growth, data: Predictors, tree: Tree, originals: Ints, numeric: bool) -> None:
    nodes, entries, cells = growth.nodes, growth.entries, 0
    while may_go_on(growth, cells):
        current = growth.cursor.current
        node, original = nodes[current], originals[current]
        column, n_children, known = tree.column[original], tree.n_children[original], 0.0
        enter(nodes, entries, node)
        for entry in entries[node.start : node.stop]:
            if current != ROOT:  # which is counted from the start
                add_row(growth.tallies, current, entry.y, entry.weight, numeric)
            if n_children and data.ranks[column, entry.row] < data.n_ranks[column]:
                known += entry.weight
        cells += node.stop - node.start
        if known == 0:
            close(growth.cursor, node)
            continue
        split(growth, data, column, tree.test[original], tree.point[original], n_children)
        for branch in range(n_children):
            originals[node.first_child + branch] = tree.first_child[original] + branch
        distribute(growth, data, current)
        set_shares(nodes, entries, node)
