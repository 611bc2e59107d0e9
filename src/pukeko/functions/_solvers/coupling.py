"""Pairwise coupling: one distribution over the classes from a probability for each pair."""

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.runtime.jit import kernel

_SETTLED = 1e-3
_MOST_SWEEPS = 100_000  # far more than are ever needed, but no input can then hang


def couple(first_wins: Floats, pair_weights: Floats, n_classes: int) -> Floats:
    """Find, for each row, the p whose ratios pₐ / (pₐ + p_b) best match the pairs' opinions.

    Pairs of classes a < b are in the order (0, 1), (0, 2), …, (1, 2), …. `first_wins` has a column
    of P(a) for each, and `pair_weights` says how much training weight each saw; a pair of weight 0
    is ignored. The iteration stops as early as Weka's, well short of its limit.

    T. Hastie and R. Tibshirani, "Classification by pairwise coupling", Annals of Statistics 26,
    451-471, 1998.

    >>> couple(np.array([[0.9, 0.4, 0.7]]), np.ones(3), 3).round(2).tolist()
    [[0.48, 0.24, 0.28]]
    """
    first_wins = np.array(first_wins, dtype=np.float64, order="C")
    pair_weights = np.array(pair_weights, dtype=np.float64)
    n_pairs = n_classes * (n_classes - 1) // 2
    if first_wins.shape[1:] != (n_pairs,) or pair_weights.shape != (n_pairs,):
        raise ValueError(f"{n_classes} classes need a probability and a weight for {n_pairs} pairs")
    probabilities = np.full((len(first_wins), n_classes), 1 / n_classes)
    _couple_rows(first_wins, pair_weights, probabilities)
    return probabilities


@kernel
def _couple_rows(first_wins: Floats, pair_weights: Floats, probabilities: Floats) -> None:
    """Scale each class's p by the wins it was given over the wins that p predicts."""
    n_classes = probabilities.shape[1]
    observed, expected = np.empty(n_classes), np.empty(n_classes)
    implied = np.empty(pair_weights.size)
    for row in range(first_wins.shape[0]):
        p = probabilities[row]
        _count_wins(first_wins[row], pair_weights, observed)
        for _ in range(_MOST_SWEEPS):
            _implied_wins(p, implied)
            _count_wins(implied, pair_weights, expected)
            if not _rescale(p, observed, expected):
                break


@kernel
def _count_wins(first_wins: Floats, pair_weights: Floats, wins: Floats) -> None:
    """Share each pair's weight between its two classes."""
    wins[:] = 0
    pair = 0
    for a in range(wins.size):
        for b in range(a + 1, wins.size):
            if pair_weights[pair] > 0:
                wins[a] += pair_weights[pair] * first_wins[pair]
                wins[b] += pair_weights[pair] * (1 - first_wins[pair])
            pair += 1


@kernel
def _implied_wins(p: Floats, first_wins: Floats) -> None:
    """What each pair would say if `p` were true."""
    pair = 0
    for a in range(p.size):
        for b in range(a + 1, p.size):
            first_wins[pair] = p[a] / (p[a] + p[b]) if p[a] > 0 else 0.0
            pair += 1


@kernel
def _rescale(p: Floats, observed: Floats, expected: Floats) -> bool:
    """One sweep. Return whether it changed enough to call for another."""
    changed = False
    total = 0.0
    for a in range(p.size):
        old = p[a]
        if observed[a] == 0 or expected[a] == 0:
            p[a] = 0
            changed |= old > 0
        else:
            p[a] *= observed[a] / expected[a]
            changed |= abs(p[a] - old) > _SETTLED
        total += p[a]
    if total > 0:
        for a in range(p.size):
            p[a] /= total
    return changed
