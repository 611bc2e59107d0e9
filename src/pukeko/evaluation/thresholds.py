"""What the probabilities of one class are worth: at each threshold, and as forecasts."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats, Ints
from pukeko.core.learner import UNCLASSIFIED

_ROUND_THRESHOLDS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
_SHOWN = ["flagged", "precision", "recall", "fp_rate", "accuracy", "lift", "average_cost"]


class Ranking(NamedTuple):
    """The test rows that have a target, as a threshold on the positive class sees them."""

    positive: int
    scores: Floats
    """-1 for a row without an answer, which no threshold flags."""
    otherwise: Ints
    """What each row is called if it is not flagged, or UNCLASSIFIED."""
    actual: Ints
    weights: Floats

    def table(self, costs: Floats | None, thresholds: Floats | None = None) -> pd.DataFrame:
        """The figures at these thresholds; by default at 1 and at each score, falling."""
        if thresholds is None:
            thresholds = np.unique(np.append(self.scores[self.scores >= 0], 1))[::-1]
        order = np.argsort(-self.scores, kind="stable")
        n_flagged = np.searchsorted(-self.scores[order], -thresholds, "right")

        def over_flagged(values: np.ndarray) -> Floats:
            return np.append(0, np.cumsum((values * self.weights)[order]))[n_flagged]

        def over_others(values: np.ndarray) -> Floats:
            return np.append(np.cumsum((values * self.weights)[order[::-1]])[::-1], 0)[n_flagged]

        is_positive, total = self.actual == self.positive, self.weights.sum()
        tp, fp = over_flagged(is_positive), over_flagged(~is_positive)
        fn, tn = over_others(is_positive), over_others(~is_positive)
        with np.errstate(invalid="ignore", divide="ignore"):
            figures = {
                "true_positives": tp,
                "false_positives": fp,
                "false_negatives": fn,
                "true_negatives": tn,
                "flagged": (tp + fp) / total,
                "precision": tp / (tp + fp),
                "recall": tp / (tp + fn),
                "fp_rate": fp / (fp + tn),
                "f_measure": 2 * tp / (2 * tp + fp + fn),
                "accuracy": (tp + over_others(self.otherwise == self.actual)) / total,
                "lift": tp / (tp + fp) / ((tp + fn) / total),
            }
            if costs is not None:
                paid = over_flagged(costs[self.actual, self.positive])
                figures["average_cost"] = (paid + over_others(self._costs_otherwise(costs))) / total
        return pd.DataFrame(figures, pd.Index(thresholds, name="threshold"))

    def best_threshold(self, costs: Floats | None) -> float:
        """The highest of least cost, or of fewest mistakes, in few digits."""
        table = self.table(costs)
        losses = -table["accuracy"] if costs is None else table["average_cost"]
        best, thresholds = losses.to_numpy().argmin(), [*table.index, 0.0]
        return _short_number_between(thresholds[best + 1], thresholds[best])

    def overview(self, costs: Floats | None) -> pd.DataFrame:
        """The main figures at some round thresholds, and at the best."""
        thresholds = np.unique([*_ROUND_THRESHOLDS, self.best_threshold(costs)])
        return self.table(costs, thresholds).filter(_SHOWN)

    def cost_curve(self) -> pd.Series:
        """Drummond and Holte's: the least cost that some threshold reaches, in each situation."""
        table, shares = self.table(None), np.linspace(0, 1, 101)
        misses = np.append(1 - table["recall"].to_numpy(), [1, 0])  # flagging none, and all
        alarms = np.append(table["fp_rate"].to_numpy(), [0, 1])
        least = [(share * misses + (1 - share) * alarms).min() for share in shares]
        return pd.Series(least, pd.Index(shares, name="probability_cost"), name="expected_cost")

    def calibration(self, n_bins: int) -> pd.DataFrame:
        answered = self.scores >= 0
        scores, weights = self.scores[answered], self.weights[answered]
        bins = np.minimum(scores * n_bins, n_bins - 1).astype(np.int64)
        sizes = np.bincount(bins, weights, n_bins)
        used = np.flatnonzero(sizes > 0)

        def means(values: np.ndarray) -> Floats:
            return np.bincount(bins, weights * values, n_bins)[used] / sizes[used]

        observed = means(self.actual[answered] == self.positive)
        figures = {"predicted": means(scores), "observed": observed, "weight": sizes[used]}
        return pd.DataFrame(figures, pd.Index(used / n_bins, name="from"))

    def _costs_otherwise(self, costs: Floats) -> Floats:
        worst = costs.max(axis=1)[self.actual]
        return np.where(self.otherwise == UNCLASSIFIED, worst, costs[self.actual, self.otherwise])


def _short_number_between(low: float, high: float) -> float:
    """
    >>> _short_number_between(0.1623, 0.1788)
    0.17
    """
    roundings = (round(float(low + high) / 2, decimals) for decimals in range(1, 17))
    return next((number for number in roundings if low < number < high), float(high))
