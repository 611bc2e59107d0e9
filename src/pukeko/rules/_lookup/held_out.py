"""What a decision table predicts for its own rows once their fold is taken out of it.

Nothing is built again: a fold's rows are subtracted from their cells, and then put back.
"""

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import kernel, unsigned
from pukeko.rules._lookup.cells import SUM, WEIGHT


@kernel
def held_out_classes(
    cells: Ints, tallies: Floats, prior: Floats, y: Floats, weights: Floats, ends: Ints
) -> Floats:
    """A distribution for each row. The folds are runs of rows, which stop at `ends`."""
    n_classes = len(prior)
    result, before = np.empty((len(cells), n_classes)), np.empty((len(cells), 2))
    start = unsigned(0)
    for end in ends:
        stop = unsigned(end)
        for i in range(start, stop):
            cell, k = unsigned(cells[i]), unsigned(y[i])
            before[i, 0], before[i, 1] = tallies[cell, k], prior[k]
            tallies[cell, k] -= weights[i]
            prior[k] -= weights[i]
        for i in range(start, stop):
            cell, weight, most = unsigned(cells[i]), 0.0, 0.0
            for c in range(n_classes):
                weight, most = weight + tallies[cell, c], max(most, tallies[cell, c])
            if most - 1 > TOLERANCE:
                for c in range(n_classes):
                    result[i, c] = tallies[cell, c] / weight
                continue
            weight = 0.0  # the cell has little more than its smoothing left
            for c in range(n_classes):
                weight += prior[c]
            for c in range(n_classes):
                result[i, c] = prior[c] / weight
        for back in range(np.int64(stop) - 1, np.int64(start) - 1, -1):  # adding would round
            cell, k = unsigned(cells[back]), unsigned(y[back])
            tallies[cell, k], prior[k] = before[back, 0], before[back, 1]
        start = stop
    return result


@kernel
def held_out_numbers(
    cells: Ints, tallies: Floats, mean: float, y: Floats, weights: Floats, ends: Ints
) -> Floats:
    """A number for each row, which is `mean` if nothing is left in its cell."""
    result, taken, start = np.empty(len(cells)), np.zeros(tallies.shape), 0
    for stop in ends:
        for i in range(start, stop):
            taken[cells[i], SUM] += y[i] * weights[i]
            taken[cells[i], WEIGHT] += weights[i]
        for i in range(start, stop):
            cell = cells[i]
            weight = tallies[cell, WEIGHT] - taken[cell, WEIGHT]
            is_empty = abs(weight) < TOLERANCE
            result[i] = mean if is_empty else (tallies[cell, SUM] - taken[cell, SUM]) / weight
        for i in range(start, stop):
            taken[cells[i], SUM] = taken[cells[i], WEIGHT] = 0.0
        start = stop
    return result


@kernel
def weight_right(distributions: Floats, y: Floats, weights: Floats) -> float:
    right = 0.0
    for i in range(len(y)):
        best, most = 0, distributions[i, 0]
        for k in range(1, distributions.shape[1]):
            is_better = distributions[i, k] > most
            best, most = k if is_better else best, max(most, distributions[i, k])
        right += weights[i] * (best == y[i])
    return right


@kernel
def probability_error(distributions: Floats, y: Floats, weights: Floats, squared: bool) -> float:
    """The weighted sum over the rows of the absolute or squared error, averaged over classes."""
    error, n_classes = 0.0, distributions.shape[1]
    for i in range(len(y)):
        own = 0.0
        for k in range(n_classes):
            miss = distributions[i, k] - (k == y[i])
            own += miss * miss if squared else abs(miss)
        error += weights[i] * own / n_classes
    return error
