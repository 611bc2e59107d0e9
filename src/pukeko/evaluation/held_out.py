"""Training on some rows and predicting others: the step that every evaluation repeats."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.data.statistics import summarise_target
from pukeko.core.learner import Learner, training_rows
from pukeko.core.runtime.threads import run_each
from pukeko.core.table import Table
from pukeko.evaluation.folds import Fold, each_fold, experimenter_split

_PASSES_PER_FIT = 20  # a guess, to tell work that is worth a thread


class Predicted(NamedTuple):
    """What a model said about some test rows."""

    outputs: Floats
    baseline: Floats | None
    """What the training rows alone suggest: the class shares, or the mean."""


def fit_and_predict(learner: Learner, train: Table, test: Table) -> Predicted:
    train = training_rows(train)
    return Predicted(predict_blind(learner._fresh()._train(train), test), baseline_of(train))


def predict_blind(model: Learner, test: Table) -> Floats:
    """Predict with the target hidden."""
    return model._predict(test.with_target(np.full(len(test), np.nan)))


def baseline_of(train: Table) -> Floats:
    if not train.target.is_nominal:
        return summarise_target(train).mean[0]
    counts = train.class_weights() + 1
    return counts / counts.sum()


def predict_folds(
    learner: Learner, table: Table, folds: Sequence[Fold], label: str | None = None
) -> list[Predicted]:
    """Train a copy of the learner for each fold, on the pool."""
    return run_each(
        lambda fold: fit_and_predict(learner, table.take(fold.train), table.take(fold.test)),
        folds,
        label=label,
        cells=fitting_cells(table, len(folds)),
    )


class FoldJob(NamedTuple):
    """One fold of Weka's cross-validation, in few enough bytes to send to another machine."""

    learner: Learner
    n_folds: int
    seed: int
    number: int
    split: float | None = None
    """The percentage to train on, if the one fold is the Experimenter's split."""

    def fold_of(self, table: Table) -> Fold:
        if self.split is not None:
            return experimenter_split(table, self.split, JavaRandom(self.seed))
        folds = each_fold(table, self.n_folds, JavaRandom(self.seed))
        return next(islice(folds, self.number, None))


def predict_fold(table: Table, job: FoldJob) -> Predicted:
    return predict_given_fold(table, (job.learner, job.fold_of(table)))


def predict_given_fold(table: Table, job: tuple[Learner, Fold]) -> Predicted:
    learner, (train, test) = job
    return fit_and_predict(learner, table.take(train), table.take(test))


def train_given_fold(table: Table, job: tuple[Learner, Fold]) -> Learner:
    learner, fold = job
    return learner._fresh()._train(training_rows(table.take(fold.train)))


def fitting_cells(table: Table, n_fits: int) -> int:
    return _PASSES_PER_FIT * n_fits * len(table) * table.n_columns


def tested_rows(folds: Sequence[Fold]) -> Ints:
    return np.concatenate([fold.test for fold in folds])
