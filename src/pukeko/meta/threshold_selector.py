"""ThresholdSelector: the probability from which a row counts as positive."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.text import format_number, label_text
from pukeko.core.data.schema import Column
from pukeko.core.errors import OptionError, suggestion
from pukeko.core.learner import Classifier
from pukeko.core.model.caveats import DECIDE_LATER, caveat, warn_of_caveat
from pukeko.core.model.scheme import join_words
from pukeko.core.options import Label, base_learner, choice, declare, real, seed
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.evaluation.curves import threshold_curve
from pukeko.evaluation.held_out import predict_blind, tested_rows
from pukeko.evaluation.inner import folds, inner_folds
from pukeko.evaluation.splitters import is_splitter
from pukeko.functions.logistic import Logistic
from pukeko.meta._ensemble.combiner import held_out_outputs
from pukeko.meta._ensemble.wrapper import Wrapper

_POSITIVES = {"first": "1", "second": "2", "rarer": "3", "commoner": "4", "by_name": "5"}
_MEASURES = {
    **{"f_measure": "FMEASURE", "accuracy": "ACCURACY", "true_positives": "TRUE_POS"},
    **{"true_negatives": "TRUE_NEG", "tp_rate": "TP_RATE"},
    **{"precision": "PRECISION", "recall": "RECALL"},
}
_LEAST_USEFUL_VALUE = 0.05
_ABOVE_ALL = 1e-5


class ThresholdSelector(Wrapper, Classifier):
    """For two classes, move the threshold away from one half to where a measure is best.

    Probabilities are then stretched, so that the threshold maps to one half.

    Attributes
    ----------
    estimator_ : estimator
    positive_class_ : label
    threshold_ : float
        The base learner's probability from which a row is positive.

    Examples
    --------
    >>> import pukeko
    >>> cells = pukeko.sample("breast_cancer")
    >>> ThresholdSelector(pukeko.simple.NaiveBayes()).fit(cells.X, cells.y).positive_class_
    'malignant'
    """

    _weka_name = "weka.classifiers.meta.ThresholdSelector"
    _weights_unlike_copies = "rows are put in folds"
    _reseedable = _two_classes_only = _passes_weights_on = True
    _takes_weights = False

    estimator: Any = base_learner("classifier", Logistic)
    positive: str = choice(
        "-C",
        "The positive class. By name it is 1, yes… or pos…, or else the rarer.",
        default="by_name",
        words=_POSITIVES,
    )
    label: Any = declare(
        Label(default=None, flag="-label", help="The positive class by its label, instead.")
    )
    tune_on: str = choice(
        "-E",
        "The rows that choose the threshold.",
        default="one_fold",
        words={"all_folds": "0", "one_fold": "1", "training": "2"},
    )
    cv: Any = folds(3)
    measure: str = choice("-M", "What is maximised.", default="f_measure", words=_MEASURES)
    stretch: str = choice(
        "-R",
        "The range of probabilities that is mapped to [0, 1].",
        default="whole",
        words={"whole": "0", "observed": "1"},
    )
    threshold: float | None = real(
        "-manual", "A fixed threshold instead.", default=None, at_least=0, at_most=1, none=-1e-9
    )
    random_state: int = seed()

    threshold_: float = stored()
    _positive: int = stored()
    _range: tuple[float, float] = stored()

    @property
    def positive_class_(self) -> Any:
        self._require_fitted()
        return self._target.labels[self._positive]

    def _check_options(self) -> None:
        if self.label is not None and self.positive != "by_name":
            raise OptionError("A label takes the place of `positive` (-C). Leave one out.")

    def _check_target(self, table: Table) -> None:
        super()._check_target(table)
        target = table.target
        if self.label is not None and (text := label_text(self.label)) not in target.texts:
            raise OptionError(f"There is no class {text!r}. {suggestion(text, target.texts)}")
        if self.positive in ("first", "second") and not target.has_order:
            raise OptionError(
                f"The classes of {target.name!r} declare no order, so neither is the "
                f"{self.positive}. In place of `positive` (-C), give {_ways_to_name(target)}"
            )

    def _fit(self, table: Table) -> None:
        warn_of_caveat(self._base()._probability_caveat(table.n_classes))
        counts = np.bincount(table.classes, minlength=2)
        self._positive = (
            self._positive_of(table, counts) if counts.all() or self.label is not None else 0
        )
        self._train_model(self._base()._fresh(), table)
        self.threshold_, self._range = 0.5, (0.0, 1.0)
        if self.threshold is not None:
            self.threshold_ = float(self.threshold)
        elif counts.all():
            self._tune(*self._tuning_rows(table, int(counts[self._positive])))

    def _positive_of(self, table: Table, counts: Any) -> int:
        if self.label is not None:
            return table.target.texts.index(label_text(self.label))
        rarer = int(counts[1] < counts[0])
        if self.positive != "by_name":
            return {"first": 0, "second": 1, "rarer": rarer, "commoner": 1 - rarer}[self.positive]
        labels = [label.lower() for label in table.target.texts]
        named = [k for k in (0, 1) if labels[k] == "1" or labels[k].startswith(("yes", "pos"))]
        return [*named, rarer][0]

    def _tuning_rows(self, table: Table, n_positive: int) -> tuple[Table, Floats]:
        """Some rows, and the base learner's distributions for them."""
        if self.tune_on == "training" or n_positive == 1:
            return table, predict_blind(self._members[0], table)
        cv = self.cv if is_splitter(self.cv) else min(self.cv, n_positive)
        parts = inner_folds(cv, table, self.random_state)
        if self.tune_on == "one_fold":
            usable = (
                f for f in parts if all((table.y[rows] == self._positive).any() for rows in f)
            )
            parts = [next(usable, parts[0])]
        (outputs,) = held_out_outputs(self, [self._base()], table, parts)
        return table.take(tested_rows(parts)), outputs

    def _tune(self, rows: Table, outputs: Floats) -> None:
        curve = threshold_curve(outputs[:, self._positive], rows.y == self._positive, rows.weights)
        candidates = np.append(curve.thresholds[::-1], curve.thresholds[0] + _ABOVE_ALL)
        tp, fp = (np.append(c[::-1], 0) for c in (curve.true_positives, curve.false_positives))
        with np.errstate(invalid="ignore"):
            precision, recall, tn = tp / (tp + fp), tp / curve.positives, curve.negatives - fp
            f_measure = 2 * precision * recall / (precision + recall)
        measures = f_measure, tp + tn, tp, tn, recall, precision, recall
        values = np.nan_to_num(dict(zip(_MEASURES, measures))[self.measure], nan=-1)
        if values.max() > _LEAST_USEFUL_VALUE:
            self.threshold_ = float(candidates[values.argmax()])
        if self.stretch == "observed":
            self._range = (float(candidates[0]), float(candidates[-1]))

    def _predict(self, table: Table) -> Floats:
        distribution = super()._predict(table)
        if distribution.shape[1] < 2:
            return distribution
        p, (low, high), theta = distribution[:, self._positive], self._range, self.threshold_
        with np.errstate(invalid="ignore", divide="ignore"):
            above, below = 0.5 + (p - theta) / (2 * (high - theta)), (p - low) / (2 * (theta - low))
        # fmax and fmin pass over the NaN of an empty range, and keep each row on its own side.
        above, below = np.fmax(above, 0.5 + 1e-12), np.fmin(below, 0.5 - 1e-12)
        p = np.where(p >= theta, above, below).clip(0, 1)
        return np.column_stack([1 - p, p] if self._positive else [p, 1 - p])

    def _probability_caveat(self, n_classes: int) -> str:
        return caveat(self._name, "stretched to put its threshold at one half", DECIDE_LATER)

    def _describe(self) -> str:
        how = "as given" if self.threshold is not None else f"by {self.measure} on {self.tune_on}"
        label, threshold = self._target.texts[self._positive], format_number(self.threshold_)
        return self._with_model(f"Threshold Selector: {label} from {threshold}, {how}")


def _ways_to_name(target: Column) -> str:
    labels = sorted(target.texts)
    in_python = " or ".join(f"label={label!r}" for label in labels)
    in_scheme = " or ".join(join_words(["-label", label]) for label in labels)
    return f"{in_python}, or in a scheme {in_scheme}"
