"""The classes that a model file may name. The names are part of the format; the places are not."""

from functools import cache
from pkgutil import resolve_name
from typing import Any

from pukeko.weka.registry import components

_INTERNAL = {
    "Chain": "core.filter",
    "Cluster": "functions.clusters",
    "Column": "core.schema",
    "Committee": "meta.raced_logit_boost",
    "Compressed": "functions.svm.points",
    "ForeignClassifier": "core.foreign",
    "ForeignFilter": "core.foreign",
    "ForeignRegressor": "core.foreign",
    "Found": "selection.base",
    "JavaRandom": "core.random",
    "Kernels": "simple.densities",
    "LabelCounts": "simple.densities",
    "Machines": "functions.svm.machines",
    "Network": "functions.network",
    "Normal": "simple.densities",
    "Points": "functions.svm.points",
    "Recoding": "filters.nominal_to_binary",
    "RemoveUseless": "filters.useless",
    "Rule": "simple.one_r",
    "Scaling": "filters.scaling",
    "Schema": "core.schema",
    "Store": "simple.neighbours",
    "Table": "core.table",
    "Tree": "trees.tree",
}


@cache
def class_named(name: str) -> Any:
    """The class, or None. Besides those above, whatever a public package exports is known."""
    if name in _INTERNAL:
        return resolve_name(f"pukeko.{_INTERNAL[name]}:{name}")
    return next((kind for kind in components(name) if kind.__name__ == name), None)
