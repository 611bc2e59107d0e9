# Written by tools/regenerate.py. Edits here are lost.
# ruff: noqa
# fmt: off
from collections.abc import Callable, Sequence
from typing import Any, Literal

from sklearn.base import BaseEstimator

from pukeko.selection.selector import AttributeSelection as _AttributeSelection
from pukeko.selection.best_first import BestFirst as _BestFirst
from pukeko.selection.cfs import CfsSubsetEval as _CfsSubsetEval
from pukeko.selection.information import GainRatioAttributeEval as _GainRatioAttributeEval
from pukeko.selection.greedy import GreedyStepwise as _GreedyStepwise
from pukeko.selection.information import InfoGainAttributeEval as _InfoGainAttributeEval
from pukeko.selection.ranker import Ranker as _Ranker
from pukeko.selection.wrapper import WrapperSubsetEval as _WrapperSubsetEval

class AttributeSelection(_AttributeSelection):
    """Keep the columns that a search, guided by an evaluator, finds most useful."""
    def __init__(self, evaluator: BaseEstimator | None = None, search: BaseEstimator | None = None) -> None: ...

class BestFirst(_BestFirst):
    """Always expand the best subset that is waiting, until several steps bring nothing better."""
    def __init__(self, *, direction: Literal['backward', 'forward', 'both'] = 'forward', patience: int = 5, start: Any = '', cache_size: int = 1) -> None: ...

class CfsSubsetEval(_CfsSubsetEval):
    """A subset's merit is its correlation with the target, over the correlation within it."""
    def __init__(self, *, missing_as_value: bool = False, locally_predictive: bool = True) -> None: ...

class GainRatioAttributeEval(_GainRatioAttributeEval):
    """The information gain over the column's own entropy, which holds back columns of many labels."""
    def __init__(self, *, missing_as_value: bool = False) -> None: ...

class GreedyStepwise(_GreedyStepwise):
    """Add the column that helps most, again and again; or start from all and take them out."""
    def __init__(self, *, n_columns: int | None = None, threshold: float | None = None, backward: bool = False, conservative: bool = False, ranking: bool = False, start: Any = '') -> None: ...

class InfoGainAttributeEval(_InfoGainAttributeEval):
    """The bits by which knowing a column lowers the entropy of the class."""
    def __init__(self, *, missing_as_value: bool = False, binarize: bool = False) -> None: ...

class Ranker(_Ranker):
    """Order the columns by their own scores, and keep the best."""
    def __init__(self, *, n_columns: int | None = None, threshold: float | None = None, ignore: Any = '') -> None: ...

class WrapperSubsetEval(_WrapperSubsetEval):
    """A subset's merit is the cross-validated score of a learner that sees only those columns."""
    def __init__(self, estimator: BaseEstimator | None = None, *, cv: Any = 5, threshold: float = 0.01, measure: Literal['error_rate', 'accuracy', 'rmse', 'mae', 'correlation', 'f_measure', 'roc_area', 'prc_area'] = 'error_rate', positive: str = '', random_state: int = 1) -> None: ...
