"""The kernels of M5P: growing, a linear model for every node, pruning and smoothing.

The table has no labels, missing values or weights by now.
"""

from typing import Any, NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints, Records
from pukeko.core.compat.impurity import SQUARES, SUM, WEIGHT
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import borrowed, inline_kernel, kernel
from pukeko.functions._solvers.least_squares import DEFAULT_RIDGE, M5, Sample, fit_linear, residuals
from pukeko.trees._growing.distribution import distribute
from pukeko.trees._growing.growth import ROOT, Growth, close, may_go_on, split
from pukeko.trees._growing.ordering import in_order
from pukeko.trees._growing.ranks import Predictors
from pukeko.trees._growing.space import Space
from pukeko.trees._growing.tree import AT_MOST, NONE

_SMOOTHING = 15.0
_POWER = 0.2  # of the variance; the papers have a half
_SHAVED = 1 - 1e-9  # leaves a bound room for rounding


class Spread(NamedTuple):
    variance: float
    root: float


class Fits(NamedTuple):
    """For each node, its linear model, with the intercept last, and its sum of squared errors."""

    models: Floats
    errors: Floats


@kernel
def grow_by_deviation(
    growth: Growth,
    data: Predictors,
    space: Space,
    sorter: Any,
    sorted_cells: tuple[Floats, Floats],
    min_rows: float,
    least_deviation: float,
) -> None:
    (values, y), cells = sorted_cells, 0
    while may_go_on(growth, cells):
        current = growth.cursor.current
        node, tally = growth.nodes[current], growth.tallies[current]
        rows, total, squares = growth.entries[node.start : node.stop], 0.0, 0.0
        for entry in rows:
            total, squares = total + entry.y, squares + entry.y * entry.y
        tally[SUM], tally[SQUARES], tally[WEIGHT] = total, squares, len(rows)
        deviation = deviation_of(len(rows), total, squares)
        column, most, point = NONE, -np.inf, 0.0
        if len(rows) >= min_rows and deviation >= least_deviation:
            for j in range(len(data.n_ranks)):
                in_order(sorter, rows, data, j, space)
                for i in range(len(rows)):
                    values[i], y[i] = data.distinct[j, space.steps[i].rank], space.steps[i].y
                gain, cut = _best_cut(values, y, len(rows), most)
                if gain - most > TOLERANCE:
                    column, most, point = j, gain, cut
            cells += len(rows) * len(data.n_ranks)
        if column == NONE:
            close(growth.cursor, node)
        else:
            node.gain = most
            split(growth, data, column, AT_MOST, point, 2)
            distribute(growth, data, current)


@kernel
def _best_cut(values: Floats, y: Floats, n: int, most: float) -> tuple[float, float]:
    """The gain and the point, if it gains more than `most`. Each side keeps a fifth of the rows.

    The sums run in Weka's order. Where a side's targets are all equal, its variance is rounding
    error, and the fifth root of that is large enough to decide between columns.
    """
    margin, point = max(1, n // 5), 0.0
    left, left_squares = _sums(y, 0, margin)
    right, right_squares = _sums(y, margin, n)
    whole = on_left = on_right = _spread(_variance(n, left + right, left_squares + right_squares))
    for i in range(margin, n - margin - 1):
        left, left_squares = left + y[i], left_squares + y[i] * y[i]
        right, right_squares = right - y[i], right_squares - y[i] * y[i]
        if values[i + 1] - values[i] < TOLERANCE:
            continue
        n_left, n_right = i + 1, n - i - 1
        left_variance = _variance(n_left, left, left_squares)
        right_variance = _variance(n_right, right, right_squares)
        least = n_left * _root_at_least(left_variance, on_left)
        least += n_right * _root_at_least(right_variance, on_right)
        if n * (whole.root - most) < least:
            continue
        on_left, on_right = _spread(left_variance), _spread(right_variance)
        gain = whole.root - n_left / n * on_left.root - n_right / n * on_right.root
        if gain > most:
            middle = values[i] / 2 + values[i + 1] / 2
            most, point = gain, middle if middle < values[i + 1] else values[i]
    return most, point


@inline_kernel
def _spread(variance: float) -> Spread:
    return Spread(variance, variance**_POWER)


@inline_kernel
def _root_at_least(variance: float, near: Spread) -> float:
    """A bound by Bernoulli's inequality, which rules out most cuts without taking their roots."""
    return _SHAVED * near.root * (variance / ((1 - _POWER) * variance + _POWER * near.variance))


@kernel
def _sums(y: Floats, start: int, stop: int) -> tuple[float, float]:
    total, squares = 0.0, 0.0
    for i in range(start, stop):
        total, squares = total + y[i], squares + y[i] * y[i]
    return total, squares


@kernel
def deviation_of(n: int, total: float, squares: float) -> float:
    return np.sqrt(abs((squares - total * total / n) / n))


@kernel
def _variance(n: int, total: float, squares: float) -> float:
    return abs((n * squares - total * total) / (float(n) * n))


def columns_tested(nodes: Records, n_columns: int) -> Bools:
    """For each node, the columns that it or any node below it tests."""
    tested = np.zeros((len(nodes), n_columns), np.bool_)
    _mark_tested(nodes, tested)
    return tested


@kernel
def _mark_tested(nodes: Records, tested: Bools) -> None:
    for i in range(len(nodes) - 1, 0, -1):
        parent = nodes[i].parent
        for j in range(tested.shape[1]):
            tested[parent, j] |= tested[i, j] or j == nodes[parent].column


@kernel
def fit_nodes(
    nodes: Records, start: int, stop: int, whole: Sample, candidates: Bools, fits: Fits
) -> None:
    """Give each of a run of nodes a model of its candidates. Nodes own spans of `whole.rows`."""
    whole, fits = borrowed((whole, fits))
    chosen = np.empty(candidates.shape[1], np.int64)
    for i in range(start, stop):
        rows, n_chosen = whole.rows[nodes[i].start : nodes[i].stop], 0
        for j in range(len(chosen)):
            chosen[n_chosen] = j
            n_chosen += candidates[i, j]
        if n_chosen:
            sample = Sample(whole.columns, whole.y, whole.weights, rows)
            model = fit_linear(sample, chosen[:n_chosen], DEFAULT_RIDGE, True, M5)
            for j in range(len(model)):
                fits.models[i, j] = model[j]
            _, fits.errors[i] = _sums(residuals(sample, model), 0, len(rows))
        else:
            fits.models[i, -1], fits.errors[i] = _mean_and_error(whole.y, rows)


@inline_kernel
def _mean_and_error(y: Floats, rows: Ints) -> tuple[float, float]:
    """The mean keeps its rounding error, as in Weka: a booster's next splits depend on that."""
    total, error = 0.0, 0.0
    for row in rows:
        total += y[row]
    mean = total / len(rows)
    for row in rows:
        error += (y[row] - mean) ** 2
    return mean, error


def prune(nodes: Records, fits: Fits, negligible: float) -> None:
    """Children first, make a leaf of each node whose model does as well as its subtree.

    A model with less error than is `negligible` needs no subtree either.
    """
    _prune(nodes, fits, negligible, fits.errors.copy(), np.ones(len(nodes)))


@kernel
def _prune(nodes: Records, fits: Fits, negligible: float, errors: Floats, sizes: Floats) -> None:
    """`errors` and `sizes` become those of the leaves at or below each node."""
    for i in range(len(nodes) - 1, -1, -1):
        for j in range(fits.models.shape[1] - 1):
            sizes[i] += fits.models[i, j] != 0
        node = nodes[i]
        if node.n_children == 0:
            continue
        left, right, n = node.first_child, node.first_child + 1, node.stop - node.start
        tree_error, tree_size = errors[left] + errors[right], 1 + sizes[left] + sizes[right]
        as_leaf = _adjusted(errors[i] / n, n, sizes[i])
        if as_leaf <= _adjusted(tree_error / n, n, tree_size) or as_leaf < negligible:
            node.n_children = 0
        else:
            errors[i], sizes[i] = tree_error, tree_size


@kernel
def _adjusted(mean_square: float, n: int, size: float) -> float:
    """The error, raised for the number of parameters that were fitted."""
    return np.sqrt(mean_square) * (10.0 if n <= size else (n + 2 * size) / (n - size))


def smoothed(models: Floats, parents: Ints, counts: Floats) -> Floats:
    """Blend each node's model with those on its way up to the root."""
    blends = models.copy()
    _blend(models, parents, counts, blends)
    return blends


@kernel
def _blend(models: Floats, parents: Ints, counts: Floats, blends: Floats) -> None:
    for start in range(len(models)):
        node = start
        while node != ROOT:
            n, node = counts[node], parents[node]
            for j in range(models.shape[1]):
                blends[start, j] = (n * blends[start, j] + _SMOOTHING * models[node, j]) / (
                    n + _SMOOTHING
                )
