"""Decision trees, regression trees and model trees."""

import lazy_loader

_EXPORTS = {
    "decision_stump": ["DecisionStumpClassifier", "DecisionStumpRegressor"],
    "gradient_boosted": ["GradientBoostedTreesClassifier", "GradientBoostedTreesRegressor"],
    "hoeffding_tree": ["HoeffdingTree"],
    "j48": ["J48"],
    "lmt": ["LMT"],
    "m5p": ["M5P"],
    "random_tree": ["RandomTreeClassifier", "RandomTreeRegressor"],
    "rep_tree": ["REPTreeClassifier", "REPTreeRegressor"],
}

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs=_EXPORTS)
