"""Testing one learner from Python: by cross-validation, on a split, or on a test set."""

from typing import Any

from pukeko.evaluation.methods import SEED, CrossValidation, Method, OnTestSet, Rows, Split
from pukeko.experiment.jobs import Job, run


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
    method = CrossValidation(folds, seed, client)
    return _result(model, Rows(X, y, sample_weight), method, cost)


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
    SEED.require(seed, "The seed")
    method = Split(percentage, seed if shuffle else None)
    return _result(model, Rows(X, y, sample_weight), method, cost)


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
    """Train a copy of the model on one table, and test it on another with the same columns.

    `test_weight` weights the test rows. Otherwise this is like `cross_validate`.
    """
    method = OnTestSet(Rows(X_test, y_test, test_weight))
    return _result(model, Rows(X, y, sample_weight), method, cost)


def _result(model: Any, data: Rows, method: Method, cost: Any) -> Any:
    (trial,) = run(Job(model, data, [method], cost)).trials
    return trial.result
