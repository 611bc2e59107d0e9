"""Decision trees, regression trees and model trees."""

import lazy_loader

_EXPORTS = {
    "decision_stump": ["DecisionStumpClassifier", "DecisionStumpRegressor"],
    "j48": ["J48"],
    "m5p": ["M5P"],
    "random_tree": ["RandomTreeClassifier", "RandomTreeRegressor"],
    "rep_tree": ["REPTreeClassifier", "REPTreeRegressor"],
}

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs=_EXPORTS)
