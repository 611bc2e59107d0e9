# Written by tools/regenerate.py. Edits here are lost.
# ruff: noqa
# fmt: off
from collections.abc import Callable, Sequence
from typing import Any, Literal

from sklearn.base import BaseEstimator

from pukeko.filters.multi_filter import AllFilter as _AllFilter
from pukeko.filters.rows.class_balancer import ClassBalancer as _ClassBalancer
from pukeko.filters.columns.discretize import Discretize as _Discretize
from pukeko.filters.multi_filter import MultiFilter as _MultiFilter
from pukeko.filters.columns.nominal_to_binary import NominalToBinary as _NominalToBinary
from pukeko.filters.columns.normalize import Normalize as _Normalize
from pukeko.filters.columns.numeric_to_nominal import NumericToNominal as _NumericToNominal
from pukeko.filters.columns.polynomial_expansion import PolynomialExpansion as _PolynomialExpansion
from pukeko.filters.columns.random_projection import RandomProjection as _RandomProjection
from pukeko.filters.columns.remove import Remove as _Remove
from pukeko.filters.columns.replace_missing import ReplaceMissingValues as _ReplaceMissingValues
from pukeko.filters.rows.resample import Resample as _Resample
from pukeko.filters.rows.spread_subsample import SpreadSubsample as _SpreadSubsample
from pukeko.filters.columns.standardize import Standardize as _Standardize
from pukeko.filters.text.string_to_word_vector import StringToWordVector as _StringToWordVector
from pukeko.filters.columns.discretize import SupervisedDiscretize as _SupervisedDiscretize
from pukeko.filters.columns.nominal_to_binary import SupervisedNominalToBinary as _SupervisedNominalToBinary
from pukeko.filters.rows.resample import SupervisedResample as _SupervisedResample

class AllFilter(_AllFilter):
    """Let everything through unchanged."""
    def __init__(self) -> None: ...

class ClassBalancer(_ClassBalancer):
    """Reweight the training rows, so that each class has the same total weight."""
    def __init__(self, *, n_bins: int = 10) -> None: ...

class Discretize(_Discretize):
    """Cut numeric columns into bins of equal width, or of equal frequency."""
    def __init__(self, *, columns: Any = 'first-last', invert: bool = False, binary: bool = False, bin_numbers: bool = False, precision: int = 6, n_bins: int = 10, strategy: Literal['width', 'likeliest', 'frequency'] = 'width', bin_weight: float | None = None) -> None: ...

class MultiFilter(_MultiFilter):
    """Apply filters one after another, each learning from what the one before it gives."""
    def __init__(self, filters: Sequence[BaseEstimator | tuple[str, BaseEstimator]] | None = None, *, random_state: int = 1) -> None: ...

class NominalToBinary(_NominalToBinary):
    """Give each label of a nominal column an indicator; two labels need only one."""
    def __init__(self, *, all_labels: bool = False, as_labels: bool = False, columns: Any = 'first-last', invert: bool = False) -> None: ...

class Normalize(_Normalize):
    """Map each numeric column's training range to [0, 1]. A constant column becomes 0."""
    def __init__(self, *, scale: float = 1.0, translation: float = 0.0) -> None: ...

class NumericToNominal(_NumericToNominal):
    """Make each distinct number of a column a label. A number not seen in `fit` becomes missing."""
    def __init__(self, columns: Any = 'first-last', *, invert: bool = False) -> None: ...

class PolynomialExpansion(_PolynomialExpansion):
    """Replace the columns by all their products of n factors."""
    def __init__(self, *, degree: int = 2, lower_order: bool = False) -> None: ...

class RandomProjection(_RandomProjection):
    """Project the rows onto random directions, which keeps their distances in proportion, nearly."""
    def __init__(self, *, n_components: int = 10, percent: float = 0.0, distribution: Literal['sparse', 'signs', 'gaussian'] = 'sparse', fill_missing: bool = False, random_state: int = 42) -> None: ...

class Remove(_Remove):
    """Drop the chosen columns, or keep them alone."""
    def __init__(self, columns: Any = '', *, invert: bool = False) -> None: ...

class ReplaceMissingValues(_ReplaceMissingValues):
    """Replace each missing value by its column's weighted mean or commonest label."""
    def __init__(self) -> None: ...

class Resample(_Resample):
    """Draw a random sample of the training rows."""
    def __init__(self, *, random_state: int = 1, percentage: float = 100.0, replace: bool = True, invert: bool = False) -> None: ...

class SpreadSubsample(_SpreadSubsample):
    """Drop rows of the common classes, until none is more than so many times the rarest."""
    def __init__(self, *, random_state: int = 1, spread: float | None = None, most_rows: int | None = None, keep_weight: bool = False) -> None: ...

class Standardize(_Standardize):
    """Give each numeric column a weighted mean of 0 and a standard deviation of 1."""
    def __init__(self) -> None: ...

class StringToWordVector(_StringToWordVector):
    """Replace columns of text by a sparse column for each common word."""
    def __init__(self, *, delimiters: str = ' \r\n\t.,;:\'"()?!', columns: Any = 'first-last', invert: bool = False, prefix: str = '', n_words: int = 1000, min_count: int = 1, per_class: bool = True, lower_case: bool = False, counts: bool = False, log_counts: bool = False, idf: bool = False, normalize: Literal['none', 'all'] = 'none') -> None: ...

class SupervisedDiscretize(_SupervisedDiscretize):
    """Cut numeric columns where that separates the classes, for as long as a cut saves bits."""
    def __init__(self, *, columns: Any = 'first-last', invert: bool = False, binary: bool = False, bin_numbers: bool = False, precision: int = 6, count_gaps: bool = False, kononenko: bool = False) -> None: ...

class SupervisedNominalToBinary(_SupervisedNominalToBinary):
    """For a numeric target, order the labels by their mean target and mark each step up."""
    def __init__(self, *, all_labels: bool = False, as_labels: bool = False) -> None: ...

class SupervisedResample(_SupervisedResample):
    """Draw a sample within each class, keeping the class shares or evening them out."""
    def __init__(self, *, random_state: int = 1, percentage: float = 100.0, replace: bool = True, invert: bool = False, bias: float = 0.0) -> None: ...
