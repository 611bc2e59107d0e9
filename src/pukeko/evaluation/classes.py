"""The result of testing a classifier."""

from dataclasses import replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from pukeko.core.arrays import Bools, Floats, Ints, Labels
from pukeko.core.compat.text import format_number
from pukeko.core.data.target import label_array
from pukeko.core.distributions import one_hot
from pukeko.core.learner import UNCLASSIFIED
from pukeko.core.model.caveats import warn_of_caveat
from pukeko.core.options import Number
from pukeko.core.runtime.memory import require_memory
from pukeko.evaluation import layout
from pukeko.evaluation.costs import cost_matrix
from pukeko.evaluation.curves import Curve, threshold_curve
from pukeko.evaluation.decisions import THRESHOLD, Decision, decision_for, likeliest_but
from pukeko.evaluation.measures import class_named
from pukeko.evaluation.predictions import probability_columns
from pukeko.evaluation.result import Result, json_number, ratio
from pukeko.evaluation.sections import Section
from pukeko.evaluation.thresholds import Ranking

_BINS = Number(default=10, flag=None, help="", whole=True, at_least=1, at_most=10_000)


def require_room_for_results(n_rows: int, n_classes: int) -> None:
    """For a few copies of the probabilities, and of the confusion matrix."""
    require_memory(
        8 * n_classes * (5 * n_rows + 3 * n_classes),
        f"Testing {n_rows:,} rows on {n_classes:,} classes",
        "Merge classes, or check the target.",
    )


class ClassificationResult(Result):
    """Predicted classes beside the true ones, with their figures. Print it for a report."""

    _task = "classification"
    _figures = ("accuracy", "correct", "incorrect", "kappa", "total_cost", "average_cost")
    _beyond_weka = ("balanced_accuracy", "log_loss", "weighted_kappa")

    @property
    def classes(self) -> Labels:
        """All declared classes in their order, or sorted where none are declared."""
        return label_array(self._target)

    @property
    def probabilities(self) -> Floats:
        """A column for each of `classes`. A row that was not `answered` is all zeros."""
        # As in `predict_proba`, a tie's winner that is not the first is raised by one ulp.
        shares = self._outputs.copy()
        rows = np.flatnonzero(self.answered & (shares.argmax(axis=1) != self._likeliest))
        shares[rows, self._likeliest[rows]] = np.nextafter(shares[rows].max(axis=1), np.inf)
        return shares

    @property
    def predictions(self) -> Labels:
        """The label for each test row, in the rows' own order."""
        return self.classes[self._predicted]

    @property
    def actual(self) -> pd.Categorical:
        """The true label of each test row."""
        return self._decoded(self._y)

    @cached_property
    def answered(self) -> Bools:
        """Which rows got a label."""
        return self._outputs.max(axis=1) > 0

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

    @property
    def probability_caveat(self) -> str | None:
        """If the model's outputs are not probabilities, what they are, and how to get some."""
        return self._setting.caveat or None

    def decided(
        self, *, threshold: float | None = None, positive: Any = None, cost: Any = None
    ) -> Self:
        """The result of predicting `positive` from a threshold up, or else the cheapest class.

        The probabilities stay as they are. With a threshold, `cost` only adds figures. By default
        it is that of the evaluation.
        """
        costs = self._costs_or(cost)
        decision = decision_for(self._target, threshold, positive, threshold is None, costs)
        warn_of_caveat(self._setting.caveat)
        return replace(
            self, _decision=decision, _costs=costs, importances=None, learning_curve=None
        )

    def thresholds(self, positive: Any = None, cost: Any = None, at: Any = None) -> pd.DataFrame:
        """The figures if `positive` is predicted from each threshold up: all that differ, or `at`.

        By default `positive` is the evaluation's, or the rarest class. The other rows get the
        likeliest other class. `flagged` is the share of the rows that reach the threshold, and
        `lift` their precision as a multiple of the class's share.
        """
        if at is not None:
            for threshold in (at := np.ravel(at).tolist()):
                THRESHOLD.require(threshold, "A threshold")
            at = np.array(at, np.float64)
        warn_of_caveat(self._setting.caveat)
        return self._ranking(positive).table(self._costs_or(cost), at)

    def best_threshold(self, positive: Any = None, cost: Any = None) -> float:
        """The threshold of least cost on these rows or, without costs, of fewest mistakes."""
        warn_of_caveat(self._setting.caveat)
        return self._ranking(positive).best_threshold(self._costs_or(cost))

    def cost_curve(self, positive: Any = None) -> pd.Series:
        """The least expected cost of any threshold, as a share of the most that mistakes can cost.

        It is given for each share of that most which falls to missing `positive`, as class shares
        and costs may make it.
        """
        warn_of_caveat(self._setting.caveat)
        return self._ranking(positive).cost_curve()

    def calibration(self, positive: Any = None, bins: int = 10) -> pd.DataFrame:
        """In equally wide bins, the mean probability of `positive` beside its observed share."""
        _BINS.require(bins, "The number of bins")
        warn_of_caveat(self._setting.caveat)
        return self._ranking(positive).calibration(bins)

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
    def _predicted(self) -> Ints:
        if self._decision is None:
            return self._likeliest
        return self._decision.classes(self._outputs, self._target, self._costs, self._order)

    @property
    def _order(self) -> Ints:
        """The classes in the order in which they win ties."""
        return np.arange(self._outputs.shape[1]) if self._precedence is None else self._precedence

    @cached_property
    def _likeliest(self) -> Ints:
        if self._precedence is None:
            return self._outputs.argmax(axis=1)
        return self._precedence[self._outputs[:, self._precedence].argmax(axis=1)]

    @cached_property
    def _counts(self) -> Floats:
        n, rows = len(self._target.labels), self._scored
        cells = self._y[rows].astype(np.int64) * n + self._predicted[rows]
        return np.bincount(cells, self._weights[rows], n * n).reshape(n, n).astype(np.float64)

    def _costs_or(self, cost: Any) -> Floats | None:
        return self._costs if cost is None else cost_matrix(cost, self._target)

    def _positive_text(self, named: Any) -> str:
        if named is None:
            return self._setting.positive or self._target.texts[-1]
        return class_named(self._target, named)

    def _ranking(self, named: Any) -> Ranking:
        positive, known = self._target.texts.index(self._positive_text(named)), ~np.isnan(self._y)
        shares, answered = self._outputs[known], self.answered[known]
        return Ranking(
            positive,
            scores=np.where(answered, shares[:, positive], -1),
            otherwise=np.where(
                answered, likeliest_but(positive, shares, self._order), UNCLASSIFIED
            ),
            actual=self._y[known].astype(np.int64),
            weights=self._weights[known],
        )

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

    def _predictions_by_column(self) -> dict[str, Any]:
        warn_of_caveat(self._setting.caveat)
        predictions = self._decoded(np.where(self.answered, self._predicted, np.nan))
        shares = np.where(self.answered[:, None], self.probabilities, np.nan)
        return {"prediction": predictions, **probability_columns(self._target.texts, shares)}

    def _decoded(self, y: Floats) -> pd.Categorical:
        return pd.Categorical.from_codes(np.nan_to_num(y, nan=-1).astype(int), self.classes)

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
        return super()._tables() | {"By class": by_class, "Confusion matrix": self.confusion}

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
