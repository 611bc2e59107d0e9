"""C4.5's pruning, which judges a node by the upper end of a confidence interval for its error."""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from pukeko.core.arrays import Floats
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import kernel
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table
from pukeko.trees._growing.gain_ratio import majority
from pukeko.trees._growing.growth import NONE, SPELL, Growth, count_classes, distribute

_SLACK = 0.1 + TOLERANCE  # the simpler tree wins if it is no worse by more than this


class Confidence(NamedTuple):
    level: float
    z: float


def prune(growth: Growth, table: Table, confidence: float, raising: bool) -> Growth:
    columns, is_complete = table.columns, not table.has_missing.any()
    level = np.float32(confidence)  # as Weka stores it
    limits = Confidence(float(level), float(ndtri(float(1 - level))))
    estimates, arriving = np.zeros(growth.n_nodes), True
    growth = growth._replace(current=0)
    while growth.current != NONE:
        checkpoint()
        growth, arriving = _prune(
            growth, arriving, columns, estimates, limits, raising, is_complete
        )
    return growth


@kernel
def collapse(growth: Growth) -> None:
    """Make a leaf of each node whose subtree is no better even on the training rows."""
    errors = np.zeros(growth.n_nodes)
    for i in range(growth.n_nodes - 1, -1, -1):
        node, counts = growth.nodes[i], growth.tallies[i]
        own = counts.sum() - counts[majority(counts)]
        if node.n_children == 0:
            errors[i] = own
        elif errors[i] >= own - 0.001:
            node.n_children = 0
        if i:
            errors[node.parent] += errors[i]


@kernel
def _prune(
    growth: Growth,
    arriving: bool,
    columns: Floats,
    estimates: Floats,
    limits: Confidence,
    raising: bool,
    is_complete: bool,
) -> tuple[Growth, bool]:
    """Walk round the tree, handing rows down on arriving at a node and judging it on leaving."""
    nodes, tallies, current, work = growth.nodes, growth.tallies, growth.current, 0
    while current != NONE and work < SPELL:
        node = nodes[current]
        work += node.stop - node.start
        if arriving:
            count_classes(growth.entries, node, tallies[current])
            if node.n_children:
                growth = distribute(growth, columns, current, False)
                current = growth.current
                continue
        estimates[current] = as_leaf = _pessimistic_error(tallies[current], limits)
        if node.n_children:
            as_tree, heaviest, most = 0.0, 0, 0.0
            for child in range(node.first_child, node.first_child + node.n_children):
                as_tree += estimates[child]
                if most - tallies[child].sum() < TOLERANCE:
                    heaviest, most = child, tallies[child].sum()
            as_branch = np.inf
            if raising:
                _hand_over(growth, current, heaviest, is_complete)
                growth, as_branch = _error_below(
                    growth, columns, heaviest, estimates, limits, is_complete
                )
            if as_leaf < min(as_tree, as_branch) + _SLACK:
                node.n_children = 0
            elif as_branch < as_tree + _SLACK:
                raised = nodes[heaviest]
                node.column, node.test, node.point = raised.column, raised.test, raised.point
                node.first_child, node.n_children = raised.first_child, raised.n_children
                arriving = True
                continue
            else:
                estimates[current] = as_tree
        parent = nodes[max(node.parent, 0)]
        arriving = 0 < current < parent.first_child + parent.n_children - 1
        current = current + 1 if arriving else node.parent
    return Growth(nodes, tallies, growth.entries, growth.n_nodes, current), arriving


@kernel
def _pessimistic_error(counts: Floats, limits: Confidence) -> float:
    n = counts.sum()
    if n < TOLERANCE:
        return 0.0
    errors = n - counts[majority(counts)]
    if limits.level > 0.5:
        return errors
    if errors >= 1:
        return errors + _margin(n, errors, limits.z)
    # The normal approximation fails near 0, so start from the exact limit for no error.
    at_zero = n * (1 - limits.level ** (1 / n))
    return errors + at_zero + errors * (_margin(n, 1.0, limits.z) - at_zero)


@kernel
def _margin(n: float, errors: float, z: float) -> float:
    """How many more errors the upper end of Wilson's interval stands for."""
    if errors + 0.5 >= n:
        return max(n - errors, 0.0)
    rate = (errors + 0.5) / n
    spread = z * math.sqrt(rate / n - rate * rate / n + z * z / (4 * n * n))
    return n * (rate + z * z / (2 * n) + spread) / (1 + z * z / n) - errors


@kernel
def _hand_over(growth: Growth, parent: int, child: int, is_complete: bool) -> None:
    """Give a child all its parent's rows or, without missing values, just those that it lacks."""
    entries, top, source = growth.entries, growth.nodes[child], growth.nodes[parent]
    n_own = top.stop - top.start if is_complete else 0
    for i in range(min(n_own, top.start - source.start)):
        a, b = entries[source.start + i], entries[top.stop - 1 - i]  # its own go to the front
        a.row, a.y, a.weight, b.row, b.y, b.weight = b.row, b.y, b.weight, a.row, a.y, a.weight
    top.start, top.stop, top.free, top.after = source.start + n_own, source.stop, source.free, NONE


@kernel
def _error_below(
    growth: Growth, columns: Floats, top: int, estimates: Floats, limits: Confidence, adding: bool
) -> tuple[Growth, float]:
    """Send a node's rows down its subtree, alone or added to the tallies, which do not change."""
    nodes, counts, error = growth.nodes, np.empty(growth.tallies.shape[1]), 0.0
    while top != NONE:
        if adding and nodes[top].start == nodes[top].stop:
            error += estimates[top]
        elif nodes[top].n_children:
            growth = distribute(growth, columns, top, False)
            top = growth.current
            continue
        else:
            count_classes(growth.entries, nodes[top], counts)
            for k in range(len(counts) if adding else 0):
                counts[k] += growth.tallies[top, k]
            error += _pessimistic_error(counts, limits)
        top = nodes[top].after
    return growth, error
