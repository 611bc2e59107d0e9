"""The figures by which learners are compared."""

import math
from typing import Any

from pukeko.core.errors import OptionError, suggestion

_AVERAGED = ("precision", "recall", "f_measure", "mcc", "roc_area", "prc_area")
_ERRORS = ("mae", "rmse", "relative_absolute_error", "root_relative_squared_error")
_OF_TASK = {
    "classification": ("accuracy", "kappa", *_AVERAGED, "cost", *_ERRORS),
    "regression": ("rmse", "correlation", *_ERRORS),
}
"""The first is the default."""

MEASURES = tuple(dict.fromkeys(name for names in _OF_TASK.values() for name in names))
LOWER_IS_BETTER = {"cost", *_ERRORS}


def measure_for(measure: str | None, task: str, has_costs: bool) -> str:
    names = _OF_TASK[task]
    if measure is None:
        return "cost" if has_costs else names[0]
    if measure not in names:
        advice = suggestion(str(measure), dict.fromkeys(names))
        raise OptionError(f"There is no measure {measure!r} for {task}. {advice}")
    if measure == "cost" and not has_costs:
        raise OptionError("The measure 'cost' needs a cost matrix. Give one with --cost.")
    return measure


def figures_of(result: Any) -> dict[str, float]:
    """Those that are defined. A figure of each class is averaged by the classes' weights."""
    figures = {name: getattr(result, name, math.nan) for name in _OF_TASK[result._task]}
    if result._task == "classification":
        figures |= result.weighted_average[list(_AVERAGED)].to_dict()
        figures["cost"] = result.average_cost
    return {name: float(value) for name, value in figures.items() if math.isfinite(value)}
