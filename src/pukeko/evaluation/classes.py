"""The result of testing a classifier."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.arrays import Bools, Floats
from pukeko.core.compat.text import format_number
from pukeko.core.distributions import one_hot
from pukeko.core.runtime.memory import require_memory
from pukeko.evaluation import layout
from pukeko.evaluation.class_outputs import ClassOutputs
from pukeko.evaluation.curves import Curve, threshold_curve
from pukeko.evaluation.decisions import Decision
from pukeko.evaluation.result import json_number, ratio
from pukeko.evaluation.sections import Section


def require_room_for_results(n_rows: int, n_classes: int) -> None:
    """For a few copies of the probabilities, and of the confusion matrix."""
    require_memory(
        8 * n_classes * (5 * n_rows + 3 * n_classes),
        f"Testing {n_rows:,} rows on {n_classes:,} classes",
        "Merge classes, or check the target.",
    )


class ClassificationResult(ClassOutputs):
    """Predicted classes beside the true ones, with their figures. Print it for a report."""

    _task = "classification"
    _figures = ("accuracy", "correct", "incorrect", "kappa", "total_cost", "average_cost")
    _beyond_weka = ("balanced_accuracy", "log_loss", "weighted_kappa")

    @property
    def correct(self) -> float:
        """The weight of the rows that got the right label."""
        return float(self._weights[self._scored & (self._predicted == self._y)].sum())

    @property
    def incorrect(self) -> float:
        """The weight of the rows that got a wrong label."""
        return float(self._weights[self._scored & (self._predicted != self._y)].sum())

    @property
    def accuracy(self) -> float:
        """`correct` as a share of `total`, from 0 to 1."""
        return ratio(self.correct, self.total)

    @property
    def error_rate(self) -> float:
        """The figure that tuners minimise: the share of wrong labels."""
        return ratio(self.incorrect, self.total)

    @property
    def kappa(self) -> float:
        """Cohen's: how much of the gap between chance and full agreement is closed."""
        counts = self._counts
        chance = ratio(counts.sum(axis=1) @ counts.sum(axis=0), counts.sum() ** 2)
        return (ratio(counts.trace(), counts.sum()) - chance) / (1 - chance) if chance < 1 else 1.0

    @property
    def weighted_kappa(self) -> float:
        """Kappa in which a mistake counts as the square of the steps between the two classes.

        It is NaN unless there are three or more classes, and they have an order.
        """
        counts, ranks = self._counts, np.arange(len(self._counts))
        if not self._target.has_order or len(ranks) < 3:
            return np.nan
        squares = (ranks[:, None] - ranks) ** 2.0
        by_chance = ratio(counts.sum(axis=1) @ squares @ counts.sum(axis=0), counts.sum())
        return 1 - ratio((counts * squares).sum(), by_chance)

    @property
    def balanced_accuracy(self) -> float:
        """The mean, over the classes that occur, of the share of their rows that is right."""
        known = ~np.isnan(self._y)
        sizes = np.bincount(
            self._y[known].astype(np.int64), self._weights[known], len(self._counts)
        )
        recalls = self._counts.diagonal()[sizes > 0] / sizes[sizes > 0]
        return ratio(recalls.sum(), len(recalls))

    @property
    def log_loss(self) -> float:
        """The mean of -ln of the true class's probability. A probability of 0 counts as 2⁻⁵²."""
        outputs, weights = self._outputs[self._scored], self._weights[self._scored]
        truth = outputs[np.arange(len(outputs)), self._y[self._scored].astype(np.int64)]
        shares = np.maximum(truth / outputs.sum(axis=1), np.finfo(np.float64).eps)
        return ratio(weights @ -np.log(shares), weights.sum())

    @property
    def total_cost(self) -> float:
        """The sum of the rows' costs, or NaN without a cost matrix.

        A row with no answer pays the most that its class can cost.
        """
        if self._costs is None:
            return np.nan
        known = ~np.isnan(self._y)
        actual = self._y[known].astype(np.int64)
        paid = self._costs[actual, self._predicted[known]]
        paid = np.where(self.answered[known], paid, self._costs.max(axis=1)[actual])
        return float(self._weights[known] @ paid)

    @property
    def average_cost(self) -> float:
        """`total_cost` divided by `total`."""
        return ratio(self.total_cost, self.total)

    @property
    def confusion(self) -> pd.DataFrame:
        """A row for each actual class, and a column for each predicted one."""
        actual, predicted = (pd.Index(self.classes, name=n) for n in ("actual", "predicted"))
        return pd.DataFrame(self._counts, actual, predicted)

    @property
    def by_class(self) -> pd.DataFrame:
        """The figures of each class against the rest. 0/0 is NaN."""
        return pd.DataFrame(self._class_figures, pd.Index(self.classes, name="class"))

    @property
    def weighted_average(self) -> pd.Series:
        """The figures of `by_class`, averaged by the weight of each class."""
        return pd.Series(self._weighted_figures)

    def to_dict(self) -> dict[str, Any]:
        def record(figures: pd.Series) -> dict[str, float | None]:
            return {name: json_number(value) for name, value in figures.items()}

        rows = (record(figures) for _, figures in self.by_class.iterrows())
        decision, further = self._decision, {}
        if self._setting.shows_thresholds:
            best = self._ranking(None).best_threshold(self._costs)
            further = {"positive": self._positive_text(None), "best_threshold": best}
        return (
            super().to_dict()
            | further
            | {
                "decision": None if decision is None else decision.words,
                "probability_caveat": self.probability_caveat,
                "classes": list(self._target.texts),
                "confusion": self._counts.tolist(),
                "by_class": dict(zip(self._target.texts, rows)),
                "weighted_average": record(self.weighted_average),
            }
        )

    @cached_property
    def _counts(self) -> Floats:
        n, rows = len(self._target.labels), self._scored
        cells = self._y[rows].astype(np.int64) * n + self._predicted[rows]
        return np.bincount(cells, self._weights[rows], n * n).reshape(n, n).astype(np.float64)

    def _sections(self) -> list[Section]:
        if not self._setting.shows_thresholds:
            return super()._sections()
        ranking, costs = self._ranking(None), self._costs
        note = (
            f"The least {'error' if costs is None else 'cost'} on these rows is at "
            f"{ranking.best_threshold(costs)}, which is a little flattered by being chosen on them."
        )
        if costs is not None:
            cheapest = replace(self, _decision=Decision()).average_cost
            note += (
                f" To predict the cheapest class (--cheapest) costs {format_number(cheapest, 4)}."
            )
        title = f"Thresholds for {self._positive_text(None)!r}"
        return [Section("thresholds", title, ranking.overview(costs), note), *super()._sections()]

    def _curve(self, positive: int) -> Curve:
        known = ~np.isnan(self._y)
        scores = self._outputs[known, positive]
        return threshold_curve(scores, self._y[known] == positive, self._weights[known])

    @cached_property
    def _class_figures(self) -> dict[str, Floats]:
        counts = self._counts
        tp, wrong = counts.diagonal(), counts - np.diag(counts.diagonal())
        fn, fp = wrong.sum(axis=1), wrong.sum(axis=0)
        tn = np.maximum(counts.sum() - tp - fn - fp, 0)
        curves = [self._curve(k) for k in range(len(counts))]
        with np.errstate(invalid="ignore", divide="ignore"):
            precision, recall = tp / (tp + fp), tp / (tp + fn)
            both = precision + recall
            return {
                "tp_rate": recall,
                "fp_rate": fp / (fp + tn),
                "precision": precision,
                "recall": recall,
                "f_measure": np.where(both == 0, 0.0, 2 * precision * recall / both),
                "mcc": (tp * tn - fp * fn) / np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)),
                "roc_area": np.array([curve.roc_area() for curve in curves]),
                "prc_area": np.array([curve.prc_area() for curve in curves]),
            }

    @cached_property
    def _weighted_figures(self) -> dict[str, float]:
        weights = self._counts.sum(axis=1)
        occurs = weights > 0
        return {
            name: ratio(values[occurs] @ weights[occurs], weights.sum())
            for name, values in self._class_figures.items()
        }

    def _errors(self, outputs: Floats, rows: Bools) -> Floats:
        return outputs[rows] - one_hot(self._y[rows].astype(np.int64), outputs.shape[1])

    def _tables(self) -> dict[str, pd.DataFrame]:
        average = self.weighted_average.to_frame("(weighted average)").T
        by_class = pd.concat([self.by_class.rename_axis(None), average])
        by_class.columns = list(layout.HEADINGS)
        tables = super()._tables() | {"By class": by_class, "Confusion matrix": self.confusion}
        if self._costs is not None:
            tables["Costs"] = pd.DataFrame(
                self._costs, self.confusion.index, self.confusion.columns
            )
        return tables

    def _summary(self) -> str:
        text = layout.count_line("Correctly Classified Instances", self.correct, self.total)
        text += layout.count_line("Incorrectly Classified Instances", self.incorrect, self.total)
        text += layout.figure_line("Kappa statistic", self.kappa)
        if self._costs is not None:
            text += layout.figure_line("Total Cost", self.total_cost)
            text += layout.figure_line("Average Cost", self.average_cost)
        return text + layout.error_lines(self)

    def _report(self, per_class: bool = True) -> str:
        labels, parts = self._target.texts, [self._summary()]
        if per_class:
            parts.append(layout.class_table(self.by_class, self.weighted_average, labels))
        parts.append(layout.matrix(self._counts, labels))
        return "\n\n".join(parts)
