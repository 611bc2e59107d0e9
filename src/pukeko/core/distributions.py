"""Turning scores into class distributions, one row at a time."""

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.runtime.jit import kernel

_DOUBT, _MOST_STEPS = 0.25, 10


def normalise(scores: Floats) -> Floats:
    """Divide each row by its sum. A row without a positive sum stays as it is."""
    sums = scores.sum(axis=-1, keepdims=True)
    return scores / np.where(sums > 0, sums, 1.0)


def softmax(scores: Floats) -> Floats:
    powers = scores - scores.max(axis=-1, keepdims=True)
    np.exp(powers, out=powers)
    return np.divide(powers, powers.sum(axis=-1, keepdims=True), out=powers)


def softmax_among(scores: Floats, present: Ints, n_classes: int) -> Floats:
    """From a score for each of some classes to a distribution over all."""
    shares = np.zeros((len(scores), n_classes))
    shares[:, present] = softmax(scores)
    return shares


def best_sharpness(scores: Floats, classes: Ints, weights: Floats) -> float:
    """The factor of the scores whose softmax has the least log loss, by Newton's method.

    A quarter of a row is taken to be of a random class, or scores that never err would ask for ∞.
    """
    weights = weights / weights.mean()
    right = scores[np.arange(len(scores)), classes]
    wanted = weights @ (right + (scores.mean(axis=1) - right) * _DOUBT / len(scores))
    sharpness = 1.0
    for _ in range(_MOST_STEPS):
        shares = softmax(sharpness * scores)
        means = np.einsum("ik,ik->i", shares, scores)
        curvature = weights @ (np.einsum("ik,ik,ik->i", shares, scores, scores) - means**2)
        step = (wanted - weights @ means) / max(curvature, 1e-12)
        sharpness = float(np.clip(sharpness + step, sharpness / 2, 2 * sharpness))
        if abs(step) < 0.01 * sharpness:
            break
    return sharpness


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
