"""The ways to test a learner, and pooling their predictions into a result."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.text import format_number
from pukeko.core.data.alignment import require_aligned
from pukeko.core.data.encoding import encode_weights
from pukeko.core.data.schema import Column, Schema
from pukeko.core.data.tied_folds import tied_split
from pukeko.core.data.ties import has_ties
from pukeko.core.errors import DataError, OptionError
from pukeko.core.learner import Learner
from pukeko.core.model.estimator import Estimator
from pukeko.core.options import Number
from pukeko.core.table import GROUPS, TIMES, Table
from pukeko.evaluation.classes import ClassificationResult
from pukeko.evaluation.cluster import connected, run_anywhere
from pukeko.evaluation.costs import cost_matrix
from pukeko.evaluation.folds import Fold, cross_validation_folds, empty_split, require_folds
from pukeko.evaluation.held_out import (
    FoldJob,
    Predicted,
    predict_fold,
    predict_folds,
    predict_given_fold,
    tested_rows,
)
from pukeko.evaluation.numbers import RegressionResult
from pukeko.evaluation.result import Result, Setting
from pukeko.evaluation.splitters import folds_from, splitter_name
from pukeko.io.dataset import Dataset

FOLDS = Number(default=10, flag=None, help="", whole=True, at_least=2)
SEED = Number(default=1, flag=None, help="", whole=True)
PERCENTAGE = Number(default=66, flag=None, help="", whole=False, above=0, below=100)
_INNER = Setting("", None, "", "", 0)


class Rows(NamedTuple):
    """Data in any form that `fit` takes."""

    X: Any
    y: Any
    weights: Any = None
    groups: Any = None
    time: Any = None


Examples = Dataset | Rows


@dataclass(frozen=True)
class CrossValidation:
    """Weka's stratified folds, unless the rows have groups or times."""

    n_folds: int = 10
    seed: int = 1
    client: Any = None
    """A Dask cluster to run the folds on, or its scheduler's address."""

    def __post_init__(self) -> None:
        FOLDS.require(self.n_folds, "The number of folds")
        SEED.require(self.seed, "The seed")

    @property
    def title(self) -> str:
        return f"{self.n_folds}-fold cross-validation"

    @property
    def flags(self) -> str:
        return f"-x {self.n_folds} -s {self.seed}"

    def cut(self, table: Table) -> list[Fold]:
        return cross_validation_folds(table, self.n_folds, JavaRandom(self.seed))

    def predict(self, learner: Learner, table: Table, folds: Sequence[Fold]) -> list[Predicted]:
        with connected(self.client) as cluster:
            if cluster is None:
                return predict_folds(learner, table, folds, "Folds")
            jobs = [
                FoldJob(learner._fresh(), self.n_folds, self.seed, number)
                for number in range(self.n_folds)
            ]
            return run_anywhere(predict_fold, table, jobs, cluster, "Folds")


@dataclass(frozen=True)
class OwnFolds:
    """The folds of a scikit-learn splitter, or a list of (train, test) positions."""

    splitter: Any
    client: Any = None

    flags = None
    seed = None

    @property
    def title(self) -> str:
        return repr(self.splitter) if hasattr(self.splitter, "split") else "the given folds"

    def cut(self, table: Table) -> list[Fold]:
        folds, name = folds_from(self.splitter, table), splitter_name(self.splitter)
        if (times_tested := np.bincount(tested_rows(folds))).max() > 1:
            raise OptionError(
                f"{name} tests row {times_tested.argmax() + 1} more than once, but a result has "
                "one prediction for each row. Use a splitter such as KFold, or repeat with compare."
            )
        if any(np.isin(fold.test, fold.train).any() for fold in folds):
            raise OptionError(f"{name} tests on rows that it trains on. Keep the two apart.")
        return folds

    def predict(self, learner: Learner, table: Table, folds: Sequence[Fold]) -> list[Predicted]:
        with connected(self.client) as cluster:
            if cluster is None:
                return predict_folds(learner, table, folds, "Folds")
            jobs = [(learner._fresh(), fold) for fold in folds]
            return run_anywhere(predict_given_fold, table, jobs, cluster, "Folds")


@dataclass(frozen=True)
class Split:
    """Train on a percentage of the rows, and test on the rest."""

    percentage: float = 66
    seed: int | None = 1
    """None keeps the rows in their order."""

    def __post_init__(self) -> None:
        PERCENTAGE.require(self.percentage, "The percentage to train on")
        if self.seed is not None:
            SEED.require(self.seed, "The seed")

    @property
    def title(self) -> str:
        return f"train on {format_number(self.percentage)}%, test on the rest"

    @property
    def flags(self) -> str:
        order = "-preserve-order" if self.seed is None else f"-s {self.seed}"
        return f"-split-percentage {format_number(self.percentage)} {order}"

    def cut(self, table: Table) -> list[Fold]:
        return [self.cut_with(table, None if self.seed is None else JavaRandom(self.seed))]

    def cut_with(self, table: Table, random: JavaRandom | None) -> Fold:
        if has_ties(table):
            require_folds(1 if TIMES in table.notes else 2, table)
            return Fold(*tied_split(table, self.percentage / 100, random))
        return percentage_split(len(table), self.percentage, random)

    def predict(self, learner: Learner, table: Table, folds: Sequence[Fold]) -> list[Predicted]:
        return predict_folds(learner, table, folds)


@dataclass(frozen=True)
class OnTestSet:
    """Test the model of all training rows on other rows."""

    data: Examples

    title = "a separate test set"
    flags = "-T TEST"
    seed = None


@dataclass(frozen=True)
class OnTrainingSet:
    """Test the model of all training rows on those same rows, which flatters it."""

    title = "the training set"
    flags = "-no-cv"
    seed = None


Resampling = CrossValidation | OwnFolds | Split
"""The methods that cut the training rows into folds, and train a copy of the learner for each."""

Method = Resampling | OnTestSet | OnTrainingSet
"""Each has a `title` and Weka's `flags` or None for a result's heading, and a `seed` or None."""


def ties_in_words(table: Table) -> str:
    """What follows the title of a method that respects the rows' groups or times."""
    said = {GROUPS: ", keeping groups together", TIMES: ", testing only on later rows"}
    return "".join(words for key, words in said.items() if key in table.notes)


def costs_for(cost: Any, table: Table) -> Floats | None:
    return None if cost is None else cost_matrix(cost, table.target)


def percentage_split(n_rows: int, percentage: float, random: JavaRandom | None) -> Fold:
    order = np.arange(n_rows) if random is None else random.permutation(n_rows)
    cut = math.floor(n_rows * percentage / 100 + 0.5)
    if not 0 < cut < n_rows:
        raise empty_split(n_rows, percentage, "test" if cut else "train")
    return Fold(order[:cut], order[cut:])


def encode_test(
    learner: Estimator, schema: Schema, target: Column, X: Any, y: Any, weights: Any
) -> Table:
    """Encode test rows as the training rows were encoded."""
    require_aligned(X=X, y=y, sample_weight=weights)
    test = learner._encode_like(X, schema)
    if not len(test):
        raise DataError("The test set has no rows. Give at least one.")
    test = test.with_target(learner._encode_target_like(y, len(test), target), target)
    return test.with_weights(encode_weights(weights, len(test)))


def all_rows(test: Table) -> Fold:
    """The one fold of a test whose model was trained elsewhere."""
    rows = np.arange(len(test))
    return Fold(rows[:0], rows)


def result_on(
    test: Table, predicted: Predicted, setting: Setting = _INNER, costs: Floats | None = None
) -> Any:
    return pooled(test, [all_rows(test)], [predicted], setting, costs)


def pooled(
    table: Table,
    folds: Sequence[Fold],
    predicted: Sequence[Predicted],
    setting: Setting = _INNER,
    costs: Floats | None = None,
) -> Any:
    """One result from the predictions of all folds, back in the rows' own order."""
    rows = tested_rows(folds)
    order = np.argsort(rows, kind="stable")
    rows = rows[order]
    fold = np.repeat(np.arange(len(folds)), [len(part.test) for part in folds])[order]
    outputs = np.concatenate([part.outputs for part in predicted])[order]
    known = predicted[0].baseline is not None
    baselines = np.array([part.baseline for part in predicted])[fold] if known else None
    kind = ClassificationResult if table.target.is_nominal else RegressionResult
    y, weights = table.y[rows], table.weights[rows]
    result = kind(table.target, y, weights, outputs, baselines, rows, fold, setting, costs)
    is_shown = setting is not _INNER
    if not is_shown:
        return result
    result = replace(result, _all_y=table.y)
    return _with_sorted_classes(result) if table.target.kind == "text" else result


def _with_sorted_classes(result: Result) -> Result:
    """Classes that were only found in the data are shown sorted, as `predict_proba` has them."""
    target, baselines, costs = result._target, result._baselines, result._costs
    order = np.array(target.sorted_positions())
    new_place = order.argsort()

    def recoded(y: Any) -> Floats:
        return np.append(new_place, np.nan)[np.nan_to_num(y, nan=-1).astype(np.int64)]

    return replace(
        result,
        _target=replace(target, labels=tuple(target.labels[k] for k in order)),
        _y=recoded(result._y),
        _all_y=recoded(result._all_y),
        _outputs=result._outputs[:, order],
        _baselines=None if baselines is None else baselines[:, order],
        _costs=None if costs is None else costs[np.ix_(order, order)],
        _precedence=new_place,
    )
