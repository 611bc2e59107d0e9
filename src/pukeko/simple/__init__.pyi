# Written by tools/regenerate.py. Edits here are lost.
# ruff: noqa
# fmt: off
from collections.abc import Callable, Sequence
from typing import Any, Literal

from sklearn.base import BaseEstimator

from pukeko.simple.ibk import IBkClassifier as _IBkClassifier
from pukeko.simple.ibk import IBkRegressor as _IBkRegressor
from pukeko.simple.naive_bayes import NaiveBayes as _NaiveBayes
from pukeko.simple.one_r import OneR as _OneR
from pukeko.simple.zero_r import ZeroRClassifier as _ZeroRClassifier
from pukeko.simple.zero_r import ZeroRRegressor as _ZeroRRegressor

class IBkClassifier(_IBkClassifier):
    """Let the k nearest training rows vote, and any others that are just as near."""
    def __init__(self, *, n_jobs: int | None = None, metric: Literal['euclidean', 'manhattan', 'chebyshev', 'minkowski'] = 'euclidean', p: float = 2.0, scale: bool = True, columns: Any = 'first-last', invert: bool = False, skip_identical: bool = False, n_neighbors: int = 1, weights: Literal['uniform', 'similarity', 'distance'] = 'uniform', window: int | None = None, choose_k: bool = False, squared_error: bool = False) -> None: ...

class IBkRegressor(_IBkRegressor):
    """Like IBkClassifier, with the mean target of the neighbours."""
    def __init__(self, *, n_jobs: int | None = None, metric: Literal['euclidean', 'manhattan', 'chebyshev', 'minkowski'] = 'euclidean', p: float = 2.0, scale: bool = True, columns: Any = 'first-last', invert: bool = False, skip_identical: bool = False, n_neighbors: int = 1, weights: Literal['uniform', 'similarity', 'distance'] = 'uniform', window: int | None = None, choose_k: bool = False, squared_error: bool = False) -> None: ...

class NaiveBayes(_NaiveBayes):
    """Multiply each class's prior by the likelihood of every value that the row has."""
    def __init__(self, *, numeric: Literal['normal', 'kernel', 'bins'] = 'normal') -> None: ...

class OneR(_OneR):
    """Predict the commonest class for each value of one column, the column that errs least."""
    def __init__(self, *, min_rows: int = 6) -> None: ...

class ZeroRClassifier(_ZeroRClassifier):
    """Always predict the commonest class, or the mean: the score that any model has to beat."""
    def __init__(self) -> None: ...

class ZeroRRegressor(_ZeroRRegressor):
    """Always predict the weighted mean: the score that any model has to beat."""
    def __init__(self) -> None: ...
