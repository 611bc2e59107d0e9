"""The figures by which learners are judged, each declared once, in MEASURES."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.schema import Column
from pukeko.core.errors import OptionError, suggestion
from pukeko.core.table import Table

_CLASSES, _NUMBERS = ("classification",), ("regression",)
_EITHER = (*_NUMBERS, *_CLASSES)


class Measure(NamedTuple):
    figure: Callable[[Any, int], float]
    """From a result and the position of the positive class. NaN where it is undefined."""
    tasks: tuple[str, ...]
    """Those that have it; first the one meant, where the target and the learners allow both."""
    lower_is_better: bool = False
    of_a_class: bool = False
    needs_costs: bool = False
    counts_labels: bool = False
    """Whether it looks only at the predicted classes."""
    favours_classes: bool = False
    """Whether it can then pay to predict another class than the likeliest."""


def _overall(attribute: str, tasks: tuple[str, ...], **traits: bool) -> Measure:
    return Measure(lambda result, _: getattr(result, attribute), tasks, **traits)


def _error(attribute: str) -> Measure:
    return _overall(attribute, _EITHER, lower_is_better=True)


def _averaged(name: str, **traits: bool) -> Measure:
    return Measure(lambda result, _: result._weighted_figures[name], _CLASSES, **traits)


def _of_a_class(name: str, **traits: bool) -> Measure:
    def figure(result: Any, positive: int) -> float:
        figures = result._class_figures
        # To find none of a class scores 0. Leaving such folds out would flatter the learner.
        if figures["recall"][positive] == 0 and math.isnan(figures[name][positive]):
            return 0.0
        return figures[name][positive]

    return Measure(figure, _CLASSES, of_a_class=True, **traits)


_OF_LABELS = {"counts_labels": True, "favours_classes": True}

MEASURES = {
    "accuracy": _overall("accuracy", _CLASSES, counts_labels=True),
    "kappa": _overall("kappa", _CLASSES, **_OF_LABELS),
    "balanced_accuracy": _overall("balanced_accuracy", _CLASSES, **_OF_LABELS),
    "weighted_kappa": _overall("weighted_kappa", _CLASSES, **_OF_LABELS),
    "log_loss": _overall("log_loss", _CLASSES, lower_is_better=True),
    "precision": _of_a_class("precision", **_OF_LABELS),
    "recall": _of_a_class("recall", **_OF_LABELS),
    "f_measure": _of_a_class("f_measure", **_OF_LABELS),
    "prc_area": _of_a_class("prc_area"),
    "weighted_precision": _averaged("precision", **_OF_LABELS),
    "weighted_recall": _averaged("recall", counts_labels=True),
    "weighted_f_measure": _averaged("f_measure", **_OF_LABELS),
    "weighted_prc_area": _averaged("prc_area"),
    "mcc": _averaged("mcc", **_OF_LABELS),
    "roc_area": _averaged("roc_area"),
    "cost": _overall(
        "average_cost", _CLASSES, lower_is_better=True, needs_costs=True, **_OF_LABELS
    ),
    "mae": _error("mae"),
    "rmse": _error("rmse"),
    "relative_absolute_error": _error("relative_absolute_error"),
    "root_relative_squared_error": _error("root_relative_squared_error"),
    "correlation": _overall("correlation", _NUMBERS),
    "r2": _overall("r2", _NUMBERS),
}


def measure_named(name: str) -> Measure:
    if not isinstance(name, str) or name not in MEASURES:
        raise OptionError(f"There is no measure {name!r}. {suggestion(str(name), MEASURES)}")
    return MEASURES[name]


def measures_for(task: str, has_costs: bool) -> dict[str, Measure]:
    return {
        name: measure
        for name, measure in MEASURES.items()
        if task in measure.tasks and (has_costs or not measure.needs_costs)
    }


def chosen_measure(name: str | None, task: str, has_costs: bool) -> str:
    """The name, once it is known to suit, or the default."""
    if name is None:
        return "cost" if has_costs else {"classification": "accuracy", "regression": "rmse"}[task]
    if task not in measure_named(name).tasks:
        advice = suggestion(name, measures_for(task, has_costs))
        raise OptionError(f"There is no measure {name!r} for {task}. {advice}")
    if MEASURES[name].needs_costs and not has_costs:
        raise OptionError(f"The measure {name!r} needs a cost matrix. Give one with --cost.")
    return name


def positive_class(table: Table, named: Any) -> str | None:
    """The one named, or else the rarest."""
    if not table.target.is_nominal:
        return None
    if named is None:
        return rarest_class(table.target, table.class_weights())
    return class_named(table.target, named)


def rarest_class(target: Column, weights: Floats) -> str | None:
    """Of those that occur. Of equally rare ones, the last by name."""
    least = weights.min(where=weights > 0, initial=np.inf)
    return max((target.texts[k] for k in np.flatnonzero(weights == least)), default=None)


def class_named(target: Column, named: Any) -> str:
    for label, text in zip(target.labels, target.texts):
        if named == label or str(named) == text:
            return text
    raise OptionError(f"There is no class {named!r}. {suggestion(str(named), target.texts)}")


def require_order_for(measure: str, table: Table) -> None:
    if measure == "weighted_kappa" and not (table.target.has_order and table.n_classes > 2):
        raise OptionError(
            "weighted_kappa needs three or more classes that have an order. Give --order for each "
            "class, from the lowest up, or make the target an ordered categorical."
        )
