# Written by tools/regenerate.py. Edits here are lost.
# ruff: noqa
# fmt: off
from collections.abc import Callable, Sequence
from typing import Any, Literal

from sklearn.base import BaseEstimator

from pukeko.meta.adaboost import AdaBoostM1 as _AdaBoostM1
from pukeko.meta.additive_regression import AdditiveRegression as _AdditiveRegression
from pukeko.meta.attribute_selected import AttributeSelectedClassifier as _AttributeSelectedClassifier
from pukeko.meta.attribute_selected import AttributeSelectedRegressor as _AttributeSelectedRegressor
from pukeko.meta.bagging import BaggingClassifier as _BaggingClassifier
from pukeko.meta.bagging import BaggingRegressor as _BaggingRegressor
from pukeko.meta.parameter_selection import CVParameterSelectionClassifier as _CVParameterSelectionClassifier
from pukeko.meta.parameter_selection import CVParameterSelectionRegressor as _CVParameterSelectionRegressor
from pukeko.meta.via_regression import ClassificationViaRegression as _ClassificationViaRegression
from pukeko.meta.cost_sensitive import CostSensitiveClassifier as _CostSensitiveClassifier
from pukeko.meta.decorate import Decorate as _Decorate
from pukeko.meta.ensemble_selection import EnsembleSelectionClassifier as _EnsembleSelectionClassifier
from pukeko.meta.ensemble_selection import EnsembleSelectionRegressor as _EnsembleSelectionRegressor
from pukeko.meta.filtered import FilteredClassifier as _FilteredClassifier
from pukeko.meta.filtered import FilteredRegressor as _FilteredRegressor
from pukeko.meta.grading import Grading as _Grading
from pukeko.meta.input_mapped import InputMappedClassifier as _InputMappedClassifier
from pukeko.meta.input_mapped import InputMappedRegressor as _InputMappedRegressor
from pukeko.meta.iterative_optimizer import IterativeClassifierOptimizer as _IterativeClassifierOptimizer
from pukeko.meta.iterative_optimizer import IterativeRegressorOptimizer as _IterativeRegressorOptimizer
from pukeko.meta.log_scaled import LogScaledRegression as _LogScaledRegression
from pukeko.meta.logit_boost import LogitBoost as _LogitBoost
from pukeko.meta.meta_cost import MetaCost as _MetaCost
from pukeko.meta.multiboost import MultiBoostAB as _MultiBoostAB
from pukeko.meta.multi_class import MultiClassClassifier as _MultiClassClassifier
from pukeko.meta.multi_class_updateable import MultiClassClassifierUpdateable as _MultiClassClassifierUpdateable
from pukeko.meta.multi_scheme import MultiSchemeClassifier as _MultiSchemeClassifier
from pukeko.meta.multi_scheme import MultiSchemeRegressor as _MultiSchemeRegressor
from pukeko.meta.ordinal import OrdinalClassClassifier as _OrdinalClassClassifier
from pukeko.meta.raced_logit_boost import RacedIncrementalLogitBoost as _RacedIncrementalLogitBoost
from pukeko.meta.random_committee import RandomCommitteeClassifier as _RandomCommitteeClassifier
from pukeko.meta.random_committee import RandomCommitteeRegressor as _RandomCommitteeRegressor
from pukeko.meta.random_forest import RandomForestClassifier as _RandomForestClassifier
from pukeko.meta.random_forest import RandomForestRegressor as _RandomForestRegressor
from pukeko.meta.random_subspace import RandomSubSpaceClassifier as _RandomSubSpaceClassifier
from pukeko.meta.random_subspace import RandomSubSpaceRegressor as _RandomSubSpaceRegressor
from pukeko.meta.randomizable_filtered import RandomizableFilteredClassifier as _RandomizableFilteredClassifier
from pukeko.meta.randomizable_filtered import RandomizableFilteredRegressor as _RandomizableFilteredRegressor
from pukeko.meta.by_discretization import RegressionByDiscretization as _RegressionByDiscretization
from pukeko.meta.stacking_c import StackingC as _StackingC
from pukeko.meta.stacking import StackingClassifier as _StackingClassifier
from pukeko.meta.stacking import StackingRegressor as _StackingRegressor
from pukeko.meta.threshold_selector import ThresholdSelector as _ThresholdSelector
from pukeko.meta.vote import VoteClassifier as _VoteClassifier
from pukeko.meta.vote import VoteRegressor as _VoteRegressor
from pukeko.meta.weights_handler import WeightedInstancesHandlerWrapperClassifier as _WeightedInstancesHandlerWrapperClassifier
from pukeko.meta.weights_handler import WeightedInstancesHandlerWrapperRegressor as _WeightedInstancesHandlerWrapperRegressor

class AdaBoostM1(_AdaBoostM1):
    """Boosting: each round gives more weight to the rows that the last member got wrong."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, n_estimators: int = 10, weight_mass: int = 100, resample: bool = False, redraw: bool = False, random_state: int = 1) -> None: ...

class AdditiveRegression(_AdditiveRegression):
    """Gradient boosting: start from the mean, and fit each member to the residuals."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, n_estimators: int = 10, learning_rate: float = 1.0, absolute_error: bool = False) -> None: ...

class AttributeSelectedClassifier(_AttributeSelectedClassifier):
    """Choose the useful columns from the training rows, and learn from those alone."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, evaluator: BaseEstimator | None = None, search: BaseEstimator | None = None) -> None: ...

class AttributeSelectedRegressor(_AttributeSelectedRegressor):
    """Like AttributeSelectedClassifier, for numbers."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, evaluator: BaseEstimator | None = None, search: BaseEstimator | None = None) -> None: ...

class BaggingClassifier(_BaggingClassifier):
    """Train each member on its own bootstrap sample, and average their answers."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, n_estimators: int = 10, bag_percent: int = 100, oob_score: bool = False, describe_members: bool = False, random_state: int = 1, copies_as_weights: bool = False, count_votes: bool = False) -> None: ...

class BaggingRegressor(_BaggingRegressor):
    """Like BaggingClassifier, with the mean of the members' numbers."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, n_estimators: int = 10, bag_percent: int = 100, oob_score: bool = False, describe_members: bool = False, random_state: int = 1, copies_as_weights: bool = False) -> None: ...

class CVParameterSelectionClassifier(_CVParameterSelectionClassifier):
    """Try every combination of some settings by inner cross-validation, and keep the best."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, measure: Literal['error', 'accuracy', 'kappa', 'balanced_accuracy', 'weighted_kappa', 'log_loss', 'precision', 'recall', 'f_measure', 'prc_area', 'weighted_precision', 'weighted_recall', 'weighted_f_measure', 'weighted_prc_area', 'mcc', 'roc_area', 'cost', 'mae', 'rmse', 'relative_absolute_error', 'root_relative_squared_error'] = 'error', ranges: Any = None, param_grid: Any = None, cv: Any = 10, random_state: int = 1, positive: Any = None, cost: Any = None) -> None: ...

class CVParameterSelectionRegressor(_CVParameterSelectionRegressor):
    """Like CVParameterSelectionClassifier, by the root mean squared error."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, measure: Literal['error', 'mae', 'rmse', 'relative_absolute_error', 'root_relative_squared_error', 'correlation', 'r2'] = 'error', ranges: Any = None, param_grid: Any = None, cv: Any = 10, random_state: int = 1) -> None: ...

class ClassificationViaRegression(_ClassificationViaRegression):
    """Fit a regression to each class's 0 and 1, and predict the class with the largest output."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, pairwise: bool = False) -> None: ...

class CostSensitiveClassifier(_CostSensitiveClassifier):
    """Weight each training row by what a mistake on it costs, or predict the cheapest class."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, cost: Any = None, cost_folder: str = '.', random_state: int = 1, minimize_expected_cost: bool = False) -> None: ...

class Decorate(_Decorate):
    """Add members that learn from the real rows, and from made-up rows that contradict the others."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, n_estimators: int = 15, max_trials: int = 10, artificial_share: float = 1.0, random_state: int = 1) -> None: ...

class EnsembleSelectionClassifier(_EnsembleSelectionClassifier):
    """Train all members on the same folds, and blend those whose held-out answers do best together."""
    def __init__(self, estimators: Sequence[BaseEstimator | tuple[str, BaseEstimator]] | None = None, *, n_jobs: int | None = None, random_state: int = 1, measure: Literal['log_loss', 'accuracy', 'kappa', 'balanced_accuracy', 'weighted_kappa', 'precision', 'recall', 'f_measure', 'prc_area', 'weighted_precision', 'weighted_recall', 'weighted_f_measure', 'weighted_prc_area', 'mcc', 'roc_area', 'cost', 'mae', 'rmse', 'relative_absolute_error', 'root_relative_squared_error'] = 'log_loss', cv: Any = 8, n_folds_used: int | None = None, most_rows: int | None = None, n_steps: int = 12, counts: Any = None, filter: BaseEstimator | None = None, positive: Any = None, cost: Any = None) -> None: ...

class EnsembleSelectionRegressor(_EnsembleSelectionRegressor):
    """Like EnsembleSelectionClassifier, with a weighted mean of the members' numbers."""
    def __init__(self, estimators: Sequence[BaseEstimator | tuple[str, BaseEstimator]] | None = None, *, n_jobs: int | None = None, random_state: int = 1, measure: Literal['rmse', 'mae', 'relative_absolute_error', 'root_relative_squared_error', 'correlation', 'r2'] = 'rmse', cv: Any = 8, n_folds_used: int | None = None, most_rows: int | None = None, n_steps: int = 12, counts: Any = None, filter: BaseEstimator | None = None) -> None: ...

class FilteredClassifier(_FilteredClassifier):
    """Pass the rows through a filter before the learner, fitting both to the training rows alone."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, random_state: int = 1, filter: BaseEstimator | None = None) -> None: ...

class FilteredRegressor(_FilteredRegressor):
    """Like FilteredClassifier, for numbers."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, random_state: int = 1, filter: BaseEstimator | None = None) -> None: ...

class Grading(_Grading):
    """Each member has a grader, which learns from the original columns when that member is right."""
    def __init__(self, estimators: Sequence[BaseEstimator | tuple[str, BaseEstimator]] | None = None, *, n_jobs: int | None = None, random_state: int = 1, cv: Any = 10, final_estimator: BaseEstimator | None = None) -> None: ...

class InputMappedClassifier(_InputMappedClassifier):
    """Predict rows that lack some of the training columns, or have them as another kind."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, ignore_case: bool = False, trim: bool = False) -> None: ...

class InputMappedRegressor(_InputMappedRegressor):
    """Like InputMappedClassifier, for numbers."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, ignore_case: bool = False, trim: bool = False) -> None: ...

class IterativeClassifierOptimizer(_IterativeClassifierOptimizer):
    """Grow a booster or a network on inner folds, and stop where the held-out rows do best."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, measure: Literal['rmse', 'mae', 'relative_absolute_error', 'root_relative_squared_error', 'correct', 'incorrect', 'kappa', 'tp_rate', 'fp_rate', 'precision', 'recall', 'f_measure', 'mcc', 'roc_area', 'prc_area', 'log_loss'] = 'rmse', cv: Any = 10, n_runs: int = 1, percentage: float | None = None, shuffle: bool = True, patience: int = 50, step: int = 1, average: bool = False, positive: int | None = None, random_state: int = 1) -> None: ...

class IterativeRegressorOptimizer(_IterativeRegressorOptimizer):
    """Like IterativeClassifierOptimizer, for numbers."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, measure: Literal['rmse', 'mae', 'relative_absolute_error', 'root_relative_squared_error', 'correlation'] = 'rmse', cv: Any = 10, n_runs: int = 1, percentage: float | None = None, shuffle: bool = True, patience: int = 50, step: int = 1, average: bool = False, positive: int | None = None, random_state: int = 1) -> None: ...

class LogScaledRegression(_LogScaledRegression):
    """Let the base learner predict the logarithm of a target such as a price, and undo that."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None) -> None: ...

class LogitBoost(_LogitBoost):
    """Boosting as Newton's method on the likelihood, for any number of classes."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, resample: bool = False, random_state: int = 1, n_estimators: int = 10, learning_rate: float = 1.0, response_bound: float = 3.0, weight_mass: int = 100, tol: float | None = None, start_from_prior: bool = False) -> None: ...

class MetaCost(_MetaCost):
    """Relabel each training row with its cheapest class, as bagging estimates it, and learn that."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, cost: Any = None, cost_folder: str = '.', random_state: int = 1, n_estimators: int = 10, bag_percent: int = 100) -> None: ...

class MultiBoostAB(_MultiBoostAB):
    """AdaBoostM1 in sub-committees, each of which starts from random weights."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, n_estimators: int = 10, weight_mass: int = 100, resample: bool = False, redraw: bool = False, random_state: int = 1, n_committees: int = 3, committee_size: int | None = None) -> None: ...

class MultiClassClassifier(_MultiClassClassifier):
    """Split many classes into two-class problems: one against all, by pairs, or by a code."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, method: Literal['one_vs_all', 'random_code', 'exhaustive_code', 'one_vs_one'] = 'one_vs_all', width_factor: float = 2.0, code: Any = None, decoding: Literal['sum', 'log_loss', 'hamming'] = 'sum', coupling: bool = False, random_state: int = 1) -> None: ...

class MultiClassClassifierUpdateable(_MultiClassClassifierUpdateable):
    """MultiClassClassifier whose members can go on learning, so that it has `partial_fit`."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, method: Literal['one_vs_all', 'random_code', 'exhaustive_code', 'one_vs_one'] = 'one_vs_all', width_factor: float = 2.0, code: Any = None, decoding: Literal['sum', 'log_loss', 'hamming'] = 'sum', coupling: bool = False, random_state: int = 1) -> None: ...

class MultiSchemeClassifier(_MultiSchemeClassifier):
    """Keep the one learner with the least error, on inner folds or on the training rows."""
    def __init__(self, estimators: Sequence[BaseEstimator | tuple[str, BaseEstimator]] | None = None, *, n_jobs: int | None = None, measure: Literal['error', 'accuracy', 'kappa', 'balanced_accuracy', 'weighted_kappa', 'log_loss', 'precision', 'recall', 'f_measure', 'prc_area', 'weighted_precision', 'weighted_recall', 'weighted_f_measure', 'weighted_prc_area', 'mcc', 'roc_area', 'cost', 'mae', 'rmse', 'relative_absolute_error', 'root_relative_squared_error'] = 'error', random_state: int = 1, cv: Any = None, positive: Any = None, cost: Any = None) -> None: ...

class MultiSchemeRegressor(_MultiSchemeRegressor):
    """Like MultiSchemeClassifier, by the root mean squared error."""
    def __init__(self, estimators: Sequence[BaseEstimator | tuple[str, BaseEstimator]] | None = None, *, n_jobs: int | None = None, measure: Literal['error', 'mae', 'rmse', 'relative_absolute_error', 'root_relative_squared_error', 'correlation', 'r2'] = 'error', random_state: int = 1, cv: Any = None) -> None: ...

class OrdinalClassClassifier(_OrdinalClassClassifier):
    """For ordered classes, learn for each whether a row reaches it, and take the differences."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, smoothing: bool = True, order: Any = None) -> None: ...

class RacedIncrementalLogitBoost(_RacedIncrementalLogitBoost):
    """LogitBoost for data that does not fit in memory: each round sees only the latest chunk."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, resample: bool = False, random_state: int = 1, min_chunk: int = 500, max_chunk: int = 2000, validation_size: int = 1000, pruning: Literal['none', 'likelihood'] = 'likelihood') -> None: ...

class RandomCommitteeClassifier(_RandomCommitteeClassifier):
    """Average the answers of members that differ only in their seeds."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, n_estimators: int = 10, random_state: int = 1) -> None: ...

class RandomCommitteeRegressor(_RandomCommitteeRegressor):
    """Like RandomCommitteeClassifier, with the mean of the members' numbers."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, n_estimators: int = 10, random_state: int = 1) -> None: ...

class RandomForestClassifier(_RandomForestClassifier):
    """Bagging of unpruned trees that each choose among a few random columns at every node."""
    def __init__(self, *, n_jobs: int | None = None, n_estimators: int = 100, bag_percent: int = 100, oob_score: bool = False, describe_members: bool = False, random_state: int = 1, max_features: int | None = None, min_weight: float = 1.0, min_variance: float = 0.001, max_depth: int | None = None, n_folds: int | None = None, abstain: bool = False, random_ties: bool = False, describe_importance: bool = False) -> None: ...

class RandomForestRegressor(_RandomForestRegressor):
    """Like RandomForestClassifier, with the mean of the trees' numbers."""
    def __init__(self, *, n_jobs: int | None = None, n_estimators: int = 100, bag_percent: int = 100, oob_score: bool = False, describe_members: bool = False, random_state: int = 1, max_features: int | None = None, min_weight: float = 1.0, min_variance: float = 0.001, max_depth: int | None = None, n_folds: int | None = None, abstain: bool = False, random_ties: bool = False, describe_importance: bool = False) -> None: ...

class RandomSubSpaceClassifier(_RandomSubSpaceClassifier):
    """Average members that each learn from a random subset of the columns."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, size: float = 0.5, n_estimators: int = 10, random_state: int = 1) -> None: ...

class RandomSubSpaceRegressor(_RandomSubSpaceRegressor):
    """Like RandomSubSpaceClassifier, with the mean of the members' numbers."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, size: float = 0.5, n_estimators: int = 10, random_state: int = 1) -> None: ...

class RandomizableFilteredClassifier(_RandomizableFilteredClassifier):
    """FilteredClassifier, by default a nearest neighbour among random projections of the rows."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, random_state: int = 1, filter: BaseEstimator | None = None) -> None: ...

class RandomizableFilteredRegressor(_RandomizableFilteredRegressor):
    """Like RandomizableFilteredClassifier, for numbers."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, random_state: int = 1, filter: BaseEstimator | None = None) -> None: ...

class RegressionByDiscretization(_RegressionByDiscretization):
    """Cut the target into bins, classify, and average the bins' means by their probabilities."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, n_bins: int = 10, equal_frequency: bool = False, drop_empty: bool = False, median: bool = False) -> None: ...

class StackingC(_StackingC):
    """Stacking in which the model for a class sees only the members' probabilities for that class."""
    def __init__(self, estimators: Sequence[BaseEstimator | tuple[str, BaseEstimator]] | None = None, *, n_jobs: int | None = None, random_state: int = 1, cv: Any = 10, final_estimator: BaseEstimator | None = None) -> None: ...

class StackingClassifier(_StackingClassifier):
    """Train a top learner on the members' answers, to learn how they are best combined."""
    def __init__(self, estimators: Sequence[BaseEstimator | tuple[str, BaseEstimator]] | None = None, *, n_jobs: int | None = None, random_state: int = 1, cv: Any = 10, final_estimator: BaseEstimator | None = None) -> None: ...

class StackingRegressor(_StackingRegressor):
    """Like StackingClassifier, with one column for each member's number."""
    def __init__(self, estimators: Sequence[BaseEstimator | tuple[str, BaseEstimator]] | None = None, *, n_jobs: int | None = None, random_state: int = 1, cv: Any = 10, final_estimator: BaseEstimator | None = None) -> None: ...

class ThresholdSelector(_ThresholdSelector):
    """For two classes, move the threshold away from one half to where a measure is best."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, positive: Literal['first', 'second', 'rarer', 'commoner', 'by_name'] = 'by_name', label: Any = None, tune_on: Literal['all_folds', 'one_fold', 'training'] = 'one_fold', cv: Any = 3, measure: Literal['f_measure', 'accuracy', 'true_positives', 'true_negatives', 'tp_rate', 'precision', 'recall'] = 'f_measure', stretch: Literal['whole', 'observed'] = 'whole', threshold: float | None = None, random_state: int = 1) -> None: ...

class VoteClassifier(_VoteClassifier):
    """Combine different learners by a fixed rule, such as the average of their probabilities."""
    def __init__(self, estimators: Sequence[BaseEstimator | tuple[str, BaseEstimator]] | None = None, *, n_jobs: int | None = None, random_state: int = 1, rule: Literal['average', 'minimum', 'maximum', 'product', 'majority'] = 'average', describe_members: bool = True) -> None: ...

class VoteRegressor(_VoteRegressor):
    """Like VoteClassifier, with the mean, median, least or greatest of the members' numbers."""
    def __init__(self, estimators: Sequence[BaseEstimator | tuple[str, BaseEstimator]] | None = None, *, n_jobs: int | None = None, random_state: int = 1, rule: Literal['average', 'minimum', 'maximum', 'median'] = 'average', describe_members: bool = True) -> None: ...

class WeightedInstancesHandlerWrapperClassifier(_WeightedInstancesHandlerWrapperClassifier):
    """Draw rows in proportion to their weights, for a learner that is blind to them."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, always: bool = False, random_state: int = 1) -> None: ...

class WeightedInstancesHandlerWrapperRegressor(_WeightedInstancesHandlerWrapperRegressor):
    """Like WeightedInstancesHandlerWrapperClassifier, for numbers."""
    def __init__(self, estimator: BaseEstimator | None = None, *, n_jobs: int | None = None, always: bool = False, random_state: int = 1) -> None: ...
