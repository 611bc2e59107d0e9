"""How the counts of true and false positives grow as a threshold falls."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats
from pukeko.evaluation.result import ratio


class Curve(NamedTuple):
    """For each distinct score, from the highest down, the weight of the rows that reach it."""

    thresholds: Floats
    true_positives: Floats
    false_positives: Floats

    @property
    def positives(self) -> float:
        return float(self.true_positives.max(initial=0))

    @property
    def negatives(self) -> float:
        return float(self.false_positives.max(initial=0))

    def roc_area(self) -> float:
        """The chance that a positive row outscores a negative one, ties counting half."""
        area = np.trapezoid(np.append(0, self.true_positives), np.append(0, self.false_positives))
        return ratio(area, self.positives * self.negatives)

    def precisions(self) -> Floats:
        reached = self.true_positives + self.false_positives
        return self.true_positives / np.where(reached > 0, reached, 1)

    def prc_area(self) -> float:
        """Average precision."""
        gains = np.diff(self.true_positives, prepend=0)
        return ratio(float(self.precisions() @ gains), self.positives)


def threshold_curve(scores: Floats, positive: Bools, weights: Floats) -> Curve:
    negated, rank = np.unique(-scores, return_inverse=True)

    def running_weight(rows: Bools) -> Floats:
        return np.cumsum(np.bincount(rank[rows], weights[rows], len(negated)), dtype=np.float64)

    return Curve(-negated, running_weight(positive), running_weight(~positive))
