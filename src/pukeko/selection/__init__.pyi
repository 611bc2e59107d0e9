# Written by tools/regenerate.py. Edits here are lost.
# ruff: noqa
# fmt: off
from collections.abc import Callable, Sequence
from typing import Any, Literal

from sklearn.base import BaseEstimator

from pukeko.selection.selector import AttributeSelection as _AttributeSelection
from pukeko.selection.best_first import BestFirst as _BestFirst
from pukeko.selection.cfs import CfsSubsetEval as _CfsSubsetEval
from pukeko.selection.chi_squared import ChiSquaredAttributeEval as _ChiSquaredAttributeEval
from pukeko.selection.classifier_attribute import ClassifierAttributeEval as _ClassifierAttributeEval
from pukeko.selection.classifier_subset import ClassifierSubsetEval as _ClassifierSubsetEval
from pukeko.selection.correlation import CorrelationAttributeEval as _CorrelationAttributeEval
from pukeko.selection.gain_ratio import GainRatioAttributeEval as _GainRatioAttributeEval
from pukeko.selection.greedy import GreedyStepwise as _GreedyStepwise
from pukeko.selection.info_gain import InfoGainAttributeEval as _InfoGainAttributeEval
from pukeko.selection.one_r import OneRAttributeEval as _OneRAttributeEval
from pukeko.selection.principal_components import PrincipalComponentsEval as _PrincipalComponentsEval
from pukeko.selection.ranker import Ranker as _Ranker
from pukeko.selection.relief import ReliefFAttributeEval as _ReliefFAttributeEval
from pukeko.selection.symmetrical_uncertainty import SymmetricalUncertAttributeEval as _SymmetricalUncertAttributeEval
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

class ChiSquaredAttributeEval(_ChiSquaredAttributeEval):
    """Pearson's χ² of a column against the class: Σ (observed − expected)² / expected."""
    def __init__(self, *, missing_as_value: bool = False, binarize: bool = False) -> None: ...

class ClassifierAttributeEval(_ClassifierAttributeEval):
    """How much a learner's cross-validated score gains from the column alone."""
    def __init__(self, estimator: BaseEstimator | None = None, *, cv: Any = 5, threshold: float = 0.01, measure: Literal['error_rate', 'accuracy', 'rmse', 'mae', 'correlation', 'f_measure', 'roc_area', 'prc_area'] = 'error_rate', positive: str = '', random_state: int = 1, leave_out: bool = False) -> None: ...

class ClassifierSubsetEval(_ClassifierSubsetEval):
    """A subset's merit is a learner's score on a split, on a file, or else on its training rows."""
    def __init__(self, estimator: BaseEstimator | None = None, *, test_file: str = '', ignore_file: bool = False, split: bool = False, percentage: int = 90, measure: Literal['error_rate', 'accuracy', 'rmse', 'mae', 'correlation', 'f_measure', 'roc_area', 'prc_area'] = 'error_rate', positive: str = '', random_state: int = 1) -> None: ...

class CorrelationAttributeEval(_CorrelationAttributeEval):
    """Pearson's correlation with the target. Labels count as indicators, weighted by their shares."""
    def __init__(self) -> None: ...

class GainRatioAttributeEval(_GainRatioAttributeEval):
    """The information gain over the column's own entropy, which holds back columns of many labels."""
    def __init__(self, *, missing_as_value: bool = False) -> None: ...

class GreedyStepwise(_GreedyStepwise):
    """Add the column that helps most, again and again; or start from all and take them out."""
    def __init__(self, *, n_columns: int | None = None, threshold: float | None = None, backward: bool = False, conservative: bool = False, ranking: bool = False, start: Any = '') -> None: ...

class InfoGainAttributeEval(_InfoGainAttributeEval):
    """The bits by which knowing a column lowers the entropy of the class."""
    def __init__(self, *, missing_as_value: bool = False, binarize: bool = False) -> None: ...

class OneRAttributeEval(_OneRAttributeEval):
    """The cross-validated accuracy of OneR on the column alone, in percent."""
    def __init__(self, *, cv: Any = 10, on_training_rows: bool = False, min_rows: int = 6, random_state: int = 1) -> None: ...

class PrincipalComponentsEval(_PrincipalComponentsEval):
    """Rank the principal components, in place of the columns that they are made of."""
    def __init__(self, *, variance: float = 0.95, n_named: int | None = 5, standardize: bool = True, transform_back: bool = False) -> None: ...

class Ranker(_Ranker):
    """Order the columns by their own scores, and keep the best."""
    def __init__(self, *, n_columns: int | None = None, threshold: float | None = None, ignore: Any = '') -> None: ...

class ReliefFAttributeEval(_ReliefFAttributeEval):
    """How much more a column differs between near rows of other classes than of the same class."""
    def __init__(self, *, n_probes: int | None = None, n_neighbours: int = 10, by_rank: bool = False, sigma: int | None = None, random_state: int = 1) -> None: ...

class SymmetricalUncertAttributeEval(_SymmetricalUncertAttributeEval):
    """The information gain over the mean of the column's entropy and the class's."""
    def __init__(self, *, missing_as_value: bool = False) -> None: ...

class WrapperSubsetEval(_WrapperSubsetEval):
    """A subset's merit is the cross-validated score of a learner that sees only those columns."""
    def __init__(self, estimator: BaseEstimator | None = None, *, cv: Any = 5, threshold: float = 0.01, measure: Literal['error_rate', 'accuracy', 'rmse', 'mae', 'correlation', 'f_measure', 'roc_area', 'prc_area'] = 'error_rate', positive: str = '', random_state: int = 1) -> None: ...
