"""Attribute selection: an evaluator scores columns, and a search decides which to try."""

import lazy_loader

_EXPORTS = {
    "best_first": ["BestFirst"],
    "cfs": ["CfsSubsetEval"],
    "chi_squared": ["ChiSquaredAttributeEval"],
    "classifier_attribute": ["ClassifierAttributeEval"],
    "classifier_subset": ["ClassifierSubsetEval"],
    "correlation": ["CorrelationAttributeEval"],
    "gain_ratio": ["GainRatioAttributeEval"],
    "greedy": ["GreedyStepwise"],
    "info_gain": ["InfoGainAttributeEval"],
    "one_r": ["OneRAttributeEval"],
    "principal_components": ["PrincipalComponentsEval"],
    "ranker": ["Ranker"],
    "relief": ["ReliefFAttributeEval"],
    "selector": ["AttributeSelection"],
    "symmetrical_uncertainty": ["SymmetricalUncertAttributeEval"],
    "wrapper": ["WrapperSubsetEval"],
}

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs=_EXPORTS)
