"""Testing one learner from Python: by cross-validation, on a split, or on a test set."""

from collections.abc import Iterator
from typing import Any

from pukeko.evaluation.methods import (
    SEED,
    CrossValidation,
    Method,
    OnTestSet,
    OwnFolds,
    Rows,
    Split,
)
from pukeko.evaluation.splitters import is_splitter
from pukeko.experiment.jobs import Job, run
from pukeko.experiment.questions import Questions


def cross_validate(
    model: Any,
    X: Any,
    y: Any,
    sample_weight: Any = None,
    folds: Any = 10,
    seed: int = 1,
    *,
    groups: Any = None,
    time: Any = None,
    cost: Any = None,
    client: Any = None,
    **questions: Any,
) -> Any:
    """Test a model on Weka's stratified folds. The figures are pooled over all rows.

    Parameters
    ----------
    model : estimator
        A pukeko learner or any scikit-learn one. Copies are fitted; it stays as it is.
    X, y, sample_weight
        As for `fit`. Rows without a target stay in the folds, but count for nothing.
    folds, seed : int
        Weka's `-x` and `-s`. `folds` may also be a scikit-learn splitter whose test sets do not
        overlap. The result's `rows` says which rows were tested.
    groups : array or column name, optional
        The folds keep each group's rows together, inner folds too. The column is no predictor.
    time : array or column name, optional
        The folds test only on later rows, so the earliest are never tested. The column stays a
        predictor.
    cost : mapping, frame, array, text or path, optional
        A cost matrix, as for CostSensitiveClassifier. It adds figures, and changes no prediction.
    client : distributed.Client or str, optional
        A Dask cluster to run the folds on, or its scheduler's address.
    importance : bool or "if_cheap", default=False
        Whether to find the result's `importances`, by shuffling each column of the held-out rows.
    learning_curve : bool, default=False
        Whether to find its `learning_curve`, by training on six shares of the rows.
    measure : str, optional
        What those two are by, as in `compare`: by default accuracy, cost or RMSE.
    positive : label, optional
        The class of a threshold, and of a measure such as recall.
    threshold : float, optional
        Predict `positive` wherever its probability is at least this.
    cheapest : bool, default=False
        Predict the class of least expected `cost`.
    thresholds : bool, default=False
        Whether the printed result has a table of thresholds, as it has for two classes with costs.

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
    folds = list(folds) if isinstance(folds, Iterator) else folds
    method = OwnFolds(folds, client) if is_splitter(folds) else CrossValidation(folds, seed, client)
    return _result(model, Rows(X, y, sample_weight, groups, time), method, cost, questions)


def evaluate_split(
    model: Any,
    X: Any,
    y: Any,
    sample_weight: Any = None,
    percentage: float = 66,
    seed: int = 1,
    *,
    shuffle: bool = True,
    groups: Any = None,
    time: Any = None,
    cost: Any = None,
    **questions: Any,
) -> Any:
    """Shuffle the rows, train on the first `percentage` of them, and test on the rest.

    The result's `rows` says which were tested. Otherwise this is like `cross_validate`.
    """
    SEED.require(seed, "The seed")
    method = Split(percentage, seed if shuffle else None)
    return _result(model, Rows(X, y, sample_weight, groups, time), method, cost, questions)


def evaluate_test(
    model: Any,
    X: Any,
    y: Any,
    X_test: Any,
    y_test: Any,
    sample_weight: Any = None,
    test_weight: Any = None,
    *,
    groups: Any = None,
    time: Any = None,
    cost: Any = None,
    **questions: Any,
) -> Any:
    """Train a copy of the model on one table, and test it on another with the same columns.

    `test_weight` weights the test rows. `groups` and `time` are those of the training rows, for
    any inner folds. Otherwise this is like `cross_validate`.
    """
    method = OnTestSet(Rows(X_test, y_test, test_weight))
    return _result(model, Rows(X, y, sample_weight, groups, time), method, cost, questions)


def evaluate_fitted(
    model: Any, X: Any, y: Any, sample_weight: Any = None, *, cost: Any = None, **questions: Any
) -> Any:
    """Test a fitted or loaded pukeko model, as it is, on new rows that have targets.

    The training rows are unknown, so there are no errors relative to their prior.

    Examples
    --------
    >>> import pukeko
    >>> X, y = pukeko.sample("iris").X, pukeko.sample("iris").y
    >>> evaluate_fitted(pukeko.from_weka("J48").fit(X[::2], y[::2]), X[1::2], y[1::2]).total
    75.0
    """
    return _result(model, None, OnTestSet(Rows(X, y, sample_weight)), cost, questions)


def _result(
    model: Any, data: Rows | None, method: Method, cost: Any, questions: dict[str, Any]
) -> Any:
    (trial,) = run(Job(model, data, [method], cost, questions=Questions.of(questions))).trials
    return trial.result
