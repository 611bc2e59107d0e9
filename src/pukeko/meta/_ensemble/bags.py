"""Folds that many learners share, and the bag of models that one learner leaves on them."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.data.ties import has_ties
from pukeko.core.filter import Filter, require_same_target
from pukeko.core.learner import Learner
from pukeko.core.runtime.threads import run_each
from pukeko.core.table import TIMES, Table
from pukeko.evaluation.folds import Fold, each_fold
from pukeko.evaluation.held_out import baseline_of, fitting_cells, predict_blind, tested_rows
from pukeko.evaluation.inner import inner_folds
from pukeko.evaluation.splitters import is_splitter

Result = TypeVar("Result")

_SPARED_ROWS, _SPARED_SHARE = 1000, 0.25


class Part(NamedTuple):
    """One fold's rows, after a filter that was fitted to its training rows alone."""

    filter: Filter
    train: Table
    test: Table


class Bag(NamedTuple):
    learner: Learner
    """Unfitted."""
    models: list[Learner]
    outputs: Floats
    """For the held-out rows, fold after fold."""


class Ground:
    """The same folds of a table for every learner, each filtered once."""

    def __init__(self, table: Table, folds: Sequence[Fold], step: Filter) -> None:
        self.table, self.folds = table, folds
        self.held_out = table.take(tested_rows(folds))
        self.parts = self.on_each(lambda k: _filtered(table, folds[k], step))

    def on_each(self, job: Callable[[int], Result]) -> list[Result]:
        """The job of each fold's number, on the pool."""
        return run_each(
            job, range(len(self.folds)), cells=fitting_cells(self.table, len(self.folds))
        )

    def bag(self, learner: Learner, train: Callable[[Learner, Table], Learner]) -> Bag:
        return self.bag_of(learner, lambda k: train(for_fold(learner, k), self.parts[k].train))

    def bag_of(self, learner: Learner, model_of: Callable[[int], Learner]) -> Bag:
        def tested(k: int) -> tuple[Learner, Floats]:
            model, part = model_of(k), self.parts[k]
            return model, answered(predict_blind(model, part.test), baseline_of(part.train))

        models, outputs = zip(*self.on_each(tested))
        return Bag(learner, list(models), np.concatenate(outputs))


def for_fold(learner: Learner, k: int) -> Learner:
    """An unfitted copy. Each fold has its own seed, which makes a bag more varied."""
    if not learner._reseedable:
        return learner._fresh()
    return learner._with_seed(getattr(learner, "random_state", 1) + k)


def answered(outputs: Floats, baseline: Floats) -> Floats:
    """With the baseline where a model has no answer, and with shares that sum to 1."""
    if outputs.ndim == 1:
        return np.where(np.isnan(outputs), baseline, outputs)
    shares = np.maximum(outputs, 0)
    sums = shares.sum(axis=1, keepdims=True)
    return np.where(sums > 0, shares / np.where(sums > 0, sums, 1), baseline)


def at_most(n_rows: int | None, table: Table, seed: int) -> Table:
    """A random sample or, where there are times, the latest rows.

    A class that would be left with few rows keeps more, and their weights make up for that.
    """
    if n_rows is None or len(table) <= n_rows:
        return table
    if TIMES in table.notes:
        order = np.argsort(table.notes[TIMES], kind="stable")[::-1]
    else:
        order = JavaRandom(seed).permutation(len(table))
    is_spared = _first_of_their_class(table, order, n_rows)
    if not is_spared[n_rows:].any():
        return table.take(np.sort(order[:n_rows]))
    sample = table.take(np.sort(order[np.argsort(~is_spared, kind="stable")[:n_rows]]))
    due, held = table.class_weights() * n_rows / len(table), sample.class_weights()
    factors = due / np.where(held > 0, held, 1)
    return sample.with_weights(sample.weights * factors[sample.classes])


def _first_of_their_class(table: Table, order: Ints, n_rows: int) -> Bools:
    """For the rows in that order. Together they fill no more than a part of the sample."""
    if not table.target.is_nominal:
        return np.zeros(len(order), bool)
    classes = pd.Series(table.y[order])
    most = min(_SPARED_ROWS, _SPARED_SHARE * n_rows / classes.nunique())
    return classes.groupby(classes).cumcount().to_numpy() < most


def some_folds(cv: Any, n_used: int | None, table: Table, seed: int) -> list[Fold]:
    """Where there are times, the latest."""
    if n_used is None:
        return inner_folds(cv, table, seed)
    if is_splitter(cv) or has_ties(table):
        return inner_folds(cv, table, seed)[-n_used:]
    return list(islice(each_fold(table, cv, JavaRandom(seed)), n_used))


def _filtered(table: Table, fold: Fold, step: Filter) -> Part:
    fitted = step._fresh()
    train = fitted._train(table.take(fold.train))
    require_same_target(step, table, train)
    return Part(fitted, train, fitted._transform(table.take(fold.test)))
