"""Plots of what a model's score owes to its columns, and to the number of its rows."""

from typing import Any

from matplotlib.axes import Axes

from pukeko.core.errors import OptionError
from pukeko.evaluation.result import Result
from pukeko.plots.canvas import axes, colour, legend, plain

_MOST_BARS = 15


def importances(result: Result, ax: Axes | None = None) -> Axes:
    """The fifteen columns that matter most, each with its spread over the shuffles."""
    frame = _asked_for(result, "importances", "importance")
    shown = frame.head(_MOST_BARS)
    title = "Column importance"
    if len(shown) < len(frame):
        title += f": {len(shown)} of {len(frame):,}"
    ax, places = axes(ax, title, f"{result._setting.measure}: worse by"), range(len(shown))
    whiskers = {"ecolor": "0.25", "elinewidth": 1}
    ax.barh(places, shown["importance"], xerr=shown["spread"], color=colour(0), error_kw=whiskers)
    ax.set_yticks(places, [plain(name, 26) for name in shown.index])
    ax.set_ylim(max(len(shown), 1) - 0.4, -0.6)
    ax.axvline(0, color="grey", linewidth=0.8)
    return ax


def learning_curve(result: Result, ax: Axes | None = None) -> Axes:
    """The measure on training and on held-out rows, against the number of training rows."""
    frame = _asked_for(result, "learning_curve", "learning_curve")
    ax = axes(ax, "Learning curve", "training rows", result._setting.measure)
    lines = ax.plot(frame["rows"], frame["test"], "o-", color=colour(0))
    lines += ax.plot(frame["rows"], frame["training"], ".--", color=colour(1))
    ax.set_xlim(left=0)
    legend(ax, lines, ["held-out rows", "training rows"])
    return ax


def _asked_for(result: Result, name: str, keyword: str) -> Any:
    if (frame := getattr(result, name, None)) is None:
        raise OptionError(f"This result has no {name}. Pass {keyword}=True to cross_validate.")
    return frame
