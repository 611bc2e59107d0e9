"""How mixed the branches of a split are.

A split is summarised by a *tally* with one line for each branch. For classes a line holds the
weight of each class; for numbers it holds Σy·w, Σy²·w and Σw. The arithmetic keeps Weka's order of
operations, because the last bit decides between splits that are equally good.
"""

import math

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.schema import Column
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import inline_kernel, kernel

SUM, SQUARES, WEIGHT = 0, 1, 2
N_MOMENTS = 3
LN2 = math.log(2)

# Weights are mostly small whole numbers, and looking up is much faster than a logarithm.
_X_LN_X = np.array([0.0, *(x * math.log(x) for x in range(1, 2048))])


def tally_width(target: Column) -> int:
    return len(target.labels) if target.is_nominal else N_MOMENTS


@kernel
def x_ln_x(x: float) -> float:
    # The remainder keeps a negative number or NaN inside the table, without a jump.
    whole = np.uint32(np.int32(min(x, len(_X_LN_X) - 1.0))) % np.uint32(len(_X_LN_X))
    if whole == x:
        return _X_LN_X[whole]
    return x * math.log(x) if x > 0 else 0.0


@inline_kernel
def add_row(tally: Floats, line: int, y: float, weight: float, numeric: bool) -> None:
    """Count a row in a line. A negative weight takes it out again."""
    if numeric:
        tally[line, SUM] += y * weight
        tally[line, SQUARES] += y * y * weight
        tally[line, WEIGHT] += weight
    else:
        tally[line, int(y)] += weight


@inline_kernel
def clear(tally: Floats, n_lines: int, width: int) -> None:
    for line in range(n_lines):
        for k in range(width):
            tally[line, k] = 0.0


@inline_kernel
def copy(source: Floats, destination: Floats, n_lines: int, width: int) -> None:
    for line in range(n_lines):
        for k in range(width):
            destination[line, k] = source[line, k]


@kernel
def line_weight(tally: Floats, line: int, width: int) -> float:
    weight = 0.0
    for k in range(width):
        weight += tally[line, k]
    return weight


@kernel
def prior_entropy(tally: Floats, n_lines: int, width: int) -> float:
    """The entropy of the class, in bits."""
    running, weight = 0.0, 0.0
    for k in range(width):
        class_weight = 0.0
        for line in range(n_lines):
            class_weight += tally[line, k]
        running -= x_ln_x(class_weight)
        weight += class_weight
    return _mean_bits(running + x_ln_x(weight), weight)


@kernel
def conditional_entropy(tally: Floats, n_lines: int, width: int) -> float:
    """The entropy of the class, in bits, once the branch is known."""
    running, weight = 0.0, 0.0
    for line in range(n_lines):
        own = 0.0
        for k in range(width):
            running += x_ln_x(tally[line, k])
            own += tally[line, k]
        running -= x_ln_x(own)
        weight += own
    return _mean_bits(-running, weight)


@inline_kernel
def _mean_bits(nats: float, weight: float) -> float:
    return 0.0 if abs(weight) < TOLERANCE else nats / (weight * LN2)


@kernel
def scatter(tally: Floats, n_lines: int) -> float:
    """The squared error about each branch's own mean."""
    error = 0.0
    for line in range(n_lines):
        if tally[line, WEIGHT] > 0:
            total = tally[line, SUM]
            error += tally[line, SQUARES] - total * total / tally[line, WEIGHT]
    return error
