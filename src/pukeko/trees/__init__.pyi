# Written by tools/regenerate.py. Edits here are lost.
# ruff: noqa
# fmt: off
from collections.abc import Callable, Sequence
from typing import Any, Literal

from sklearn.base import BaseEstimator

from pukeko.trees.decision_stump import DecisionStumpClassifier as _DecisionStumpClassifier
from pukeko.trees.decision_stump import DecisionStumpRegressor as _DecisionStumpRegressor
from pukeko.trees.gradient_boosted import GradientBoostedTreesClassifier as _GradientBoostedTreesClassifier
from pukeko.trees.gradient_boosted import GradientBoostedTreesRegressor as _GradientBoostedTreesRegressor
from pukeko.trees.hoeffding_tree import HoeffdingTree as _HoeffdingTree
from pukeko.trees.j48 import J48 as _J48
from pukeko.trees.lmt import LMT as _LMT
from pukeko.trees.m5p import M5P as _M5P
from pukeko.trees.rep_tree import REPTreeClassifier as _REPTreeClassifier
from pukeko.trees.rep_tree import REPTreeRegressor as _REPTreeRegressor
from pukeko.trees.random_tree import RandomTreeClassifier as _RandomTreeClassifier
from pukeko.trees.random_tree import RandomTreeRegressor as _RandomTreeRegressor

class DecisionStumpClassifier(_DecisionStumpClassifier):
    """The one test that leaves least entropy, or squared error: the usual member for boosting."""
    def __init__(self) -> None: ...

class DecisionStumpRegressor(_DecisionStumpRegressor):
    """The one test that leaves least squared error, with the mean of each of its branches."""
    def __init__(self) -> None: ...

class GradientBoostedTreesClassifier(_GradientBoostedTreesClassifier):
    """A sum of small trees, each fitted to the gradient of the log loss of those before it."""
    def __init__(self, *, n_estimators: int = 100, learning_rate: float = 0.1, max_leaves: int = 31, min_leaf: int = 20, ridge: float = 0.0, row_share: float = 1.0, column_share: float = 1.0, random_cuts: bool = False, random_state: int = 1, n_jobs: int | None = None) -> None: ...

class GradientBoostedTreesRegressor(_GradientBoostedTreesRegressor):
    """Like GradientBoostedTreesClassifier, for the squared or the absolute error."""
    def __init__(self, *, n_estimators: int = 100, learning_rate: float = 0.1, max_leaves: int = 31, min_leaf: int = 20, ridge: float = 0.0, row_share: float = 1.0, column_share: float = 1.0, random_cuts: bool = False, random_state: int = 1, n_jobs: int | None = None, loss: Literal['squared', 'absolute'] = 'squared') -> None: ...

class HoeffdingTree(_HoeffdingTree):
    """A tree for streams: a leaf splits once enough rows show its best test to beat the next best."""
    def __init__(self, *, leaves: Literal['counts', 'bayes', 'adaptive'] = 'adaptive', criterion: Literal['gini', 'entropy'] = 'entropy', risk: float = 1e-07, tie: float = 0.05, min_share: float = 0.01, grace: float = 200.0, bayes_after: float = 0.0, print_leaves: bool = False) -> None: ...

class J48(_J48):
    """C4.5's decision tree: split by gain ratio, then prune by a pessimistic estimate of error."""
    def __init__(self, *, confidence: float = 0.25, min_weight: int = 2, pruning: Literal['pessimistic', 'reduced_error', 'none'] = 'pessimistic', collapse: bool = True, raising: bool = True, n_folds: int = 3, random_state: int = 1, binary: bool = False, laplace: bool = False, mdl: bool = True, actual_cuts: bool = True) -> None: ...

class LMT(_LMT):
    """A logistic model tree: each node goes on boosting its parent's SimpleLogistic on its rows."""
    def __init__(self, *, n_rounds: int | None = None, search_once: bool = True, aic: bool = False, probability_error: bool = False, trimming: float = 0.0, min_rows: int = 15, residuals: bool = False, binary: bool = False, actual_cuts: bool = True) -> None: ...

class M5P(_M5P):
    """A model tree: tests that lower the target's spread, and a linear model in each leaf."""
    def __init__(self, *, min_rows: float = 4.0, prune: bool = True, smooth: bool = True, linear_leaves: bool = True) -> None: ...

class REPTreeClassifier(_REPTreeClassifier):
    """A tree grown by information gain or variance, with reduced-error pruning."""
    def __init__(self, *, min_variance: float = 0.001, min_weight: int = 2, prune: bool = True, n_folds: int = 3, max_depth: int | None = None, extra_count: float = 0.0, spread_count: bool = False, random_state: int = 1) -> None: ...

class REPTreeRegressor(_REPTreeRegressor):
    """Like REPTreeClassifier, with a mean in each leaf."""
    def __init__(self, *, min_variance: float = 0.001, min_weight: int = 2, prune: bool = True, n_folds: int = 3, max_depth: int | None = None, extra_count: float = 0.0, spread_count: bool = False, random_state: int = 1) -> None: ...

class RandomTreeClassifier(_RandomTreeClassifier):
    """An unpruned tree in which each node may only choose among a few random columns."""
    def __init__(self, *, max_features: int | None = None, min_weight: float = 1.0, min_variance: float = 0.001, max_depth: int | None = None, n_folds: int | None = None, abstain: bool = False, random_ties: bool = False, random_state: int = 1) -> None: ...

class RandomTreeRegressor(_RandomTreeRegressor):
    """Like RandomTreeClassifier, with a mean in each leaf."""
    def __init__(self, *, max_features: int | None = None, min_weight: float = 1.0, min_variance: float = 0.001, max_depth: int | None = None, n_folds: int | None = None, abstain: bool = False, random_ties: bool = False, random_state: int = 1) -> None: ...
