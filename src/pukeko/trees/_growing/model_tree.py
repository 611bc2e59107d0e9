"""The kernels of M5P: growing, a linear model for every node, pruning and smoothing.

The table has no labels and no missing values by now.
"""

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints, Records
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import borrowed, kernel
from pukeko.functions._solvers.least_squares import DEFAULT_RIDGE, M5, Sample, fit_linear, residuals
from pukeko.trees._growing.growth import NONE, SPELL, Growth, close, distribute, split
from pukeko.trees._growing.ordering import Ordered, in_any_order
from pukeko.trees._growing.ranks import Predictors
from pukeko.trees._growing.tree import AT_MOST

_SMOOTHING = 15.0
_POWER = 0.2  # of the variance; the papers have a half


@kernel
def grow_by_deviation(
    growth: Growth, data: Predictors, ordered: Ordered, min_rows: float, least_deviation: float
) -> Growth:
    data, ordered = borrowed((data, ordered))
    cells = 0
    while growth.current != NONE and cells < SPELL:
        node = growth.nodes[growth.current]
        rows, total, squares = growth.entries[node.start : node.stop], 0.0, 0.0
        for entry in rows:
            total, squares = total + entry.y, squares + entry.y * entry.y
        tally = growth.tallies[growth.current]
        tally[0], tally[1], tally[2] = total, squares, len(rows)
        column, most, point = NONE, -np.inf, 0.0
        if (
            len(rows) >= min_rows
            and np.sqrt(_variance(len(rows), total, squares)) >= least_deviation
        ):
            for j in range(len(data.n_ranks)):
                in_any_order(rows, data, j, 0, ordered)
                gain, cut = _best_cut(ordered.values, ordered.y, len(rows), total, squares)
                if gain - most > TOLERANCE:
                    column, most, point = j, gain, cut
            cells += len(rows) * len(data.n_ranks)
        if column == NONE:
            growth = close(growth)
        else:
            node.gain = most
            growth = split(growth, data, column, AT_MOST, point)
            growth = distribute(growth, data.columns, growth.current, False)
    return growth


@kernel
def _best_cut(
    values: Floats, y: Floats, n: int, total: float, squares: float
) -> tuple[float, float]:
    """Each side must keep more than a fifth of the rows."""
    margin, least, point = max(1, n // 5), np.inf, 0.0
    left, left_squares = 0.0, 0.0
    for i in range(n - margin - 1):
        left, left_squares = left + y[i], left_squares + y[i] * y[i]
        if i >= margin and values[i + 1] - values[i] >= TOLERANCE:
            n_left, n_right = i + 1, n - i - 1
            cost = n_left * _variance(n_left, left, left_squares) ** _POWER
            cost += n_right * _variance(n_right, total - left, squares - left_squares) ** _POWER
            if cost < least:
                middle = values[i] / 2 + values[i + 1] / 2
                least, point = cost, middle if middle < values[i + 1] else values[i]
    return _variance(n, total, squares) ** _POWER - least / n, point


@kernel
def _variance(n: int, total: float, squares: float) -> float:
    return abs((n * squares - total * total) / (float(n) * n))


@kernel
def columns_tested(nodes: Records, n_columns: int) -> Bools:
    """For each node, the columns that it or any node below it tests."""
    tested = np.zeros((len(nodes), n_columns), np.bool_)
    for i in range(len(nodes) - 1, 0, -1):
        parent = nodes[i].parent
        for j in range(n_columns):
            tested[parent, j] |= tested[i, j] or j == nodes[parent].column
    return tested


@kernel
def fit_nodes(
    nodes: Records,
    last: int,
    whole: Sample,
    tested: Bools,
    models: Floats,
    figures: Floats,
    negligible: float,
    prune: bool,
) -> int:
    """Work back from node `last` for a while, and return the next one to do."""
    cells = 0
    while last >= 0 and cells < SPELL:
        _fit_node(nodes, last, whole, tested, models, figures, negligible, prune)
        cells += (nodes[last].stop - nodes[last].start) * len(whole.columns)
        last -= 1
    return last


@kernel
def _fit_node(
    nodes: Records,
    i: int,
    whole: Sample,
    tested: Bools,
    models: Floats,
    figures: Floats,
    negligible: float,
    prune: bool,
) -> None:
    """Fit a node whose children are done, on the columns tested at or below it. Then prune it.

    `figures` gets its subtree's squared error and number of parameters, and its own RMSE.
    """
    node = nodes[i]
    sample = Sample(whole.columns, whole.y, whole.weights, whole.rows[node.start : node.stop])
    model = fit_linear(sample, np.flatnonzero(tested[i]), DEFAULT_RIDGE, True, M5)
    errors, weight, error, size = residuals(sample, model), 0.0, 0.0, 1.0
    for place, row in enumerate(sample.rows):
        weight += whole.weights[row]
        error += whole.weights[row] * errors[place] ** 2
    for j in range(len(model)):
        models[i, j] = model[j]
        size += j < len(model) - 1 and model[j] != 0
    figures[i, 0], figures[i, 1], figures[i, 2] = error, size, np.sqrt(error / weight)
    if node.n_children:
        left, n = node.first_child, len(sample.rows)
        tree_error = figures[left, 0] + figures[left + 1, 0]
        tree_size = 1 + figures[left, 1] + figures[left + 1, 1]
        own = _adjusted(error / weight, n, size)
        if prune and (own <= _adjusted(tree_error / weight, n, tree_size) or own < negligible):
            node.n_children = 0
        else:
            figures[i, 0], figures[i, 1] = tree_error, tree_size


@kernel
def _adjusted(mean_square: float, n: int, size: float) -> float:
    """The error, raised for the number of parameters that were fitted."""
    return np.sqrt(mean_square) * (10.0 if n <= size else (n + 2 * size) / (n - size))


@kernel
def smoothed(models: Floats, parents: Ints, counts: Floats) -> Floats:
    """Blend each node's model with those on its way up to the root."""
    blends = models.copy()
    for start in range(len(models)):
        node = start
        while node:
            n, node = counts[node], parents[node]
            for j in range(models.shape[1]):
                blends[start, j] = (n * blends[start, j] + _SMOOTHING * models[node, j]) / (
                    n + _SMOOTHING
                )
    return blends
