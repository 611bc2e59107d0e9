"""Simple learners, for baselines and as members of ensembles."""

import lazy_loader

_EXPORTS = {
    "ibk": ["IBkClassifier", "IBkRegressor"],
    "naive_bayes": ["NaiveBayes"],
    "one_r": ["OneR"],
    "zero_r": ["ZeroRClassifier", "ZeroRRegressor"],
}

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs=_EXPORTS)
