"""Attribute selection: an evaluator scores columns, and a search decides which to try."""

import lazy_loader

_EXPORTS = {
    "best_first": ["BestFirst"],
    "cfs": ["CfsSubsetEval"],
    "greedy": ["GreedyStepwise"],
    "information": ["GainRatioAttributeEval", "InfoGainAttributeEval"],
    "ranker": ["Ranker"],
    "selector": ["AttributeSelection"],
    "wrapper": ["WrapperSubsetEval"],
}

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs=_EXPORTS)
