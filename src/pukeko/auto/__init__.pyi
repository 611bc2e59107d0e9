# Written by tools/regenerate.py. Edits here are lost.
# ruff: noqa
# fmt: off
from collections.abc import Callable, Sequence
from typing import Any, Literal

from sklearn.base import BaseEstimator

from pukeko.auto.learner import AutoClassifier as _AutoClassifier
from pukeko.auto.learner import AutoRegressor as _AutoRegressor

class AutoClassifier(_AutoClassifier):
    """Try many learners on the same folds within a budget, and blend those that are best together."""
    def __init__(self, *, n_jobs: int | None = None, measure: Literal['log_loss', 'accuracy', 'kappa', 'balanced_accuracy', 'weighted_kappa', 'precision', 'recall', 'f_measure', 'prc_area', 'weighted_precision', 'weighted_recall', 'weighted_f_measure', 'weighted_prc_area', 'mcc', 'roc_area', 'cost', 'mae', 'rmse', 'relative_absolute_error', 'root_relative_squared_error'] = 'log_loss', time_limit: float | None = None, n_fits: int | None = None, filter: BaseEstimator | None = None, random_state: int = 1, verbose: bool = False, positive: Any = None, cost: Any = None) -> None: ...

class AutoRegressor(_AutoRegressor):
    """Like AutoClassifier, for numbers."""
    def __init__(self, *, n_jobs: int | None = None, measure: Literal['rmse', 'mae', 'relative_absolute_error', 'root_relative_squared_error', 'correlation', 'r2'] = 'rmse', time_limit: float | None = None, n_fits: int | None = None, filter: BaseEstimator | None = None, random_state: int = 1, verbose: bool = False) -> None: ...
