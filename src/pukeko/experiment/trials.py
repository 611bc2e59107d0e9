"""Carrying out one method of a job: its predictions, and the answers to any questions."""

import time
from dataclasses import replace
from typing import Any, NamedTuple

from pukeko.core.arrays import Floats
from pukeko.core.learner import Learner, training_rows
from pukeko.core.runtime.progress import tracking
from pukeko.core.table import Table
from pukeko.evaluation.cluster import connected, run_anywhere
from pukeko.evaluation.finding import Finding
from pukeko.evaluation.folds import Fold
from pukeko.evaluation.held_out import Predicted, baseline_of, predict_blind, train_given_fold
from pukeko.evaluation.importance import permutation_importances
from pukeko.evaluation.learning_curve import learning_curve
from pukeko.evaluation.methods import (
    Method,
    Resampling,
    pooled,
)
from pukeko.evaluation.result import Setting
from pukeko.evaluation.scorer import Scorer
from pukeko.experiment.questions import Questions


class Trial(NamedTuple):
    """What one method found."""

    method: Method
    result: Any
    """A ClassificationResult or a RegressionResult."""
    table: Table
    """The rows that `folds` point into."""
    folds: list[Fold]
    predicted: list[Predicted]
    """For each fold, in the order of its test rows."""
    seconds: float


class Plan(NamedTuple):
    method: Method
    table: Table
    folds: list[Fold]
    setting: Setting
    scorer: Scorer


def carry_out(
    plan: Plan,
    learner: Learner,
    model: Any,
    train: Table | None,
    questions: Questions,
    findings: tuple[Finding, ...],
) -> Trial:
    start = time.perf_counter()
    method, table, folds, scorer = plan.method, plan.table, plan.folds, plan.scorer
    wants_importances = questions.wants_importances(table, folds)
    trains = [] if train is None else [train]
    if isinstance(method, Resampling) and (wants_importances or questions.learning_curve):
        trains = [table.take(fold.train) for fold in folds]
    seed, found = plan.setting.seed or 1, {}
    with learner._threads(), tracking("Testing"):
        if isinstance(method, Resampling) and not wants_importances:
            predicted = method.predict(learner, table, folds)
        else:
            models = _models_of_folds(plan, learner) if isinstance(method, Resampling) else [model]
            predicted = _predictions(models, trains, table, folds)
        if wants_importances:
            found["importances"] = permutation_importances(
                table, folds, models, predicted, scorer, seed
            )
        if questions.learning_curve:
            found["learning_curve"] = learning_curve(learner, trains, table, folds, scorer, seed)
    result = pooled(table, folds, predicted, plan.setting, scorer.costs)
    result = replace(result, _decision=scorer.decision, findings=findings, **found)
    return Trial(method, result, table, folds, predicted, time.perf_counter() - start)


def _models_of_folds(plan: Plan, learner: Learner) -> list[Learner]:
    with connected(getattr(plan.method, "client", None)) as cluster:
        jobs = [(learner._fresh(), fold) for fold in plan.folds]
        return run_anywhere(train_given_fold, plan.table, jobs, cluster, "Folds")


def _predictions(
    models: list[Learner], trains: list[Table], table: Table, folds: list[Fold]
) -> list[Predicted]:
    """Of fitted models. That of a saved one has no training rows, and so no baseline."""
    baselines: list[Floats | None] = [baseline_of(training_rows(train)) for train in trains]
    return [
        Predicted(predict_blind(model, table.take(fold.test)), baseline)
        for model, fold, baseline in zip(models, folds, baselines or [None])
    ]
