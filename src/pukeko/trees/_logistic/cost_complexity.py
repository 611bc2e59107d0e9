"""CART's pruning: cut the subtrees that save the fewest errors for each of their leaves.

L. Breiman, J. Friedman, R. Olshen and C. Stone, "Classification and Regression Trees", 1984.
"""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.runtime.jit import kernel
from pukeko.trees._logistic.nodes import Node, depth_first


class Stages(NamedTuple):
    """A tree's ever smaller forms, down to its root alone."""

    prices: Floats
    """That of the cut which led to each, and a closing 1."""
    held_errors: Floats

    def held_errors_at(self, prices: Floats) -> Floats:
        """For each price, that of the stage before the first dearer one."""
        n_affordable = np.maximum.accumulate(self.prices[:-1]).searchsorted(prices, "right")
        return self.held_errors[n_affordable - 1]


class _Flat(NamedTuple):
    """Nodes, depth first."""

    parents: Ints
    errors: Floats
    held_errors: Floats
    added_rounds: Bools
    may_branch: Bools
    """False for leaves, and for the nodes that were ever found to save no error."""
    n_rows: int


class Pruning:
    def __init__(self, root: Node) -> None:
        self._nodes = nodes = depth_first(root)
        parent_of = {child: place for place, node in enumerate(nodes) for child in node.children}
        self._flat = _Flat(
            parents=np.array([parent_of.get(node, 0) for node in nodes]),
            errors=np.array([node.error for node in nodes]),
            held_errors=np.array([node.held_error for node in nodes]),
            added_rounds=np.array([node.n_added > 0 for node in nodes]),
            may_branch=np.array([bool(node.children) for node in nodes]),
            n_rows=root.n_rows,
        )

    def stages(self) -> Stages:
        prices, errors = _cut_up_to(np.inf, self._flat, self._flat.may_branch.copy()).T
        return Stages(np.append(prices, 1.0), errors)

    def prune(self, price: float) -> None:
        is_inner = self._flat.may_branch.copy()
        _cut_up_to(price, self._flat, is_inner)
        for place in np.flatnonzero(~is_inner):
            self._nodes[place].split, self._nodes[place].children = None, []


def best_price(whole: Stages, folds: list[Stages]) -> float:
    """The price, between those of two stages, at which the folds err least. Ties prune more."""
    prices = np.sqrt(whole.prices[:-1] * whole.prices[1:])
    errors = np.add.reduce([fold.held_errors_at(prices) for fold in folds])
    return float(prices[::-1][errors[::-1].argmin()])


@kernel
def _cut_up_to(limit: float, flat: _Flat, is_inner: Bools) -> Floats:
    """Cut the cheapest node again and again. Returns each stage's price and held-out error."""
    stages, n_stages, price = np.empty((len(is_inner), 2)), 0, 0.0
    is_reached = np.ones(len(is_inner), np.bool_)
    while True:
        prices = _price(flat, is_inner, is_reached)
        cheapest, held_error = 0, 0.0
        for node in range(len(prices)):
            is_reached[node] = node == 0 or is_inner[flat.parents[node]]
            is_inner[node] &= is_reached[node]
            if is_inner[node] and prices[node] < prices[cheapest]:
                cheapest = node
            if is_reached[node] and not is_inner[node]:
                held_error += flat.held_errors[node]
        stages[n_stages, 0], stages[n_stages, 1] = price, held_error
        n_stages, price = n_stages + 1, prices[cheapest]
        if not is_inner[0] or price > limit:
            return stages[:n_stages]
        is_inner[cheapest] = False
        for node in range(cheapest + 1, len(prices)):
            is_reached[node] = is_inner[flat.parents[node]]
            is_inner[node] &= is_reached[node]


@kernel
def _price(flat: _Flat, is_inner: Bools, is_reached: Bools) -> Floats:
    """The error rate that each inner node saves for each further leaf. Cuts those that save none.

    Sibling leaves that added no round share one model, and so count as one.
    """
    n = len(is_inner)
    prices, errors, n_leaves, has_idle = np.zeros(n), np.zeros(n), np.zeros(n), np.zeros(n)
    for node in range(n - 1, -1, -1):
        parent = flat.parents[node]
        if is_inner[node]:
            saved, count = flat.errors[node] - errors[node], n_leaves[node] + has_idle[node]
            prices[node] = saved / flat.n_rows / (count - 1)
            errors[parent] += errors[node]
            n_leaves[parent] += count
            if saved <= 0:
                is_inner[node] = flat.may_branch[node] = False
        elif is_reached[node]:
            errors[parent] += flat.errors[node]
            if flat.added_rounds[node]:
                n_leaves[parent] += 1
            else:
                has_idle[parent] = 1
    return prices
