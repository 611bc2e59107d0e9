"""Choosing each node's parents. A structure lists them for each node, in order of addition."""

import math
from collections.abc import Sequence

import numpy as np

from pukeko.bayes._network.scores import Nodes
from pukeko.core.arrays import Bools, Floats
from pukeko.core.runtime.threads import checkpoint, run_each

Structure = list[list[int]]

_MOST_COMBINATIONS_OF_TARGET = 1024


def k2(nodes: Nodes, structure: Structure, order: Sequence[int], most_parents: int) -> None:
    """Each node greedily takes parents from those before it, so no cycle can arise."""

    def grow(place: int) -> None:
        node, parents = order[place], structure[order[place]]
        if len(parents) >= most_parents:
            return
        score = nodes.score(node, parents)
        while len(parents) < most_parents:
            candidates = np.array([own for own in order[:place] if own not in parents], np.int64)
            scores = nodes.scores_with_each(node, parents, candidates)
            if not scores.max(initial=-math.inf) > score:
                return
            parents.append(int(candidates[scores.argmax()]))
            score = scores.max()

    run_each(grow, range(1, len(order)), cells=nodes.labels.size * len(nodes) * (most_parents - 1))


def tree_augmented(nodes: Nodes, structure: Structure, target: int) -> None:
    """Link the predictors by the spanning tree of greatest gain, as Prim's algorithm finds it."""
    if len(nodes) < 3:
        return
    gains = _gains_of_all(nodes, structure, len(nodes))
    gains[target] = -math.inf
    in_tree = np.zeros(len(nodes), np.bool_)
    for _ in range(len(nodes) - 2):
        checkpoint()
        joins = in_tree[:, None] != in_tree if in_tree.any() else True
        a, b = divmod(int(np.where(joins, gains, -math.inf).argmax()), len(nodes))
        in_tree[[a, b]] = True
        if len(structure[b]) > 1:
            structure[a].append(b)
        else:
            structure[b].append(a)  # the reverse of the arc that was scored, as in Weka


def climb(nodes: Nodes, structure: Structure, most_parents: int, reverses: bool) -> None:
    """Add, delete or reverse the arc that gains most, until none gains anything."""
    adding = _gains_of_all(nodes, structure, most_parents)
    deleting = [_gains_of_deleting(nodes, node, own) for node, own in enumerate(structure)]
    visited = set()
    while (state := tuple(map(tuple, structure))) not in visited:  # rounding could go in circles
        checkpoint()
        visited.add(state)
        above = ancestors(structure)
        allowed = np.where(above.T, -math.inf, adding)
        child, parent = divmod(int(allowed.argmax()), len(nodes))
        moves = [(allowed[child, parent], child, parent, "add")]
        arcs = [
            (node, *arc) for node, own in enumerate(structure) for arc in zip(own, deleting[node])
        ]
        moves += [(gain, child, parent, "delete") for child, parent, gain in arcs]
        for child, parent, gain in arcs if reverses else ():
            if not above[structure[child], parent].any():  # no other path leads down to the child
                moves.append((gain + adding[parent, child], child, parent, "reverse"))

        gain, child, parent, move = max(moves, key=lambda own: own[0])
        if not gain > 0:
            return
        if move == "add":
            structure[child].append(parent)
        else:
            structure[child].remove(parent)
        if move == "reverse":
            structure[parent].append(child)
        for node in (child, parent) if move == "reverse" else (child,):
            adding[node] = _gains_of_adding(nodes, node, structure[node], most_parents)
            deleting[node] = _gains_of_deleting(nodes, node, structure[node])


def complete_blanket(nodes: Nodes, structure: Structure, target: int) -> None:
    """Tie each predictor that has no say in a prediction to the target."""
    is_above = ancestors(structure)[target]
    for node in range(len(nodes)):
        families = (own for own in structure if target in own)
        has_say = target in structure[node] or any(node in parents for parents in families)
        if node == target or has_say or node in structure[target]:
            continue
        if not is_above[node]:
            structure[node].append(target)
        elif math.prod(nodes.sizes[structure[target]].tolist()) < _MOST_COMBINATIONS_OF_TARGET:
            structure[target].append(node)


def ancestors(structure: Structure) -> Bools:
    """For each node, the nodes from which a path leads to it."""
    above = np.zeros((len(structure), len(structure)), np.bool_)
    children: Structure = [[] for _ in structure]
    for node, parents in enumerate(structure):
        for parent in parents:
            children[parent].append(node)
    n_waiting = list(map(len, structure))
    ready = [node for node, count in enumerate(n_waiting) if not count]
    while ready:
        parent = ready.pop()
        for child in children[parent]:
            above[child] |= above[parent]
            above[child, parent] = True
            n_waiting[child] -= 1
            if not n_waiting[child]:
                ready.append(child)
    return above


def _gains_of_all(nodes: Nodes, structure: Structure, most_parents: int) -> Floats:
    def gains(node: int) -> Floats:
        return _gains_of_adding(nodes, node, structure[node], most_parents)

    return np.array(run_each(gains, range(len(nodes)), cells=nodes.labels.size * len(nodes)))


def _gains_of_adding(nodes: Nodes, node: int, parents: list[int], most_parents: int) -> Floats:
    """For each other node as a further parent, whether or not that would close a cycle."""
    gains = np.full(len(nodes), -math.inf)
    if len(parents) < most_parents:
        others = np.delete(np.arange(len(nodes)), [node, *parents])
        gains[others] = nodes.scores_with_each(node, parents, others) - nodes.score(node, parents)
    return gains


def _gains_of_deleting(nodes: Nodes, node: int, parents: list[int]) -> list[float]:
    score = nodes.score(node, parents)
    return [nodes.score(node, [own for own in parents if own != gone]) - score for gone in parents]
