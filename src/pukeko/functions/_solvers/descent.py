"""Stochastic gradient descent on a linear model, with a constant step.

Every step shrinks all slopes by the same factor. They are kept as `scale` times an array, so that
a row costs only its own entries.
"""

import math

from pukeko.core.arrays import Floats
from pukeko.core.runtime.jit import inline_kernel, kernel_with, unsigned
from pukeko.core.runtime.lanes import LANES, all_lanes, lanes_at, put_lanes, sum_of_lanes
from pukeko.functions._svm.points import Compressed

HINGE, LOG, SQUARED, EPSILON_INSENSITIVE, HUBER = range(5)
LOSS_TITLES = (
    "Hinge loss (SVM)",
    "Log loss (logistic regression)",
    "Squared loss (linear regression)",
    "Epsilon insensitive loss (SVM regression)",
    "Huber loss (robust regression)",
)

_LEAST_SCALE = 1e-50
_fused_kernel = kernel_with(fastmath={"contract"})


@inline_kernel
def pull(loss: int, y: float, score: float, epsilon: float) -> float:
    """How fast the loss falls as the score rises. For two classes, y is −1 or 1."""
    if loss == HINGE:
        return y if y * score < 1 else 0.0
    if loss == LOG:
        return y / (1 + math.exp(y * score))
    residual = y - score
    if loss == SQUARED:
        return residual
    if loss == HUBER:
        return min(max(residual, -epsilon), epsilon)
    return math.copysign(1.0, residual) if abs(residual) > epsilon else 0.0


@inline_kernel
def shrunk(slopes: Floats, scale: float, factor: float) -> float:
    """The next scale. Before it can vanish, it is multiplied into the slopes."""
    scale *= factor
    return scale if _LEAST_SCALE < abs(scale) < 1 / _LEAST_SCALE else unscaled(slopes, scale)


@inline_kernel
def unscaled(slopes: Floats, scale: float) -> float:
    for j in range(len(slopes)):
        slopes[j] *= scale
    return 1.0


@_fused_kernel
def descend(
    rows: Floats,
    y: Floats,
    shrinkage: Floats,
    loss: int,
    rate: float,
    epsilon: float,
    n_epochs: int,
    line: Floats,
    offset: float,
) -> float:
    """Take a step for each row, in each epoch. Changes the slopes, and returns the offset.

    The rows, and the one line of slopes, are padded to whole lanes.
    """
    slopes, scale = line[0], 1.0
    for _ in range(n_epochs):
        for i in range(len(y)):
            total = all_lanes(0.0)
            for j in range(0, len(slopes), LANES):
                total += lanes_at(line, 0, j) * lanes_at(rows, i, j)
            step = rate * pull(loss, y[i], scale * sum_of_lanes(total) + offset, epsilon)
            scale = shrunk(slopes, scale, shrinkage[i])
            if step != 0:
                offset += step
                step /= scale
                for j in range(0, len(slopes), LANES):
                    put_lanes(line, 0, j, lanes_at(line, 0, j) + step * lanes_at(rows, i, j))
    unscaled(slopes, scale)
    return offset


@_fused_kernel
def descend_sparse(
    rows: Compressed,
    y: Floats,
    shrinkage: Floats,
    loss: int,
    rate: float,
    epsilon: float,
    n_epochs: int,
    line: Floats,
    offset: float,
) -> float:
    """Likewise, for rows that are mostly zeros."""
    slopes, scale = line[0], 1.0
    for _ in range(n_epochs):
        for i in range(len(y)):
            first, end = unsigned(rows.starts[i]), unsigned(rows.starts[i + 1])
            total = 0.0
            for entry in range(first, end):
                total += slopes[unsigned(rows.places[entry])] * rows.values[entry]
            step = rate * pull(loss, y[i], scale * total + offset, epsilon)
            scale = shrunk(slopes, scale, shrinkage[i])
            if step != 0:
                offset += step
                step /= scale
                for entry in range(first, end):
                    slopes[unsigned(rows.places[entry])] += step * rows.values[entry]
    unscaled(slopes, scale)
    return offset
