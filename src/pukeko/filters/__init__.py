"""Filters: preprocessing as scikit-learn transformers."""

import lazy_loader

_EXPORTS = {
    "columns.discretize": ["Discretize", "SupervisedDiscretize"],
    "columns.nominal_to_binary": ["NominalToBinary", "SupervisedNominalToBinary"],
    "columns.normalize": ["Normalize"],
    "columns.numeric_to_nominal": ["NumericToNominal"],
    "columns.polynomial_expansion": ["PolynomialExpansion"],
    "columns.random_projection": ["RandomProjection"],
    "columns.remove": ["Remove"],
    "columns.replace_missing": ["ReplaceMissingValues"],
    "columns.standardize": ["Standardize"],
    "multi_filter": ["AllFilter", "MultiFilter"],
    "rows.class_balancer": ["ClassBalancer"],
    "rows.resample": ["Resample", "SupervisedResample"],
    "rows.spread_subsample": ["SpreadSubsample"],
    "text.string_to_word_vector": ["StringToWordVector"],
}

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs=_EXPORTS)
