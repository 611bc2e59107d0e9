"""The test that most lowers the scatter of the responses that a node's next round would fit.

Rows that the model is sure of weigh next to nothing, so many tests tie but for rounding. Running
sums find those that may win, and only they are worked out in Weka's order of operations.
"""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import inline_kernel, kernel
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table
from pukeko.functions._solvers.line_boosting import RESPONSE_BOUND, Scored
from pukeko.functions._solvers.logit_step import shares_of, working_problem
from pukeko.trees._logistic.nodes import LEAST_BRANCH, Split

_LEAST_GAIN = 1e-4
_ROUNDING = 1e-13  # as a share of the scatter


class _Residuals(NamedTuple):
    """By class and row."""

    responses: Floats
    weights: Floats


def residual_split(table: Table, rows: Ints, fitted: Scored) -> Split | None:
    shares, ones = shares_of(fitted.scores), np.ones(len(rows))
    problems = [
        working_problem(shares, fitted.y, k, ones, RESPONSE_BOUND) for k in range(len(shares))
    ]
    residuals = _Residuals(*np.stack(problems, axis=1))
    unsplit = _scatter(residuals, np.zeros(len(rows)), 1)
    if unsplit < _LEAST_GAIN:
        return None
    best, most = None, np.nextafter(_LEAST_GAIN, 0)
    for j, n_labels in enumerate(table.schema.n_labels.tolist()):
        checkpoint()
        x = table.columns[j, rows]
        gain, point = _offer(x, x.argsort(), n_labels, residuals, unsplit, most, fitted.weights)
        if gain > most:
            best, most = Split(j, n_labels, point), gain
    return best


@kernel
def _offer(
    x: Floats,
    order: Ints,
    n_labels: int,
    residuals: _Residuals,
    unsplit: float,
    to_beat: float,
    weights: Floats,
) -> tuple[float, float]:
    """The gain and the point of a column's best test. The gain is 0 if the branches are light."""
    if n_labels:
        gain = unsplit - _scatter(residuals, x, n_labels)
        return gain if _has_two_branches(x, n_labels, weights) else 0.0, 0.0
    estimates, highest = _estimated_gains(x, order, residuals), to_beat
    for estimate in estimates:
        highest = max(highest, estimate)
    sides, most, best, counts = np.empty(len(x)), 0.0, 0.0, False
    for i in range(len(estimates)):
        if estimates[i] >= highest - _ROUNDING * unsplit:
            point = (x[order[i]] + x[order[i + 1]]) / 2
            for row in range(len(x)):
                sides[row] = x[row] - point >= TOLERANCE
            gain = unsplit - _scatter(residuals, sides, 2)
            if gain > most:
                most, best, counts = gain, point, _has_two_branches(sides, 2, weights)
    return most if counts else 0.0, best


@kernel
def _estimated_gains(x: Floats, order: Ints, residuals: _Residuals) -> Floats:
    """For a cut after each row in that order but the last, or −∞ between equal values."""
    gains = np.zeros(len(x) - 1)
    for k in range(len(residuals.weights)):
        z, u = residuals.responses[k], residuals.weights[k]
        weight, moment = 0.0, 0.0
        for i in range(len(z)):
            weight, moment = weight + u[i], moment + u[i] * z[i]
        mean = moment / weight
        for is_left in (True, False):  # from each end, so that nothing is subtracted
            weight, moment = 0.0, 0.0
            for step in range(len(gains)):
                cut = step if is_left else len(gains) - 1 - step
                i = order[cut if is_left else cut + 1]
                weight, moment = weight + u[i], moment + u[i] * (z[i] - mean)
                gains[cut] += moment * moment / weight if weight > 0 else 0.0
    for cut in range(len(gains)):
        if x[order[cut + 1]] - x[order[cut]] < TOLERANCE:
            gains[cut] = -np.inf
    return gains


@kernel
def _scatter(residuals: _Residuals, branches: Floats, n_branches: int) -> float:
    """The weighted squares of the responses about their means, by branch and class."""
    scatter = 0.0
    for branch in range(n_branches):
        for k in range(len(residuals.weights)):
            z, u = residuals.responses[k], residuals.weights[k]
            weight, moment = 0.0, 0.0
            for i in range(len(z)):
                if branches[i] == branch:
                    weight, moment = weight + u[i], moment + u[i] * z[i]
            mean = moment / weight if weight > 0 else 0.0
            for i in range(len(z)):
                if branches[i] == branch:
                    scatter += u[i] * ((z[i] - mean) * (z[i] - mean))
    return scatter


@inline_kernel
def _has_two_branches(branches: Floats, n_branches: int, weights: Floats) -> bool:
    sizes, n_large = np.zeros(n_branches), 0
    for i in range(len(branches)):
        sizes[int(branches[i])] += weights[i]
    for size in sizes:
        if LEAST_BRANCH - size < TOLERANCE:
            n_large += 1
    return n_large >= 2
