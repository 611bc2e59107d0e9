# Written by tools/regenerate.py. Edits here are lost.
# ruff: noqa
# fmt: off
from collections.abc import Callable, Sequence
from typing import Any, Literal

from sklearn.base import BaseEstimator

from pukeko.lazy.k_star import KStarClassifier as _KStarClassifier
from pukeko.lazy.k_star import KStarRegressor as _KStarRegressor
from pukeko.lazy.lwl import LWLClassifier as _LWLClassifier
from pukeko.lazy.lwl import LWLRegressor as _LWLRegressor

class KStarClassifier(_KStarClassifier):
    """Let every training row vote, with the probability that small random changes lead to it."""
    def __init__(self, *, n_jobs: int | None = None, blend: int = 20, missing: Literal['average', 'delete', 'most_different', 'neutral'] = 'average', by_entropy: bool = False) -> None: ...

class KStarRegressor(_KStarRegressor):
    """Like KStarClassifier, with the mean target of the voters."""
    def __init__(self, *, n_jobs: int | None = None, blend: int = 20, missing: Literal['average', 'delete', 'most_different', 'neutral'] = 'average') -> None: ...

class LWLClassifier(_LWLClassifier):
    """For each row to be predicted, fit the base learner to the training rows weighted by nearness."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, metric: Literal['euclidean', 'manhattan', 'chebyshev', 'minkowski'] = 'euclidean', p: float = 2.0, scale: bool = True, columns: Any = 'first-last', invert: bool = False, skip_identical: bool = False, n_neighbors: int | None = None, weighting: Literal['linear', 'epanechnikov', 'tricube', 'inverse_distance', 'gaussian', 'constant'] = 'linear') -> None: ...

class LWLRegressor(_LWLRegressor):
    """Like LWLClassifier, for numbers."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, metric: Literal['euclidean', 'manhattan', 'chebyshev', 'minkowski'] = 'euclidean', p: float = 2.0, scale: bool = True, columns: Any = 'first-last', invert: bool = False, skip_identical: bool = False, n_neighbors: int | None = None, weighting: Literal['linear', 'epanechnikov', 'tricube', 'inverse_distance', 'gaussian', 'constant'] = 'linear') -> None: ...
