"""Variance reduction: how much a test on one column lowers the squared error of the target."""

import numpy as np

from pukeko.core.arrays import Floats, Records
from pukeko.core.compat.impurity import N_MOMENTS, SQUARES, SUM, WEIGHT, add_row, clear, scatter
from pukeko.core.runtime.jit import inline_kernel
from pukeko.trees._growing.ordering import Ordered, count_known
from pukeko.trees._growing.ranks import Predictors
from pukeko.trees._growing.trial import (
    LEFT,
    RIGHT,
    Branches,
    Work,
    all_right,
    count_branches,
    in_wekas_order,
    threshold,
    to_shares,
)


@inline_kernel
def variance_gain(
    rows: Records, data: Predictors, j: int, work: Work, out: Branches
) -> tuple[float, float]:
    """The fall in squared error, and the threshold."""
    ordered, whole, tally, n_branches = work.ordered, work.whole, out.tally, count_branches(data, j)
    clear(tally, n_branches, N_MOMENTS)
    clear(whole, 1, N_MOMENTS)
    if data.is_nominal[j]:
        point, n_known = 0.0, 0
        length = _tally_labels(rows, data, j, ordered, whole, tally)
    else:
        length = in_wekas_order(rows, data, j, True, work)
        n_known = count_known(ordered.values, length)
        point = best_variance_cut(ordered, n_known, whole, tally)

    # A row that lacks the value goes down every branch, in parts.
    for branch in range(n_branches):
        out.shares[branch] = tally[branch, WEIGHT]
    to_shares(out.shares, n_branches)
    for i in range(n_known, length):
        y, weight = ordered.y[i], ordered.weights[i]
        add_row(whole, 0, y, weight, True)
        for branch in range(n_branches):
            share = out.shares[branch]
            tally[branch, SUM] += share * y * weight
            tally[branch, SQUARES] += share * y * y * weight
            tally[branch, WEIGHT] += share * weight
    return scatter(whole, 1) - scatter(tally, n_branches), point


@inline_kernel
def best_variance_cut(ordered: Ordered, n: int, whole: Floats, tally: Floats) -> float:
    """Start with all rows on the right, and move them left in turn. Leaves the best tally."""
    values, y, weights = ordered.values, ordered.y, ordered.weights
    for i in range(n):
        _add(whole, 0, y[i], weights[i])
    all_right(whole, N_MOMENTS, tally)
    least, n_left = np.inf, 0
    for i in range(n - 1):
        _move_left(tally, y[i], weights[i])
        if values[i] < values[i + 1]:
            error = scatter(tally, 2)
            if error < least:
                least, n_left = error, i + 1
    if n_left < n - 1:  # going there again is cheaper than a copy at every improvement
        all_right(whole, N_MOMENTS, tally)
        for i in range(n_left):
            _move_left(tally, y[i], weights[i])
    return threshold(values, n_left)


@inline_kernel
def _tally_labels(
    rows: Records, data: Predictors, j: int, missing: Ordered, whole: Floats, tally: Floats
) -> int:
    """Count the rows whose label is known. List the others, and return their number."""
    n_labels, n_missing = data.n_ranks[j], 0
    for i in range(len(rows)):
        label, y, weight = data.ranks[j, rows[i].row], rows[i].y, rows[i].weight
        if label < n_labels:
            add_row(tally, label, y, weight, True)
        else:
            missing.y[n_missing], missing.weights[n_missing] = y, weight
            n_missing += 1
    for label in range(n_labels):
        for k in range(N_MOMENTS):
            whole[0, k] += tally[label, k]
    return n_missing


@inline_kernel
def _move_left(tally: Floats, y: float, weight: float) -> None:
    _add(tally, LEFT, y, weight)
    _add(tally, RIGHT, y, -weight)


@inline_kernel
def _add(tally: Floats, line: int, y: float, weight: float) -> None:
    """`add_row`, with the square multiplied out in the order that Weka uses for a scan."""
    tally[line, SUM] += y * weight
    tally[line, SQUARES] += y * (y * weight)
    tally[line, WEIGHT] += weight
