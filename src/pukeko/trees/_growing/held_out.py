"""Sending rows that a tree did not grow from down through it, to prune or to refit it."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Indices, Ints
from pukeko.core.compat.impurity import add_row
from pukeko.core.runtime.jit import borrowed, kernel
from pukeko.core.table import Table
from pukeko.trees._growing.base import node_weights
from pukeko.trees._growing.growth import NONE, Growth, close, distribute, grow, split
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
    rows = table.whole.columns, table.rows, table.y, table.weights
    path = np.zeros(len(estimates), np.int64), np.empty(len(estimates))
    _send(tree, *rows, numeric, estimates, held, *path)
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
    nodes: Ints,
    weights: Floats,
) -> None:
    tree, columns, held, nodes, weights = borrowed((tree, columns, held, nodes, weights))
    for i in range(len(rows)):
        weights[0] = row_weights[i]
        for step in range(visit(tree, columns, rows[i], nodes, weights)):
            node, miss = nodes[step], estimates[nodes[step]] - y[i]
            add_row(held.tally, node, y[i], weights[step], numeric)
            held.errors[node] += (miss * miss if numeric else miss != 0) * weights[step]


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
    tree = grow(table, _retrace, predictors_of(table), tree, originals, numeric).tree()
    tree.set_shares(node_weights(tree.tally, table.target))
    return tree


@kernel
def _retrace(
    growth: Growth, data: Predictors, tree: Tree, originals: Ints, numeric: bool
) -> Growth:
    while growth.current != NONE:
        current, original = growth.current, originals[growth.current]
        node, column, known = growth.nodes[current], tree.column[original], 0.0
        for entry in growth.entries[node.start : node.stop]:
            add_row(growth.tallies, current, entry.y, entry.weight * (current > 0), numeric)
            known += entry.weight * (not np.isnan(data.columns[column, entry.row]))
        if tree.n_children[original] == 0 or known == 0:
            growth = close(growth)
            continue
        for branch in range(tree.n_children[original]):
            originals[growth.n_nodes + branch] = tree.first_child[original] + branch
        growth = split(growth, data, column, tree.test[original], tree.point[original])
        growth = distribute(growth, data.columns, current, False)
    return growth
