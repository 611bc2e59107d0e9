"""Plots of a table itself, coloured by class."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps, dates
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from pukeko.core.errors import OptionError
from pukeko.experiment.inspection.histograms import NO_TARGET, OTHERS, commonest
from pukeko.experiment.inspection.inspection import Inspection
from pukeko.plots.canvas import axes, plain

# The first eight are Okabe and Ito's colours, which people with colour blindness can tell apart.
_COLOURS = ["#0072b2", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#cc79a7", "#f0e442", "#222222"]
_COLOURS += ["#882255", "#999933"]
_GREYS = {OTHERS: "#c3c7cd", NO_TARGET: "#858b94"}
_MOST_IN_MATRIX, _MOST_TICKED_LABELS = 5, 6
_LONGEST_LABEL = 16
_MILLISECONDS_A_DAY = 86_400_000


def histogram(inspection: Inspection, column: str, ax: Axes | None = None) -> Axes:
    """One column's rows, stacked by class. `class_key` explains the colours."""
    counts, edges = _checked(inspection).histogram(column)
    ax = axes(ax, plain(column, 30))
    summary = next(own for own in inspection.columns if own.name == column)
    unseen = [f"{summary.missing:,} missing"] if summary.missing else []
    sizes = counts.sum(axis=1)
    if summary.distinct > len(counts) and edges is None and sizes.iloc[-1] > 2 * sizes[:-1].max():
        unseen.insert(0, f"{sizes.iloc[-1]:,} others")  # whose bar would dwarf the rest
        counts = counts[:-1]
    below = np.zeros(len(counts))
    if edges is not None and summary.kind == "dates":
        edges = edges / _MILLISECONDS_A_DAY
        _tick_dates(ax.xaxis)
    for (_, own), colour in zip(counts.items(), _colours(inspection, list(counts))):
        if edges is None:
            ax.barh(np.arange(len(own)), own, left=below, color=colour)
        else:
            ax.stairs(below + own, edges, baseline=below, fill=True, color=colour, lw=0)
        below = below + own.to_numpy()
    if edges is None:
        size = "medium" if len(counts) <= 8 else "x-small"
        ax.set_yticks(range(len(counts)), _shortened(list(counts.index)), size=size)
        ax.set_ylim(max(len(counts), 1) - 0.4, -0.6)
        ax.xaxis.set_major_locator(MaxNLocator(3, integer=True))
    else:
        ax.yaxis.set_major_locator(MaxNLocator(4, integer=True))
        if summary.kind != "dates":
            ax.xaxis.set_major_locator(MaxNLocator(4, integer=edges[1] - edges[0] >= 1))
    if unseen:
        ax.set_xlabel(f"and {', '.join(unseen)}", color="#555555", size="small")
    return ax


def class_key(inspection: Inspection, ax: Axes | None = None) -> Axes:
    """The colour of each class, or of each quarter of a numeric target."""
    names = _checked(inspection)._shades.names
    ax = axes(ax, "")
    ax.set_axis_off()
    patches = [Patch(color=colour) for colour in _colours(inspection, names)]
    texts, title = [plain(name, 28) for name in names], plain(inspection.target)
    ax.legend(patches, texts, title=title, loc="center left", ncols=5, frameon=False)
    ax.set_label("The colours of the target")
    return ax


def scatter_matrix(
    inspection: Inspection, columns: list[str] | None = None, ax: Axes | None = None
) -> Axes:
    """Each pair of columns, for up to 1,000 rows. By default, the five most telling columns."""
    names = columns or _checked(inspection).telling_columns(_MOST_IN_MATRIX)
    if columns is None and inspection.task == "regression":
        names = [*inspection.telling_columns(_MOST_IN_MATRIX - 1), inspection.target]
    if len(names) < 2:
        raise OptionError("A scatter matrix needs two columns. Use histogram for one.")
    cells, shades = inspection.points(names)
    palette = np.array(_colours(inspection, list(shades.categories)), object)
    order = np.argsort(~shades.isin(list(_GREYS)), kind="stable")  # grey lies underneath
    places = {name: _places(cells[name], seed) for seed, name in enumerate(names)}
    style = {"c": palette[shades.codes[order]].tolist(), "s": 16 if len(cells) < 300 else 7}
    ax, n = axes(ax, ""), len(names) - 1
    ax.set_axis_off()
    ax.set_label("Scatter matrix")
    for row, down in enumerate(names[1:]):
        for place, across in enumerate(names[: row + 1]):
            cell = ax.inset_axes((place / n, 1 - (row + 1) / n, 0.93 / n, 0.93 / n))
            x, y = places[across][0][order], places[down][0][order]
            cell.scatter(x, y, alpha=0.7, lw=0, rasterized=True, **style)
            cell.spines[["top", "right"]].set_visible(False)
            _label(cell.xaxis, cells[across], places[across][1], is_outer=row == n - 1)
            _label(cell.yaxis, cells[down], places[down][1], is_outer=place == 0)
    return ax


def _places(cells: pd.Series, seed: int) -> tuple[np.ndarray, list[str] | None]:
    """Where to draw each cell, and the names of labels. A few values are shaken apart."""
    shake = np.random.default_rng(seed).uniform(-0.3, 0.3, len(cells))
    if cells.dtype == "category":
        known, places = cells.notna().to_numpy(), np.full(len(cells), np.nan)
        codes = cells.cat.codes.to_numpy(np.int64)[known]
        places[known], labels = commonest(codes, list(cells.cat.categories), _MOST_TICKED_LABELS)
        return places + shake, labels
    if cells.dtype.kind == "M":
        return dates.date2num(cells), None
    steps = np.diff(np.unique(cells.dropna()))
    return cells.to_numpy() + (shake * steps.min() if 0 < len(steps) < 20 else 0), None


def _label(axis: Any, cells: pd.Series, labels: list[str] | None, is_outer: bool) -> None:
    if labels is not None:
        slant = {"rotation": 35, "ha": "right"} if axis.axis_name == "x" else {}
        axis.set_ticks(range(len(labels)), _shortened(labels), **slant)
    elif cells.dtype.kind == "M":
        _tick_dates(axis)
    else:
        axis.set_major_locator(MaxNLocator(4, integer=bool((cells.dropna() % 1 == 0).all())))
    axis.set_tick_params(labelsize="small", label1On=is_outer)
    axis.get_offset_text().set_visible(is_outer)
    if is_outer:
        axis.set_label_text(plain(cells.name, 24))


def _shortened(labels: list[str]) -> list[str]:
    """Cut at the end or, if they would then look alike, in the middle."""
    cut = [plain(label, _LONGEST_LABEL) for label in labels]
    if len(set(cut)) == len(cut):
        return cut
    half = _LONGEST_LABEL // 2
    return [plain(f"{own[:half]}…{own[-half:]}" if len(own) > 2 * half else own) for own in labels]


def _tick_dates(axis: Any) -> None:
    locator = dates.AutoDateLocator(minticks=2, maxticks=5)
    axis.set_major_locator(locator)
    axis.set_major_formatter(dates.ConciseDateFormatter(locator))


def _colours(inspection: Inspection, names: list[str]) -> list[Any]:
    palette = _COLOURS
    if inspection.task == "regression":
        n_ranges = len(set(names) - set(_GREYS))
        palette = [to_hex(own) for own in colormaps["viridis"](np.linspace(0.05, 0.9, n_ranges))]
    return [_GREYS.get(name) or palette[k % len(palette)] for k, name in enumerate(names)]


def _checked(inspection: Any) -> Inspection:
    if not isinstance(inspection, Inspection):
        raise OptionError(
            f"This plot is of pukeko.inspect(data), not a {type(inspection).__name__}."
        )
    return inspection
