"""Judging a subset of the columns by the predictions of a learner that sees only those."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.errors import OptionError, listing
from pukeko.core.model.foreign import as_learner
from pukeko.core.model.scheme import scheme_if_any, short_scheme
from pukeko.core.options import base_learner, choice, real, seed, text
from pukeko.core.runtime.threads import run_each
from pukeko.core.table import Table
from pukeko.evaluation.folds import Fold
from pukeko.evaluation.held_out import fitting_cells, predict_folds
from pukeko.evaluation.inner import folds, inner_folds
from pukeko.evaluation.methods import pooled
from pukeko.evaluation.splitters import is_splitter
from pukeko.selection._base import Evaluator, Merits, flipped
from pukeko.simple.zero_r import ZeroRClassifier, ZeroRRegressor

_MOST_RUNS = 5
_BY_CLASS = {"f_measure": "f-meas", "roc_area": "auc", "prc_area": "auprc"}
_MEASURES = {
    **{"error_rate": "default", "accuracy": "acc", "rmse": "rmse", "mae": "mae"},
    **{"correlation": "corr-coeff", **_BY_CLASS},
}
_TITLES = {
    "correlation": "correlation coefficient",
    "f_measure": "F-measure",
    "roc_area": "area under the ROC curve",
    "prc_area": "area under the precision-recall curve",
}


def learner_option() -> Any:
    return base_learner("learner", ZeroRClassifier, "The learner.", flag="-B")


def measure_option() -> Any:
    return choice("-E", "The score.", default="error_rate", words=_MEASURES)


def positive_option() -> Any:
    help = "Score this label, or class number from 1, and not the average."
    return text("-IRClass", help, default="")


class Judge:
    """The learner and the measure of an evaluator that has those three options, for one target."""

    def __init__(self, options: Any, table: Table) -> None:
        self._target, self._measure, nominal = (
            table.target,
            options.measure,
            table.target.is_nominal,
        )
        self._baseline = ZeroRClassifier() if nominal else ZeroRRegressor()
        self.learner = (
            self._baseline if options.estimator is None else as_learner(options.estimator)
        )
        if (self.learner._task == "classification") != nominal:
            raise OptionError(
                f"{type(options).__name__}'s {self.learner._name} is a {self.learner._role}, which "
                f"does not suit the target {table.target.name!r}. Choose another learner."
            )
        if self._measure in (("correlation",) if nominal else ("accuracy", *_BY_CLASS)):
            raise OptionError(
                f"The measure {self._measure!r} does not suit this target. Use 'rmse'."
            )
        self._positive = None
        if options.positive and self._measure in _BY_CLASS:
            self._positive = self._class_named(options.positive)

    def figure(self, table: Table, parts: Sequence[Fold]) -> float:
        """The measure, pooled over the folds."""
        learner = self.learner if table.n_columns else self._baseline
        result = pooled(table, parts, predict_folds(learner, table, parts))
        if self._measure not in _BY_CLASS:
            return getattr(result, self._measure)
        if self._positive is None:
            return result.weighted_average[self._measure]
        return result.by_class[self._measure].iloc[self._positive]

    def merit(self, figure: float) -> float:
        """Higher is better."""
        merit = -figure if self._measure in ("error_rate", "rmse", "mae") else figure
        if self._measure == "error_rate" and self._target.is_nominal:
            merit += 1  # Weka shows the accuracy
        return -np.inf if np.isnan(merit) else merit

    def learner_lines(self) -> list[str]:
        name, _, flags = (scheme_if_any(self.learner) or short_scheme(self.learner)).partition(" ")
        return [f"Learning scheme: {name}", f"Scheme options: {flags}{' ' if flags else ''}"]

    def measure_line(self, for_accuracy: str) -> str:
        measure, nominal = self._measure, self._target.is_nominal
        if measure in ("error_rate", "accuracy"):
            title = for_accuracy if nominal else "RMSE"
        elif measure in ("rmse", "mae"):
            title = measure.upper() + (" (probability estimates)" if nominal else "")
        else:
            title = _TITLES[measure] + (" " if measure in _BY_CLASS else "")
        if self._positive is not None:
            title += f"(class value: {self._target.texts[self._positive]})"
        return f"Subset evaluation: {title}"

    def _class_named(self, name: str) -> int:
        labels = list(self._target.texts)
        names = labels + [str(number) for number in range(1, len(labels) + 1)]
        if name not in names:
            raise OptionError(f"There is no class {name!r}. Choose from {listing(labels)}.")
        return names.index(name) % len(labels)


class JudgedMerits(Merits):
    """By runs of folds, which stop once their figures vary by at most a share of their mean."""

    def __init__(
        self, judge: Judge, table: Table, runs: Sequence[Sequence[Fold]], share: float = 0.0
    ) -> None:
        self._judge, self._table, self._runs, self._share = judge, table, runs, share
        self._known: dict[bytes, float] = {}

    def of(self, subset: Bools) -> float:
        if (key := subset.tobytes()) not in self._known:
            self._known[key] = self._judge.merit(self._mean_figure(subset))
        return self._known[key]

    def of_neighbours(self, subset: Bools, columns: Ints) -> Floats:
        cells = fitting_cells(self._table, len(columns))
        return np.array(run_each(lambda j: self.of(flipped(subset, j)), columns, cells=cells))

    def _mean_figure(self, subset: Bools) -> float:
        table, figures = self._table.select(np.flatnonzero(subset)), []
        for parts in self._runs:
            figures.append(self._judge.figure(table, parts))
            mean = sum(figures) / len(figures)
            if len(figures) > 1 and not np.std(figures) > self._share * mean:
                break
        return mean


class CrossValidating(Evaluator):
    """The base of the evaluators that cross-validate a learner."""

    _keeps_unlabelled = True
    _takes_weights = False  # in Weka, even if its learner does

    estimator: Any = learner_option()
    cv: Any = folds(5, "Folds.", "-F")
    threshold: float = real(
        "-T", "Repeat while the runs vary by more than this share; once if negative.", default=0.01
    )
    measure: str = measure_option()
    positive: str = positive_option()
    random_state: int = seed("-R")

    def _merits(self, table: Table) -> Merits:
        judge, random = Judge(self, table), JavaRandom(self.random_state)
        n_runs = 1 if self.threshold < 0 or is_splitter(self.cv) else _MOST_RUNS
        runs = [inner_folds(self.cv, table, random) for _ in range(n_runs)]
        return JudgedMerits(judge, table, runs, self.threshold)

    def _summary(self, table: Table) -> list[str]:
        judge = Judge(self, table)
        return [
            "Wrapper Subset Evaluator",
            *judge.learner_lines(),
            judge.measure_line("classification accuracy"),
            f"Number of folds for accuracy estimation: {self.cv}",
        ]
