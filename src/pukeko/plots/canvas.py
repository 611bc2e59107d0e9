"""What all plots share."""

from collections.abc import Sequence
from typing import Any

from matplotlib import colormaps
from matplotlib.axes import Axes

_LONGEST_NAME = 40


def axes(ax: Axes | None, title: str, x: object = "", y: object = "") -> Axes:
    if ax is None:
        from matplotlib import pyplot  # this chooses a backend, which a report does not need

        ax = pyplot.subplots(layout="constrained")[1]
    ax.set(title=title, xlabel=plain(x), ylabel=plain(y))
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def plain(name: object, longest: int = _LONGEST_NAME) -> str:
    """A user's text, cut short, and never taken for a formula."""
    text = "".join(c if c.isprintable() else " " for c in str(name))
    return (text if len(text) <= longest else text[: longest - 1] + "…").replace("$", r"\$")


def colour(position: int) -> Any:
    """Ten strong colours, and then ten pale ones."""
    strong = 2 * (position % 10)  # in this map, each strong colour is followed by its pale one
    return colormaps["tab20"](strong if position % 20 < 10 else strong + 1)


def legend(ax: Axes, handles: Sequence[Any], names: Sequence[str]) -> None:
    """Given apart from their lines, names may start with an underscore."""
    if handles:
        ax.legend(handles, names, fontsize="small", edgecolor="none", ncols=1 + len(names) // 13)
