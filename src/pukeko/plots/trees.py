"""A drawing of a small tree."""

import warnings
from typing import Any

from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from pukeko.core.errors import OptionError
from pukeko.plots.canvas import axes, plain
from pukeko.plots.tree_layout import Node, laid_out, model_inside

MOST_LEAVES = 100
_FONT, _ROW = 9.0, 2.4  # points, and ems for each leaf
_POINTS_AN_INCH = 72


def tree(model: Any, ax: Axes | None = None) -> Axes:
    """A fitted tree or rule, from its root on the left to its leaves on the right.

    It may stand inside a FilteredClassifier or the like. Without `ax`, the figure is as large as
    the tree needs; with one, the text shrinks to fit.
    """
    nodes = _nodes_of(model)
    needed = size_for(nodes)
    is_new, ax = ax is None, axes(ax, "")
    figure: Any = ax.get_figure()
    if is_new:
        figure.set_size_inches(needed)
    ax.set_axis_off()
    figure.draw_without_rendering()  # which settles the size of the axes
    room = ax.get_window_extent().size / figure.dpi
    font = _FONT * min(1, *(room / needed))
    text: Any = {"fontsize": font, "va": "center"}
    # In rows, which grow apart in tall axes, while a condition must stay by its line.
    lift = 0.28 * (font / _FONT) * (needed[1] / room[1])
    for node in nodes:
        if node.parent >= 0:
            fork, height = nodes[node.parent].fork, nodes[node.parent].height
            across = [nodes[node.parent].left, fork, fork, node.left]
            ax.plot(across, [height, height, node.height, node.height], c="0.6", lw=1)
            ax.text(fork + 0.4, node.height - lift, plain(node.condition), c="0.25", **text)
        box = {"boxstyle": "round", "fc": "#e3f0e3" if node.is_leaf else "#e1eaf6", "ec": "none"}
        ax.text(node.left, node.height, plain(node.text), bbox=box, **text)
    lowest = max(node.height for node in nodes)
    ax.set(xlim=(0, max(node.fork for node in nodes)), ylim=(lowest + 0.5, -0.7))
    return ax


def size_for(nodes: list[Node]) -> tuple[float, float]:
    """In inches."""
    ems = max(node.fork for node in nodes), _ROW * (max(node.height for node in nodes) + 1.2)
    return ems[0] * _FONT / _POINTS_AN_INCH, ems[1] * _FONT / _POINTS_AN_INCH


def _nodes_of(model: Any) -> list[Node]:
    if hasattr(model, "_require_fitted"):
        model._require_fitted()
    if not hasattr(inner := model_inside(model), "_outline"):
        raise OptionError(f"{type(inner).__name__} is no tree. Give one such as J48.")
    lines = inner._outline()
    if (n_leaves := sum(line.is_leaf for line in lines)) > MOST_LEAVES:
        raise OptionError(f"{n_leaves:,} leaves are too many to draw. Use to_dot() and Graphviz.")
    return laid_out(lines, ems_of)


def ems_of(text: str) -> float:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        shown = "".join(c if c.isprintable() else " " for c in text)
        return text_to_path.get_text_width_height_descent(shown, FontProperties(size=1), False)[0]
