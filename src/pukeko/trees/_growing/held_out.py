"""Sending rows that a tree did not grow from down through it, to prune or to refit it."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Indices, Ints, Records
from pukeko.core.compat.impurity import add_row
from pukeko.core.runtime.jit import borrowed, kernel
from pukeko.core.table import Table
from pukeko.trees._growing.base import node_weights
from pukeko.trees._growing.growth import (
    ROOT,
    Growth,
    close,
    distribute,
    grow,
    if_moved,
    may_go_on,
    split,
)
from pukeko.trees._growing.ranks import Predictors, predictors_of
from pukeko.trees._growing.tree import Tree, visit


class HeldOut(NamedTuple):
    """For each node, the rows that reach it and the error that its own estimate makes on them."""

    tally: Floats
    errors: Floats


def send_down(tree: Tree, table: Table, estimates: Floats) -> HeldOut:
    """`estimates` has each node's class, or its number."""
    held = HeldOut(np.zeros(tree.tally.shape), np.zeros(len(estimates)))
    numeric = not table.target.is_nominal
    _send(tree, table.whole.columns, table.rows, table.y, table.weights, numeric, estimates, held)
    return held


@kernel
def _send(
    tree: Tree,
    columns: Floats,
    rows: np.ndarray,
    y: Floats,
    row_weights: Floats,
    numeric: bool,
    estimates: Floats,
    held: HeldOut,
) -> None:
    tree, columns, held = borrowed((tree, columns, held))
    nodes, weights = np.full(len(estimates), ROOT), np.empty(len(estimates))
    for i in range(len(rows)):
        weights[0] = row_weights[i]
        for step in range(visit(tree, columns, rows[i], nodes, weights)):
            node, miss = nodes[step], estimates[nodes[step]] - y[i]
            add_row(held.tally, node, y[i], weights[step], numeric)
            if numeric:
                held.errors[node] += miss * miss * weights[step]
            elif miss != 0:
                held.errors[node] += weights[step]


@kernel
def reduce_error(n_children: Indices, first_child: Indices, errors: Floats, slack: float) -> None:
    """Children first, make a leaf of each node that errs no more than the leaves below it."""
    best = errors.copy()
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
    growth, _ = grow(table, _retrace, predictors_of(table), tree, originals, numeric)
    tree = growth.tree()
    tree.set_shares(node_weights(tree.tally, table.target))
    return tree


@kernel
def _retrace(
    growth: Growth, entries: Records, data: Predictors, tree: Tree, originals: Ints, numeric: bool
) -> Records | None:
    cells = 0
    while may_go_on(growth, cells):
        current = growth.cursor.current
        node, original = growth.nodes[current], originals[current]
        column, known = tree.column[original], 0.0
        for entry in entries[node.start : node.stop]:
            if current != ROOT:  # which is counted from the start
                add_row(growth.tallies, current, entry.y, entry.weight, numeric)
            if tree.n_children[original] and not np.isnan(data.columns[column, entry.row]):
                known += entry.weight
        cells += node.stop - node.start
        if known == 0:
            close(growth)
            continue
        split(growth, data, column, tree.test[original], tree.point[original])
        for branch in range(node.n_children):
            originals[node.first_child + branch] = tree.first_child[original] + branch
        entries = distribute(growth, entries, data.columns, current, False)
    return if_moved(growth, entries)
