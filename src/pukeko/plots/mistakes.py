"""Plots of where a model goes wrong."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from pukeko.core.data.encoding import encode
from pukeko.core.data.statistics import column_values
from pukeko.core.errors import DataError, OptionError, suggestion
from pukeko.core.table import Table
from pukeko.evaluation.classes import ClassificationResult
from pukeko.evaluation.numbers import RegressionResult
from pukeko.evaluation.result import Result
from pukeko.plots.canvas import axes, colour, legend, plain
from pukeko.plots.results import require_result

_MANY_POINTS = 2000


def predicted_against_actual(result: RegressionResult, ax: Axes | None = None) -> Axes:
    """Each row's prediction against its target. A perfect model would lie on the diagonal."""
    require_result(result, RegressionResult)
    name = result._target.name
    ax = axes(ax, "Predicted against actual", f"actual {name}", f"predicted {name}")
    is_many = len(result.actual) > _MANY_POINTS
    ax.scatter(result.actual, result.predictions, s=9, alpha=0.5, lw=0, rasterized=is_many)
    ax.axline((ax.get_xlim()[0],) * 2, slope=1, color="grey", ls=":")
    return ax


def errors(result: Result, X: Any, across: str, up: str, ax: Axes | None = None) -> Axes:
    """The test rows over two columns of X. Wrong labels are crosses; large errors, large dots."""
    require_result(result, Result)
    table = encode(X)
    if len(table) <= result.rows.max(initial=-1):
        raise DataError(f"X has only {len(table)} rows. Give the table that was tested.")
    ax = axes(ax, "Errors", across, up)
    x, y = (
        _places(table.take(result.rows), name, axis)
        for name, axis in ((across, ax.xaxis), (up, ax.yaxis))
    )
    if isinstance(result, ClassificationResult):
        _draw_labels(ax, result, x, y)
    else:
        misses = result._outputs - result._y
        areas = 4 + 120 * np.abs(misses) / (np.nanmax(np.abs(misses), initial=0) or 1)
        sides = enumerate((misses > 0, misses <= 0))
        dots = [
            ax.scatter(x[at], y[at], areas[at], color=colour(k), alpha=0.6, lw=0) for k, at in sides
        ]
        legend(ax, dots, ["too high", "too low"])
    return ax


def _draw_labels(ax: Axes, result: ClassificationResult, x: np.ndarray, y: np.ndarray) -> None:
    is_right, dots = result._predicted == result._y, []
    for k in range(len(result.classes)):
        right, wrong = (result._y == k) & is_right, (result._y == k) & ~is_right
        dots.append(ax.scatter(x[right], y[right], 10, color=colour(k), alpha=0.45, lw=0))
        ax.scatter(x[wrong], y[wrong], 32, color=colour(k), marker="x", zorder=3)
    cross = ax.scatter([], [], 32, color="k", marker="x")
    legend(ax, [*dots, cross], [*map(plain, result._target.texts), "wrong"])


def _places(table: Table, name: str, axis: Any) -> np.ndarray:
    """Labels are shaken apart."""
    if name not in table.schema.names:
        raise OptionError(f"There is no column {name!r}. {suggestion(name, table.schema.names)}")
    position = table.schema.names.index(name)
    values, texts = column_values(table, position), table.schema[position].texts
    if not texts:
        return values
    axis.set_ticks(range(len(texts)), [plain(text, 16) for text in texts])
    return values + np.random.default_rng(position).uniform(-0.3, 0.3, len(values))
