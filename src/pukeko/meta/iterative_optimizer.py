"""IterativeClassifierOptimizer: as many rounds as inner cross-validation finds best."""

import math
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import count
from typing import Any

import numpy as np

from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.text import java_number
from pukeko.core.data.ties import has_ties
from pukeko.core.errors import OptionError
from pukeko.core.learner import Classifier, Regressor
from pukeko.core.options import base_learner, choice, integer, real, seed, switch
from pukeko.core.runtime.progress import reporting_to
from pukeko.core.runtime.threads import run_each
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.evaluation.folds import Fold
from pukeko.evaluation.held_out import Predicted, baseline_of, tested_rows
from pukeko.evaluation.inner import folds, inner_folds
from pukeko.evaluation.methods import Split, pooled
from pukeko.evaluation.splitters import is_splitter
from pukeko.meta._ensemble.wrapper import Wrapper
from pukeko.meta.additive_regression import AdditiveRegression
from pukeko.meta.logit_boost import LogitBoost

_ERRORS = {
    "rmse": "RMSE",
    "mae": "MAE",
    "relative_absolute_error": "RAE",
    "root_relative_squared_error": "RRSE",
}
_BY_CLASS = {
    **{"tp_rate": "TP rate", "fp_rate": "FP rate", "precision": "Precision", "recall": "Recall"},
    **{"f_measure": "F-measure", "mcc": "MCC", "roc_area": "ROC area", "prc_area": "PRC area"},
}
_OF_CLASSES = {"correct": "Correct", "incorrect": "Incorrect", "kappa": "Kappa", **_BY_CLASS}
_MINIMISED = {*_ERRORS, "incorrect", "fp_rate", "log_loss"}


def _measure(words: dict[str, str]) -> Any:
    return choice("-metric", "What decides.", default="rmse", words=_ERRORS | words)


class IterativeOptimizer(Wrapper):
    _weka_name = "weka.classifiers.meta.IterativeClassifierOptimizer"
    _ignored_flags = {**Wrapper._ignored_flags, "-P": True, "-E": True}
    _weights_unlike_copies = "rows are put in folds"
    _reseedable = _passes_weights_on = _refuses_some_members = True
    _takes_weights = False

    measure: str = _measure({})
    cv: Any = folds(10, flag="-F")
    n_runs: int = integer(
        "-R", "Times that the folds are cut.", default=1, at_least=1, at_most=1000
    )
    percentage: float | None = real(
        "-percentage",
        "One split instead, with this share to train on.",
        default=None,
        at_least=1,
        below=100,
        none=0,
    )
    shuffle: bool = switch("-order", "Shuffle the rows for that split.", default=True)
    patience: int = integer("-L", "Rounds to wait for a better figure.", default=50, at_least=1)
    step: int = integer("-I", "Score only multiples of so many rounds.", default=1, at_least=1)
    average: bool = switch("-A", "Average the folds' figures, instead of pooling their rows.")
    positive: int | None = integer(
        "-class-value-index",
        "The class, from 0, that a measure such as recall is of; None for the weighted average.",
        default=None,
        at_least=0,
        none=-1,
    )
    random_state: int = seed()

    best_n_rounds_: int = stored()
    best_score_: float = stored()
    scores_: list[float] = stored("any")

    def _check_options(self) -> None:
        if not (base := self._base())._grows_by_rounds:
            raise OptionError(
                f"{base._name} does not learn round by round. Use a learner such as LogitBoost, "
                "AdaBoostM1, AdditiveRegression or MultilayerPerceptron."
            )

    def _check_target(self, table: Table) -> None:
        self._base()._check_target(table)
        if self.positive is None or self.measure not in _BY_CLASS:
            return
        if self.positive >= table.n_classes or not table.target.has_order:
            raise OptionError(
                f"{self._title('positive')} must count among declared classes, of which "
                f"{table.target.name!r} has {table.n_classes if table.target.has_order else 'none'}"
                ". Give them an order with --order, or as an ordered categorical."
            )

    def _fit(self, table: Table) -> None:
        self.best_n_rounds_, self.best_score_, self.scores_ = 0, math.nan, []
        if len(table) > 1:
            self._search(table, list(self._folds(table)))
        self._train_model(self._base()._limited_to(self.best_n_rounds_), table)

    def _search(self, table: Table, parts: list[Fold]) -> None:
        sign = 1 if self.measure in _MINIMISED else -1
        least = math.inf if sign > 0 else 0.0  # as in Weka, a figure to be raised must be positive
        sources = (table.take(part.train) if self.average else table for part in parts)
        baselines = list(map(baseline_of, sources))
        with closing(self._rounds(table, parts)) as rounds:
            for n_rounds, outputs in enumerate(rounds):
                if n_rounds % self.step == 0:
                    figure = self._figure(table, parts, list(map(Predicted, outputs, baselines)))
                    self.scores_.append(figure)
                    if sign * figure < least:
                        least, self.best_score_, self.best_n_rounds_ = (
                            sign * figure,
                            figure,
                            n_rounds,
                        )
                if n_rounds - self.best_n_rounds_ >= self.patience:
                    return

    def _folds(self, table: Table) -> Iterator[Fold]:
        random, order = JavaRandom(self.random_state), np.arange(len(table))
        if self.percentage:
            yield Split(self.percentage).cut_with(table, random if self.shuffle else None)
            return
        cv = self.cv if is_splitter(self.cv) else min(self.cv, len(table))
        for _ in range(1 if is_splitter(cv) else self.n_runs):
            parts = inner_folds(cv, table.take(order), random)
            yield from (Fold(order[train], order[test]) for train, test in parts)
            if not (has_ties(table) or is_splitter(cv)):
                order = order[tested_rows(parts)]  # a run starts from the order that the last left

    def _rounds(self, table: Table, parts: Sequence[Fold]) -> Any:
        """The outputs of every fold's learner after 0, 1, 2… rounds, until one of them ends."""
        with ExitStack() as stack:
            stages = []
            for train, test in parts:
                own = self._base()._fresh()._stages(table.take(train), table.take(test))
                stages.append(stack.enter_context(closing(own)))
            for _ in count():
                with reporting_to(None):  # their bars would overlap
                    cells = len(parts) * len(table) * table.n_columns
                    outputs = run_each(lambda own: next(own, None), stages, cells=cells)
                if any(own is None for own in outputs):
                    return
                yield outputs

    def _figure(self, table: Table, parts: list[Fold], predicted: list[Predicted]) -> float:
        if self.average and len(parts) > 1:
            each = [self._figure(table, [part], [own]) for part, own in zip(parts, predicted)]
            return sum(each) / len(each)
        result, measure = pooled(table, parts, predicted), self.measure
        if measure not in _BY_CLASS:
            return float(getattr(result, measure))
        if self.positive is None:
            return result._weighted_figures[measure]
        return float(result._class_figures[measure][self.positive])

    def _describe(self) -> str:
        best = "none" if math.isnan(self.best_score_) else java_number(self.best_score_)
        return self._with_model(
            f"Best value found: {best}\nBest number of iterations found: {self.best_n_rounds_}"
        )


class IterativeClassifierOptimizer(IterativeOptimizer, Classifier):
    """Grow a booster or a network on inner folds, and stop where the held-out rows do best.

    The base learner's own limit of rounds still holds, so raise it: the default chooses from 0 to
    10. The base is then trained on all rows, for the best number of rounds.

    Attributes
    ----------
    estimator_ : estimator
    best_n_rounds_ : int
    best_score_ : float
    scores_ : list of float
        The measure after 0 rounds, and after each further `step`.

    Examples
    --------
    >>> import pukeko
    >>> iris, booster = pukeko.sample("iris"), LogitBoost(n_estimators=500)
    >>> IterativeClassifierOptimizer(booster).fit(iris.X, iris.y).best_n_rounds_ < 50
    True
    """

    _example_flags = "-F 3"

    estimator: Any = base_learner("classifier", LogitBoost)
    measure: str = _measure(_OF_CLASSES | {"log_loss": "log_loss"})


class IterativeRegressorOptimizer(IterativeOptimizer, Regressor):
    """Like IterativeClassifierOptimizer, for numbers.

    Examples
    --------
    >>> X, y = [[x] for x in range(20)], [0.0] * 10 + [5.0] * 10
    >>> IterativeRegressorOptimizer().fit(X, y).best_n_rounds_
    1
    """

    _example_flags = "-F 3"

    estimator: Any = base_learner("regressor", AdditiveRegression, wekas_default=False)
    measure: str = _measure({"correlation": "Correlation"})
