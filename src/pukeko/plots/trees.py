"""A drawing of a small tree."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from pukeko.core.errors import OptionError
from pukeko.core.model.outline import Line
from pukeko.plots.canvas import axes, plain

MOST_LEAVES = 100


def tree(model: Any, ax: Axes | None = None) -> Axes:
    """A fitted tree or rule, from its root on the left to its leaves on the right."""
    if not hasattr(model, "_outline"):
        raise OptionError(f"{type(model).__name__} is no tree. Give one such as J48.")
    model._require_fitted()
    lines = model._outline()
    if (n_leaves := sum(line.is_leaf for line in lines)) > MOST_LEAVES:
        raise OptionError(f"{n_leaves:,} leaves are too many to draw. Use to_dot() and Graphviz.")
    ax, heights = axes(ax, ""), _heights(lines)
    text: Any = {"va": "center", "fontsize": "small"}
    for node, (line, height) in enumerate(zip(lines, heights)):
        if node:
            left = line.depth - 1
            ax.plot([left, left, line.depth], [heights[line.parent], height, height], c="0.6", lw=1)
            ax.annotate(
                plain(line.condition, 22),
                (left, height),
                (4, 6),
                textcoords="offset points",
                c="0.3",
                **text,
            )
        name, side = (line.answer, "left") if line.is_leaf else (lines[node + 1].column, "center")
        box = {"boxstyle": "round", "fc": "#e3f0e3" if line.is_leaf else "#e1eaf6", "ec": "none"}
        ax.text(
            line.depth, height, plain(name, 32 if line.is_leaf else 22), ha=side, bbox=box, **text
        )
    ax.set(xlim=(-0.5, max(line.depth for line in lines) + 1), ylim=(n_leaves - 0.5, -0.8))
    ax.set_axis_off()
    return ax


def _heights(lines: list[Line]) -> list[float]:
    """Leaves take one row each, and any other node the middle of its children."""
    heights = (np.cumsum([line.is_leaf for line in lines]) - 1.0).tolist()
    below: list[list[float]] = [[] for _ in lines]
    for node in reversed(range(len(lines))):
        if below[node]:
            heights[node] = (below[node][0] + below[node][-1]) / 2
        if node:
            below[lines[node].parent].append(heights[node])
    return heights
