"""Turning scores into class distributions, one row at a time."""

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.runtime.jit import kernel


def normalise(scores: Floats) -> Floats:
    """Divide each row by its sum. A row without a positive sum stays as it is."""
    sums = scores.sum(axis=-1, keepdims=True)
    return scores / np.where(sums > 0, sums, 1.0)


def softmax(scores: Floats) -> Floats:
    powers = scores - scores.max(axis=-1, keepdims=True)
    np.exp(powers, out=powers)
    return np.divide(powers, powers.sum(axis=-1, keepdims=True), out=powers)


def two_classes(second: Floats, n_classes: int = 2) -> Floats:
    """The distribution that gives this share to the second class, if there is one."""
    return np.column_stack([1.0 - second, second]) if n_classes > 1 else np.ones((len(second), 1))


def one_hot(classes: Ints, n_classes: int) -> Floats:
    return (classes[:, None] == np.arange(n_classes)).astype(np.float64)


@kernel
def add_classes(totals: Floats, y: Floats, weights: Floats) -> None:
    """Add each row's weight, in turn, to its class's total. A row without a class is left out."""
    if len(totals) == 2:  # sums that stay out of memory are several times faster
        first, second = totals[0], totals[1]
        for i in range(len(y)):
            first += weights[i] * (y[i] == 0)
            second += weights[i] * (y[i] == 1)
        totals[0], totals[1] = first, second
        return
    for i in range(len(y)):
        if not np.isnan(y[i]):
            totals[int(y[i])] += weights[i]
