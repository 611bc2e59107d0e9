"""Lazy learners beyond IBk. They store the rows, and do their work when asked to predict."""

import lazy_loader

_EXPORTS = {
    "k_star": ["KStarClassifier", "KStarRegressor"],
    "lwl": ["LWLClassifier", "LWLRegressor"],
}

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs=_EXPORTS)
