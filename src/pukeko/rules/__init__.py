"""Learners of rules: ordered lists of them, and decision tables."""

import lazy_loader

_EXPORTS = {
    "_form": ["Condition", "Formula", "Rule"],
    "decision_table": ["DecisionTableClassifier", "DecisionTableRegressor"],
    "jrip": ["JRip"],
    "m5_rules": ["M5Rules"],
    "part": ["PART"],
}

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs=_EXPORTS)
