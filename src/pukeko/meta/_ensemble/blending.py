"""Blending members' outputs: calibrating each, selecting among them, and sharpening the mean.

What is averaged is a *score*: a number itself, or the logarithm of a probability.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.distributions import best_sharpness, softmax
from pukeko.core.stored import storable
from pukeko.core.table import Table

_LEAST_SHARE = 1e-9
_LEAST_SCORED = 1e-4  # so that one member cannot overrule all the others
_VOTES_FLOOR = 0.003  # added where a member gives exact zeros, as a forest does


@storable()
class Calibration(NamedTuple):
    """Probabilities are raised by a floor, and then to a power. For numbers, nothing is done."""

    floor: float = 0.0
    power: float = 1.0

    def apply(self, outputs: Floats) -> Floats:
        if outputs.ndim == 1:
            return outputs
        return softmax(self.power * _logs(outputs, self.floor))

    def _is_sound(self) -> bool:
        return 0 <= self.floor < 1 and 0 < self.power < np.inf


def calibration_for(outputs: Floats, rows: Table) -> Calibration:
    if outputs.ndim == 1:
        return Calibration()
    is_ruled_out = outputs[np.arange(len(rows)), rows.classes] == 0
    is_coarse = is_ruled_out.any() or (outputs.max(axis=1) == 1).mean() > 0.5
    floor = _VOTES_FLOOR if is_coarse else 0.0
    return Calibration(floor, best_sharpness(_logs(outputs, floor), rows.classes, rows.weights))


def _logs(shares: Floats, floor: float) -> Floats:
    return np.log(shares + max(floor, _LEAST_SHARE))


def as_scores(outputs: Floats) -> Floats:
    return outputs if outputs.ndim == 1 else np.log(outputs + _LEAST_SCORED)


def as_outputs(scores: Floats, sharpness: float = 1.0) -> Floats:
    return scores if scores.ndim == 1 else softmax(sharpness * scores)


def sharpness_for(scores: Floats, rows: Table) -> float:
    return 1.0 if scores.ndim == 1 else best_sharpness(scores, rows.classes, rows.weights)


def blended(scores: Sequence[Floats], counts: Ints, rows: Table) -> tuple[Floats, float]:
    """The outputs of a blend for its held-out rows, and the sharpness that they call for."""
    mean = mixed(scores, counts)
    sharpness = sharpness_for(mean, rows)
    return as_outputs(mean, sharpness), sharpness


def mixed(scores: Sequence[Floats], counts: Ints) -> Floats:
    total = np.zeros(scores[0].shape)
    for count, own in zip(counts, scores):
        if count:
            total += count * own
    return total / sum(counts)


def greedy_counts(members: Floats, losses: Callable[[Floats], Floats], n_steps: int) -> Ints:
    """How often each is chosen, if the one that most improves the mean is added again and again.

    `losses` takes a stack of candidate means, and gives the loss of each.
    """
    counts, total = np.zeros(len(members), np.int64), np.zeros(members.shape[1:])
    for step in range(1, n_steps + 1):
        best = int(losses((total + members) / step).argmin())
        counts[best] += 1
        total += members[best]
    return counts
