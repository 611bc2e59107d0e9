"""The classes that a model file may name. The names are part of the format; the places are not."""

from functools import cache
from pkgutil import resolve_name
from typing import Any

from pukeko.schemes.registry import components

_INTERNAL = {
    "Chain": "core.filter",
    "Cluster": "functions._solvers.clusters",
    "Column": "core.data.schema",
    "Committee": "meta.raced_logit_boost",
    "Compressed": "functions._svm.points",
    "ForeignClassifier": "core.model.foreign",
    "ForeignFilter": "core.model.foreign",
    "ForeignRegressor": "core.model.foreign",
    "Found": "selection._base",
    "JavaRandom": "core.compat.random",
    "Kernels": "simple._densities",
    "LabelCounts": "simple._densities",
    "Machines": "functions._svm.machines",
    "Network": "functions._solvers.network",
    "Normal": "simple._densities",
    "Points": "functions._svm.points",
    "Recoding": "filters.columns.nominal_to_binary",
    "RemoveUseless": "filters.columns.remove_useless",
    "Rule": "simple.one_r",
    "Scaling": "core.data.scaling",
    "Schema": "core.data.schema",
    "Store": "simple._neighbours",
    "Table": "core.table",
    "Tree": "trees._growing.tree",
}


@cache
def class_named(name: str) -> Any:
    """The class, or None. Besides those above, whatever a public package exports is known."""
    if name in _INTERNAL:
        return resolve_name(f"pukeko.{_INTERNAL[name]}:{name}")
    return next((kind for kind in components(name) if kind.__name__ == name), None)
