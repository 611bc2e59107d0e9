"""Meta learners, which build on other learners: pukeko's or any of scikit-learn's."""

import lazy_loader

_EXPORTS = {
    "adaboost": ["AdaBoostM1"],
    "additive_regression": ["AdditiveRegression"],
    "attribute_selected": ["AttributeSelectedClassifier", "AttributeSelectedRegressor"],
    "bagging": ["BaggingClassifier", "BaggingRegressor"],
    "by_discretization": ["RegressionByDiscretization"],
    "cost_sensitive": ["CostSensitiveClassifier"],
    "decorate": ["Decorate"],
    "ensemble_selection": ["EnsembleSelectionClassifier", "EnsembleSelectionRegressor"],
    "filtered": ["FilteredClassifier", "FilteredRegressor"],
    "grading": ["Grading"],
    "input_mapped": ["InputMappedClassifier", "InputMappedRegressor"],
    "iterative_optimizer": ["IterativeClassifierOptimizer", "IterativeRegressorOptimizer"],
    "log_scaled": ["LogScaledRegression"],
    "logit_boost": ["LogitBoost"],
    "meta_cost": ["MetaCost"],
    "multi_class": ["MultiClassClassifier"],
    "multi_class_updateable": ["MultiClassClassifierUpdateable"],
    "multi_scheme": ["MultiSchemeClassifier", "MultiSchemeRegressor"],
    "multiboost": ["MultiBoostAB"],
    "ordinal": ["OrdinalClassClassifier"],
    "parameter_selection": ["CVParameterSelectionClassifier", "CVParameterSelectionRegressor"],
    "raced_logit_boost": ["RacedIncrementalLogitBoost"],
    "random_committee": ["RandomCommitteeClassifier", "RandomCommitteeRegressor"],
    "random_forest": ["RandomForestClassifier", "RandomForestRegressor"],
    "random_subspace": ["RandomSubSpaceClassifier", "RandomSubSpaceRegressor"],
    "randomizable_filtered": ["RandomizableFilteredClassifier", "RandomizableFilteredRegressor"],
    "stacking": ["StackingClassifier", "StackingRegressor"],
    "stacking_c": ["StackingC"],
    "threshold_selector": ["ThresholdSelector"],
    "via_regression": ["ClassificationViaRegression"],
    "vote": ["VoteClassifier", "VoteRegressor"],
    "weights_handler": [
        "WeightedInstancesHandlerWrapperClassifier",
        "WeightedInstancesHandlerWrapperRegressor",
    ],
}

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs=_EXPORTS)
