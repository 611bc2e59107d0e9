"""Plots of what one class's probabilities are worth. It is the rarest, unless one is named."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from pukeko.evaluation.classes import ClassificationResult
from pukeko.plots.canvas import axes, colour, legend, plain
from pukeko.plots.results import require_result

_CHANCE: Any = {"linestyle": ":", "color": "grey"}
_LEAST_FLAGGED = 0.02  # the lift of fewer rows is mostly noise


def lift(result: ClassificationResult, positive: Any = None, ax: Axes | None = None) -> Axes:
    """How many times commoner a class is among the rows that score highest than among all."""
    title = _title("Lift", result, positive)
    ax = axes(ax, title, "rows flagged, from the likeliest down", "lift")
    table = result.thresholds(positive)
    flagged, found = (np.append(0, table[name]) for name in ("flagged", "recall"))
    shares = np.linspace(_LEAST_FLAGGED, 1, 197)
    ax.plot(shares, np.interp(shares, flagged, found) / shares, color=colour(0))
    ax.axhline(1, **_CHANCE)
    ax.set(xlim=(0, 1), ylim=(0, None))
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    return ax


def thresholds(
    result: ClassificationResult, positive: Any = None, cost: Any = None, ax: Axes | None = None
) -> Axes:
    """The average cost at each threshold, or without costs the share of mistakes, and the best."""
    title = _title("Thresholds", result, positive)
    best = result.best_threshold(positive, cost)
    table = result.thresholds(positive, cost, np.union1d(np.linspace(0, 1, 501), best))
    has_costs = "average_cost" in table
    losses = table["average_cost"] if has_costs else 1 - table["accuracy"]
    ax = axes(ax, title, _score_name(result), "average cost" if has_costs else "error rate")
    ax.plot(table.index, losses, color=colour(0))
    point = ax.plot(best, losses[best], "o", color=colour(1))
    ax.set(xlim=(0, 1), ylim=(0, None))
    legend(ax, point, [f"least: {losses[best]:.3g}, from {best:.3g}"])
    return ax


def cost_curve(result: ClassificationResult, positive: Any = None, ax: Axes | None = None) -> Axes:
    """The least expected cost for any class shares and costs, under that of a constant answer."""
    title = _title("Cost curve", result, positive)
    ax = axes(ax, title, "share of possible cost due to misses", "normalised expected cost")
    curve = result.cost_curve(positive)
    lines = ax.plot(curve.index, curve, color=colour(0))
    lines += ax.plot([0, 0.5, 1], [0, 0.5, 0], **_CHANCE)
    ax.set(xlim=(0, 1), ylim=(0, 0.62))
    legend(ax, lines, ["at the best threshold", "always one answer"])
    return ax


def calibration(
    result: ClassificationResult, positive: Any = None, bins: int = 10, ax: Axes | None = None
) -> Axes:
    """How often a class occurs against its probability. A point's area grows with its rows."""
    title = _title("Calibration", result, positive)
    ax = axes(ax, title, _score_name(result), "observed share")
    table = result.calibration(positive, bins)
    areas = 8 + 160 * table["weight"] / table["weight"].max()
    ax.plot([0, 1], [0, 1], **_CHANCE)
    ax.plot(table["predicted"], table["observed"], color=colour(0), linewidth=1)
    ax.scatter(table["predicted"], table["observed"], areas, color=colour(0), zorder=3)
    ax.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.05))
    return ax


def _title(what: str, result: ClassificationResult, positive: Any) -> str:
    require_result(result, ClassificationResult)
    return f"{what} for {plain(result._positive_text(positive), 22)}"


def _score_name(result: ClassificationResult) -> str:
    return "output (not a probability)" if result.probability_caveat else "predicted probability"
