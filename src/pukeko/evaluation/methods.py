"""The three ways to test a learner: cross-validation, a percentage split, and a test set."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.text import format_number
from pukeko.core.data.encoding import encode_like, encode_weights
from pukeko.core.data.schema import Column, Schema
from pukeko.core.data.target import encode_target_like
from pukeko.core.errors import DataError
from pukeko.core.model.estimator import Estimator
from pukeko.core.model.foreign import as_learner
from pukeko.core.model.scheme import scheme_if_any, short_scheme
from pukeko.core.options import Number
from pukeko.core.table import Table
from pukeko.evaluation.classes import ClassificationResult
from pukeko.evaluation.cluster import connected, run_anywhere
from pukeko.evaluation.costs import cost_matrix
from pukeko.evaluation.folds import Fold, cross_validation_folds
from pukeko.evaluation.held_out import (
    FoldJob,
    Predicted,
    fit_and_predict,
    predict_fold,
    predict_folds,
    tested_rows,
)
from pukeko.evaluation.numbers import RegressionResult
from pukeko.evaluation.result import Setting

FOLDS = Number(default=10, flag=None, help="", whole=True, at_least=2)
SEED = Number(default=1, flag=None, help="", whole=True)
PERCENTAGE = Number(default=66, flag=None, help="", whole=False, above=0, below=100)
_INNER = Setting("", None, "", "", 0)


def cross_validate(
    model: Any,
    X: Any,
    y: Any,
    sample_weight: Any = None,
    folds: int = 10,
    seed: int = 1,
    *,
    cost: Any = None,
    client: Any = None,
) -> Any:
    """Test a model on Weka's stratified folds. The figures are pooled over all rows.

    Parameters
    ----------
    model : estimator
        A pukeko learner or any scikit-learn one. Copies are fitted; it stays as it is.
    X, y, sample_weight
        As for `fit`. Rows without a target stay in the folds, but count for nothing.
    folds, seed : int
        Weka's `-x` and `-s`.
    cost : mapping, frame, array, text or path, optional
        A cost matrix, as for CostSensitiveClassifier. It adds figures, and changes no prediction.
    client : distributed.Client or str, optional
        A Dask cluster to run the folds on, or its scheduler's address.

    Returns
    -------
    ClassificationResult or RegressionResult

    Examples
    --------
    >>> import pukeko
    >>> iris = pukeko.sample("iris")
    >>> cross_validate(pukeko.from_weka("AdaBoostM1"), iris.X, iris.y).correct
    143.0
    """
    FOLDS.require(folds, "The number of folds")
    SEED.require(seed, "The seed")
    learner = as_learner(model)
    table = learner._encode_examples(X, y, sample_weight)
    costs = costs_for(cost, table)
    parts = cross_validation_folds(table, folds, JavaRandom(seed))
    method = f"{folds}-fold cross-validation"
    with learner._threads(), connected(client) as cluster:
        if cluster is None:
            predicted = predict_folds(learner, table, parts, "Folds")
        else:
            jobs = [FoldJob(learner._fresh(), folds, seed, number) for number in range(folds)]
            predicted = run_anywhere(predict_fold, table, jobs, cluster, "Folds")
    setting = describe_run(model, method, f"-x {folds} -s {seed}", len(table), seed)
    return pooled(table, parts, predicted, setting, costs)


def evaluate_split(
    model: Any,
    X: Any,
    y: Any,
    sample_weight: Any = None,
    percentage: float = 66,
    seed: int = 1,
    *,
    shuffle: bool = True,
    cost: Any = None,
) -> Any:
    """Shuffle the rows, train on the first `percentage` of them, and test on the rest.

    The result's `rows` says which were tested. Otherwise this is like `cross_validate`.
    """
    PERCENTAGE.require(percentage, "The percentage to train on")
    SEED.require(seed, "The seed")
    learner = as_learner(model)
    table = learner._encode_examples(X, y, sample_weight)
    costs = costs_for(cost, table)
    part = percentage_split(len(table), percentage, seed if shuffle else None)
    with learner._threads():
        predicted = predict_folds(learner, table, [part])
    share = format_number(percentage)
    flags = f"-split-percentage {share} " + (f"-s {seed}" if shuffle else "-preserve-order")
    method = f"train on {share}%, test on the rest"
    setting = describe_run(model, method, flags, len(table), seed if shuffle else None)
    return pooled(table, [part], predicted, setting, costs)


def evaluate_test(
    model: Any,
    X: Any,
    y: Any,
    X_test: Any,
    y_test: Any,
    sample_weight: Any = None,
    test_weight: Any = None,
    *,
    cost: Any = None,
) -> Any:
    """Train a copy of the model on one table, and test it on another with the same columns."""
    learner = as_learner(model)
    train = learner._encode_examples(X, y, sample_weight)
    costs = costs_for(cost, train)
    test = encode_test(learner, train.schema, train.target, X_test, y_test, test_weight)
    with learner._threads():
        predicted = fit_and_predict(learner, train, test)
    setting = describe_run(model, "a separate test set", "-T TEST", len(train) + len(test))
    return result_on(test, predicted, setting, costs)


def costs_for(cost: Any, table: Table) -> Floats | None:
    return None if cost is None else cost_matrix(cost, table.target)


def percentage_split(n_rows: int, percentage: float, seed: int | None) -> Fold:
    order = np.arange(n_rows) if seed is None else JavaRandom(seed).permutation(n_rows)
    cut = math.floor(n_rows * percentage / 100 + 0.5)
    if not 0 < cut < n_rows:
        raise DataError(
            f"{percentage:g}% of {n_rows} row(s) leaves none to {'test' if cut else 'train'} on. "
            "Choose another percentage, or give more rows."
        )
    return Fold(order[:cut], order[cut:])


def encode_test(
    learner: Estimator, schema: Schema, target: Column, X: Any, y: Any, weights: Any
) -> Table:
    """Encode test rows as the training rows were encoded."""
    test = encode_like(X, schema, learner._name, learner._reads_text)
    if not len(test):
        raise DataError("The test set has no rows. Give at least one.")
    test = test.with_target(encode_target_like(y, len(test), target, learner._name), target)
    return test.with_weights(encode_weights(weights, len(test)))


def describe_run(
    model: Any, method: str, flags: str, n_rows: int, seed: int | None = None
) -> Setting:
    return Setting(short_scheme(model), scheme_if_any(model), method, flags, n_rows, seed)


def result_on(
    test: Table, predicted: Predicted, setting: Setting = _INNER, costs: Floats | None = None
) -> Any:
    rows = np.arange(len(test))
    return pooled(test, [Fold(rows[:0], rows)], [predicted], setting, costs)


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
    return kind(table.target, y, weights, outputs, baselines, rows, fold, setting, costs)
