# Written by tools/regenerate.py. Edits here are lost.
# ruff: noqa
# fmt: off
from collections.abc import Callable, Sequence
from typing import Any, Literal

from sklearn.base import BaseEstimator

from pukeko.rules._form import Condition as Condition
from pukeko.rules.decision_table import DecisionTableClassifier as _DecisionTableClassifier
from pukeko.rules.decision_table import DecisionTableRegressor as _DecisionTableRegressor
from pukeko.rules._form import Formula as Formula
from pukeko.rules.jrip import JRip as _JRip
from pukeko.rules.m5_rules import M5Rules as _M5Rules
from pukeko.rules.part import PART as _PART
from pukeko.rules._form import Rule as Rule

class DecisionTableClassifier(_DecisionTableClassifier):
    """Look a row up among the training rows that agree with it on a few chosen columns."""
    def __init__(self, search: BaseEstimator | None = None, *, n_folds: int = 1, measure: Literal['accuracy', 'rmse', 'mae', 'roc_area'] = 'accuracy', nearest: bool = False, show_table: bool = False) -> None: ...

class DecisionTableRegressor(_DecisionTableRegressor):
    """Like DecisionTableClassifier, with ten bins of equal width and the mean of each cell."""
    def __init__(self, search: BaseEstimator | None = None, *, n_folds: int = 1, measure: Literal['rmse', 'mae'] = 'rmse', nearest: bool = False, show_table: bool = False) -> None: ...

class JRip(_JRip):
    """RIPPER: rules for each class in turn, from the rarest, and the commonest as the default."""
    def __init__(self, *, n_folds: int = 3, min_weight: float = 2.0, n_passes: int = 2, check_error: bool = True, prune: bool = True, random_state: int = 1) -> None: ...

class M5Rules(_M5Rules):
    """Build an M5P tree, keep its largest leaf as a rule, and repeat on the rows that are left."""
    def __init__(self, *, min_rows: float = 4.0, prune: bool = True, smooth: bool = True, linear_leaves: bool = True) -> None: ...

class PART(_PART):
    """Grow as much of a C4.5 tree as it takes to find one good leaf, keep that as a rule, repeat."""
    def __init__(self, *, confidence: float = 0.25, min_weight: int = 2, pruning: Literal['pessimistic', 'reduced_error', 'none'] = 'pessimistic', n_folds: int = 3, random_state: int = 1, binary: bool = False, mdl: bool = True, actual_cuts: bool = True) -> None: ...
