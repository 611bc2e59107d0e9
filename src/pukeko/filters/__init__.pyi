# Written by tools/regenerate.py. Edits here are lost.
# ruff: noqa
# fmt: off
from collections.abc import Callable, Sequence
from typing import Any, Literal

from sklearn.base import BaseEstimator

from pukeko.filters.columns.add import Add as _Add
from pukeko.filters.columns.add_classification import AddClassification as _AddClassification
from pukeko.filters.columns.add_expression import AddExpression as _AddExpression
from pukeko.filters.columns.add_id import AddID as _AddID
from pukeko.filters.rows.add_noise import AddNoise as _AddNoise
from pukeko.filters.columns.add_values import AddValues as _AddValues
from pukeko.filters.multi_filter import AllFilter as _AllFilter
from pukeko.filters.columns.center import Center as _Center
from pukeko.filters.columns.class_assigner import ClassAssigner as _ClassAssigner
from pukeko.filters.rows.class_balancer import ClassBalancer as _ClassBalancer
from pukeko.filters.columns.copy import Copy as _Copy
from pukeko.filters.columns.date_parts import DateParts as _DateParts
from pukeko.filters.columns.discretize import Discretize as _Discretize
from pukeko.filters.columns.interquartile_range import InterquartileRange as _InterquartileRange
from pukeko.filters.columns.make_indicator import MakeIndicator as _MakeIndicator
from pukeko.filters.columns.math_expression import MathExpression as _MathExpression
from pukeko.filters.columns.merge_infrequent import MergeInfrequentNominalValues as _MergeInfrequentNominalValues
from pukeko.filters.columns.merge_many_values import MergeManyValues as _MergeManyValues
from pukeko.filters.columns.merge_two_values import MergeTwoValues as _MergeTwoValues
from pukeko.filters.multi_filter import MultiFilter as _MultiFilter
from pukeko.filters.columns.nominal_to_binary import NominalToBinary as _NominalToBinary
from pukeko.filters.columns.nominal_to_string import NominalToString as _NominalToString
from pukeko.filters.rows.sparsity import NonSparseToSparse as _NonSparseToSparse
from pukeko.filters.columns.normalize import Normalize as _Normalize
from pukeko.filters.columns.numeric_cleaner import NumericCleaner as _NumericCleaner
from pukeko.filters.columns.numeric_to_binary import NumericToBinary as _NumericToBinary
from pukeko.filters.columns.numeric_to_nominal import NumericToNominal as _NumericToNominal
from pukeko.filters.columns.numeric_transform import NumericTransform as _NumericTransform
from pukeko.filters.columns.ordinal_to_numeric import OrdinalToNumeric as _OrdinalToNumeric
from pukeko.filters.columns.pki_discretize import PKIDiscretize as _PKIDiscretize
from pukeko.filters.columns.polynomial_expansion import PolynomialExpansion as _PolynomialExpansion
from pukeko.filters.columns.principal_components import PrincipalComponents as _PrincipalComponents
from pukeko.filters.columns.random_projection import RandomProjection as _RandomProjection
from pukeko.filters.rows.randomize import Randomize as _Randomize
from pukeko.filters.columns.remove import Remove as _Remove
from pukeko.filters.columns.remove_by_name import RemoveByName as _RemoveByName
from pukeko.filters.rows.remove_duplicates import RemoveDuplicates as _RemoveDuplicates
from pukeko.filters.rows.remove_folds import RemoveFolds as _RemoveFolds
from pukeko.filters.columns.remove_ids import RemoveIds as _RemoveIds
from pukeko.filters.rows.remove_misclassified import RemoveMisclassified as _RemoveMisclassified
from pukeko.filters.rows.remove_percentage import RemovePercentage as _RemovePercentage
from pukeko.filters.rows.remove_range import RemoveRange as _RemoveRange
from pukeko.filters.columns.remove_type import RemoveType as _RemoveType
from pukeko.filters.columns.remove_useless import RemoveUseless as _RemoveUseless
from pukeko.filters.rows.remove_with_values import RemoveWithValues as _RemoveWithValues
from pukeko.filters.columns.rename_attribute import RenameAttribute as _RenameAttribute
from pukeko.filters.columns.rename_nominal_values import RenameNominalValues as _RenameNominalValues
from pukeko.filters.columns.reorder import Reorder as _Reorder
from pukeko.filters.columns.replace_missing import ReplaceMissingValues as _ReplaceMissingValues
from pukeko.filters.columns.replace_with_constant import ReplaceMissingWithUserConstant as _ReplaceMissingWithUserConstant
from pukeko.filters.rows.replace_with_missing import ReplaceWithMissingValue as _ReplaceWithMissingValue
from pukeko.filters.rows.resample import Resample as _Resample
from pukeko.filters.rows.smote import SMOTE as _SMOTE
from pukeko.filters.columns.screen import ScreenColumns as _ScreenColumns
from pukeko.filters.columns.soften import Soften as _Soften
from pukeko.filters.columns.sort_labels import SortLabels as _SortLabels
from pukeko.filters.rows.sparsity import SparseToNonSparse as _SparseToNonSparse
from pukeko.filters.rows.spread_subsample import SpreadSubsample as _SpreadSubsample
from pukeko.filters.columns.standardize import Standardize as _Standardize
from pukeko.filters.rows.remove_folds import StratifiedRemoveFolds as _StratifiedRemoveFolds
from pukeko.filters.columns.string_to_nominal import StringToNominal as _StringToNominal
from pukeko.filters.text.string_to_word_vector import StringToWordVector as _StringToWordVector
from pukeko.filters.rows.subset_by_expression import SubsetByExpression as _SubsetByExpression
from pukeko.filters.columns.discretize import SupervisedDiscretize as _SupervisedDiscretize
from pukeko.filters.columns.nominal_to_binary import SupervisedNominalToBinary as _SupervisedNominalToBinary
from pukeko.filters.rows.resample import SupervisedResample as _SupervisedResample
from pukeko.filters.columns.swap_values import SwapValues as _SwapValues
from pukeko.filters.columns.target_scores import TargetScores as _TargetScores

class Add(_Add):
    """Insert a column in which every value is missing, as a target that a test file lacks."""
    def __init__(self, place: str = 'last', *, name: str = 'unnamed', kind: Literal['numeric', 'nominal', 'text', 'date'] = 'numeric', labels: str = '', date_pattern: str = '') -> None: ...

class AddClassification(_AddClassification):
    """Train a learner, and add what it says of each row. Its own training rows are flattered."""
    def __init__(self, estimator: BaseEstimator | None = None, *, predictions: bool = False, replace_target: bool = False, distribution: bool = False, errors: bool = False) -> None: ...

class AddExpression(_AddExpression):
    """Add a column that is a formula of the others. It is missing where one that it reads is."""
    def __init__(self, expression: str = 'a1^2', *, name: str = 'expression') -> None: ...

class AddID(_AddID):
    """Insert a column that counts the rows from 1, to trace them through later filters."""
    def __init__(self, place: str = 'first', *, name: str = 'ID') -> None: ...

class AddNoise(_AddNoise):
    """Change a share of each label of one column, by default the target, in the training rows."""
    def __init__(self, column: str = 'last', *, percentage: float = 10.0, use_missing: bool = False, random_state: int = 1) -> None: ...

class AddValues(_AddValues):
    """Declare labels that a column does not have yet."""
    def __init__(self, column: str = 'last', *, labels: str = '', sort: bool = False) -> None: ...

class AllFilter(_AllFilter):
    """Let everything through unchanged."""
    def __init__(self) -> None: ...

class Center(_Center):
    """Subtract its mean from each numeric column."""
    def __init__(self) -> None: ...

class ClassAssigner(_ClassAssigner):
    """Make a column the target for the later filters of a MultiFilter, and the old one a predictor."""
    def __init__(self, column: str = 'last') -> None: ...

class ClassBalancer(_ClassBalancer):
    """Reweight the training rows, so that each class has the same total weight."""
    def __init__(self, *, n_bins: int = 10) -> None: ...

class Copy(_Copy):
    """Add a copy of each chosen column at the end, for a later filter to change."""
    def __init__(self, columns: Any = '', *, invert: bool = False) -> None: ...

class DateParts(_DateParts):
    """Add numbers for the year, month, weekday and so on of each date, in UTC."""
    def __init__(self, columns: Any = 'first-last', *, parts: Any = None, remove: bool = False) -> None: ...

class Discretize(_Discretize):
    """Cut numeric columns into bins of equal width, or of equal frequency."""
    def __init__(self, *, columns: Any = 'first-last', invert: bool = False, binary: bool = False, bin_numbers: bool = False, precision: int = 6, n_bins: int = 10, strategy: Literal['width', 'likeliest', 'frequency'] = 'width', bin_weight: float | None = None) -> None: ...

class InterquartileRange(_InterquartileRange):
    """Add columns that say whether a row has a number far outside its column's quartiles."""
    def __init__(self, columns: Any = 'first-last', *, outlier_factor: float = 3.0, extreme_factor: float | None = None, extremes_are_outliers: bool = False, per_column: bool = False, offsets: bool = False) -> None: ...

class MakeIndicator(_MakeIndicator):
    """Replace a column of labels by 1 for the chosen ones, and 0 for the others."""
    def __init__(self, column: str = 'last', *, labels: Any = 'last', as_labels: bool = False) -> None: ...

class MathExpression(_MathExpression):
    """Replace each number by a formula of it, A, and of its column's training figures."""
    def __init__(self, expression: str = '(A-MIN)/(MAX-MIN)', *, spared: Any = '', invert: bool = False) -> None: ...

class MergeInfrequentNominalValues(_MergeInfrequentNominalValues):
    """Merge the labels of a predictor that few rows have, if there are at least two such."""
    def __init__(self, columns: Any = '', *, invert: bool = False, min_count: int = 2, short_name: bool = False) -> None: ...

class MergeManyValues(_MergeManyValues):
    """Merge some labels of a predictor into a new one, which is declared last."""
    def __init__(self, column: str = 'last', *, labels: Any = '1,2', name: str = 'merged') -> None: ...

class MergeTwoValues(_MergeTwoValues):
    """Merge two labels of a predictor into one, named after both."""
    def __init__(self, column: str = 'last', *, first: Any = 'first', second: Any = 'last') -> None: ...

class MultiFilter(_MultiFilter):
    """Apply filters one after another, each learning from what the one before it gives."""
    def __init__(self, filters: Sequence[BaseEstimator | tuple[str, BaseEstimator]] | None = None, *, random_state: int = 1) -> None: ...

class NominalToBinary(_NominalToBinary):
    """Give each label of a nominal column an indicator; two labels need only one."""
    def __init__(self, *, all_labels: bool = False, as_labels: bool = False, columns: Any = 'first-last', invert: bool = False) -> None: ...

class NominalToString(_NominalToString):
    """Turn labels into plain text, as for StringToWordVector."""
    def __init__(self, columns: Any = 'last') -> None: ...

class NonSparseToSparse(_NonSparseToSparse):
    """Store only the cells that are not 0, or not a column's first label."""
    def __init__(self, *, missing_as_zero: bool = False) -> None: ...

class Normalize(_Normalize):
    """Map each numeric column's training range to [0, 1]. A constant column becomes 0."""
    def __init__(self, *, scale: float = 1.0, translation: float = 0.0) -> None: ...

class NumericCleaner(_NumericCleaner):
    """Replace numbers that are too small, too large or nearly some value, and then round them."""
    def __init__(self, columns: Any = 'first-last', *, invert: bool = False, include_target: bool = False, low: float = -1.7976931348623157e+308, below: float | None = -1.7976931348623157e+308, high: float = 1.7976931348623157e+308, above: float | None = 1.7976931348623157e+308, close_to: float = 0.0, close: float | None = 0.0, tolerance: float = 1e-06, decimals: int | None = None) -> None: ...

class NumericToBinary(_NumericToBinary):
    """Give a numeric column two labels: 0 where it is exactly 0, and 1 elsewhere."""
    def __init__(self, columns: Any = 'first-last', *, invert: bool = False) -> None: ...

class NumericToNominal(_NumericToNominal):
    """Make each distinct number of a column a label. A number not seen in `fit` becomes missing."""
    def __init__(self, columns: Any = 'first-last', *, invert: bool = False) -> None: ...

class NumericTransform(_NumericTransform):
    """Apply a function of Java's Math to numeric columns. What has no finite result is missing."""
    def __init__(self, columns: Any = '', *, invert: bool = False, function: Literal['abs', 'sqrt', 'cbrt', 'floor', 'ceil', 'rint', 'log', 'log10', 'log1p', 'exp', 'expm1', 'sin', 'cos', 'tan', 'sinh', 'cosh', 'tanh', 'asin', 'acos', 'atan', 'signum', 'toDegrees', 'toRadians'] = 'abs') -> None: ...

class OrdinalToNumeric(_OrdinalToNumeric):
    """Replace each label by its place among the declared ones, from 0."""
    def __init__(self, columns: Any = 'first-last') -> None: ...

class PKIDiscretize(_PKIDiscretize):
    """Cut numeric columns into bins of equal frequency, √n of them, which suits NaiveBayes."""
    def __init__(self, *, columns: Any = 'first-last', invert: bool = False, binary: bool = False, bin_numbers: bool = False, precision: int = 6) -> None: ...

class PolynomialExpansion(_PolynomialExpansion):
    """Replace the columns by all their products of n factors."""
    def __init__(self, *, degree: int = 2, lower_order: bool = False) -> None: ...

class PrincipalComponents(_PrincipalComponents):
    """Replace the columns by uncorrelated mixtures of them, the one that varies most first."""
    def __init__(self, *, variance: float = 0.95, n_named: int | None = 5, n_components: int | None = None, standardize: bool = True, transform_back: bool = False) -> None: ...

class RandomProjection(_RandomProjection):
    """Project the rows onto random directions, which keeps their distances in proportion, nearly."""
    def __init__(self, *, n_components: int = 10, percent: float = 0.0, distribution: Literal['sparse', 'signs', 'gaussian'] = 'sparse', fill_missing: bool = False, random_state: int = 42) -> None: ...

class Randomize(_Randomize):
    """Put the training rows in random order."""
    def __init__(self, *, random_state: int = 42) -> None: ...

class Remove(_Remove):
    """Drop the chosen columns, or keep them alone."""
    def __init__(self, columns: Any = '', *, invert: bool = False) -> None: ...

class RemoveByName(_RemoveByName):
    """Drop the predictors whose whole name matches a regular expression."""
    def __init__(self, *, pattern: str = '^.*id$', invert: bool = False) -> None: ...

class RemoveDuplicates(_RemoveDuplicates):
    """Keep only the first of the training rows that are equal in every column and the target."""
    def __init__(self) -> None: ...

class RemoveFolds(_RemoveFolds):
    """Keep one fold of the training rows or, inverted, all the others."""
    def __init__(self, *, n_folds: int = 10, fold: int = 1, invert: bool = False, random_state: int = 0) -> None: ...

class RemoveIds(_RemoveIds):
    """Drop ids: row counters, and whole numbers or labels that nearly every row has to itself."""
    def __init__(self) -> None: ...

class RemoveMisclassified(_RemoveMisclassified):
    """Train a learner, drop the training rows that it gets wrong, and repeat on the rest."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_folds: int = 0, tolerance: float = 0.1, max_rounds: int | None = None, invert: bool = False) -> None: ...

class RemovePercentage(_RemovePercentage):
    """Drop a share of the training rows, from the first on."""
    def __init__(self, *, percentage: float = 50.0, invert: bool = False) -> None: ...

class RemoveRange(_RemoveRange):
    """Drop the training rows that are listed."""
    def __init__(self, *, rows: str = 'first-last', invert: bool = False) -> None: ...

class RemoveType(_RemoveType):
    """Drop all predictors of one kind. Dates are not numeric here."""
    def __init__(self, *, kind: Literal['text', 'nominal', 'numeric', 'date', 'relational'] = 'text', invert: bool = False) -> None: ...

class RemoveUseless(_RemoveUseless):
    """Drop constant columns, and nominal ones in which almost every row has a label of its own."""
    def __init__(self, *, most_distinct: float = 99.0) -> None: ...

class RemoveWithValues(_RemoveWithValues):
    """Drop the training rows whose number is below a point, or whose label is among some."""
    def __init__(self, column: str = 'last', *, point: float = 0.0, labels: Any = 'first-last', invert: bool = False, drop_missing: bool = False, drop_labels: bool = False, second_batch: bool = True) -> None: ...

class RenameAttribute(_RenameAttribute):
    """Replace a regular expression in the names of columns."""
    def __init__(self, *, find: str = '([\\s\\S]+)', replacement: str = '$0', remove: bool = False, everywhere: bool = False, columns: Any = 'first-last', invert: bool = False) -> None: ...

class RenameNominalValues(_RenameNominalValues):
    """Give labels other names. Those that then coincide become one."""
    def __init__(self, columns: Any = '', *, invert: bool = False, names: str = '', ignore_case: bool = False) -> None: ...

class Reorder(_Reorder):
    """Give the columns as listed, and drop the others. A span such as last-first runs backwards."""
    def __init__(self, columns: Any = 'first-last') -> None: ...

class ReplaceMissingValues(_ReplaceMissingValues):
    """Replace each missing value by its column's weighted mean or commonest label."""
    def __init__(self) -> None: ...

class ReplaceMissingWithUserConstant(_ReplaceMissingWithUserConstant):
    """Replace missing values by a number, a date or a label of your own."""
    def __init__(self, columns: Any = 'first-last', *, number: float = 0.0, label: str = '', date: str = '', date_format: str = "yyyy-MM-dd'T'HH:mm:ss") -> None: ...

class ReplaceWithMissingValue(_ReplaceWithMissingValue):
    """Blank cells of the training rows at random."""
    def __init__(self, columns: Any = 'first-last', *, invert: bool = False, probability: float = 0.1, random_state: int = 1) -> None: ...

class Resample(_Resample):
    """Draw a random sample of the training rows."""
    def __init__(self, *, random_state: int = 1, percentage: float = 100.0, replace: bool = True, invert: bool = False) -> None: ...

class SMOTE(_SMOTE):
    """Add training rows of one class, each between one of its rows and a near neighbour."""
    def __init__(self, *, label: Any = '0', n_neighbors: int = 5, percentage: float = 100.0, random_state: int = 1) -> None: ...

class ScreenColumns(_ScreenColumns):
    """Keep the columns that correlate most with the target, whether positively or negatively."""
    def __init__(self, *, n_columns: int = 1000) -> None: ...

class Soften(_Soften):
    """Make all columns complete numbers of a like size, with no long tails."""
    def __init__(self, *, curve: Literal['straight', 'log', 'ranks'] = 'log', n_ramps: int = 0) -> None: ...

class SortLabels(_SortLabels):
    """Declare a column's labels in alphabetical order. Every row keeps its label."""
    def __init__(self, columns: Any = 'first-last', *, invert: bool = False, case: Literal['counts', 'ignored'] = 'ignored') -> None: ...

class SparseToNonSparse(_SparseToNonSparse):
    """Store every cell."""
    def __init__(self) -> None: ...

class SpreadSubsample(_SpreadSubsample):
    """Drop rows of the common classes, until none is more than so many times the rarest."""
    def __init__(self, *, random_state: int = 1, spread: float | None = None, most_rows: int | None = None, keep_weight: bool = False) -> None: ...

class Standardize(_Standardize):
    """Give each numeric column a weighted mean of 0 and a standard deviation of 1."""
    def __init__(self) -> None: ...

class StratifiedRemoveFolds(_StratifiedRemoveFolds):
    """Like RemoveFolds, with each fold's share of every class."""
    def __init__(self, *, n_folds: int = 10, fold: int = 1, invert: bool = False, random_state: int = 0) -> None: ...

class StringToNominal(_StringToNominal):
    """Declare the texts of a column as its labels. One that was not seen in `fit` becomes missing."""
    def __init__(self, columns: Any = 'last', *, invert: bool = False) -> None: ...

class StringToWordVector(_StringToWordVector):
    """Replace columns of text by a sparse column for each common word."""
    def __init__(self, *, delimiters: str = ' \r\n\t.,;:\'"()?!', tokenizer: Literal['words', 'ngrams', 'letters', 'characters'] = 'words', min_n: int = 1, max_n: int = 3, stemmer: str | None = None, stop_words: Any = None, columns: Any = 'first-last', invert: bool = False, prefix: str = '', n_words: int = 1000, min_count: int = 1, per_class: bool = True, lower_case: bool = False, counts: bool = False, log_counts: bool = False, idf: bool = False, normalize: Literal['none', 'all', 'test'] = 'none', prune_rate: float | None = None) -> None: ...

class SubsetByExpression(_SubsetByExpression):
    """Keep the training rows for which a condition holds. A comparison with a gap is false."""
    def __init__(self, expression: str = 'true', *, second_batch: bool = False) -> None: ...

class SupervisedDiscretize(_SupervisedDiscretize):
    """Cut numeric columns where that separates the classes, for as long as a cut saves bits."""
    def __init__(self, *, columns: Any = 'first-last', invert: bool = False, binary: bool = False, bin_numbers: bool = False, precision: int = 6, count_gaps: bool = False, kononenko: bool = False) -> None: ...

class SupervisedNominalToBinary(_SupervisedNominalToBinary):
    """For a numeric target, order the labels by their mean target and mark each step up."""
    def __init__(self, *, all_labels: bool = False, as_labels: bool = False) -> None: ...

class SupervisedResample(_SupervisedResample):
    """Draw a sample within each class, keeping the class shares or evening them out."""
    def __init__(self, *, random_state: int = 1, percentage: float = 100.0, replace: bool = True, invert: bool = False, bias: float = 0.0) -> None: ...

class SwapValues(_SwapValues):
    """Exchange the places of two labels in a column's declaration. Every row keeps its label."""
    def __init__(self, column: str = 'last', *, first: Any = 'first', second: Any = 'last') -> None: ...

class TargetScores(_TargetScores):
    """Replace each column of free text, or of many labels, by what it predicts of the target."""
    def __init__(self, *, most_labels: int = 32, random_state: int = 1) -> None: ...
