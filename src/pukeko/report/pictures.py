"""Plots as images that can stand inside a page."""

import base64
import io
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import matplotlib
from matplotlib.figure import Figure

# Text stays text, so that the browser finds a font for any script. The salt keeps ids the same.
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "pukeko",
    "font.size": 9,
    "text.usetex": False,
}


class Picture(NamedTuple):
    title: str
    address: str


def picture(
    plot: Callable[..., Any], *arguments: Any, size: tuple[float, float] = (3.8, 3.4)
) -> Picture:
    image = io.BytesIO()
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(size, layout="constrained")
        ax = plot(*arguments, ax=figure.subplots())
        figure.savefig(image, format="svg", metadata={"Date": None}, dpi=150, bbox_inches="tight")
    address = "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode()
    return Picture(ax.get_title() or str(ax.get_label()) or plot.__name__, address)
