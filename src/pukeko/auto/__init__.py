"""The best model of a table, within a budget of time."""

import lazy_loader

_EXPORTS = {"learner": ["AutoClassifier", "AutoRegressor"]}

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs=_EXPORTS)
