"""Several learners side by side."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Patch

from pukeko.core.errors import OptionError, suggestion
from pukeko.experiment.comparison import Comparison
from pukeko.experiment.decomposition import Decomposition
from pukeko.plots.canvas import axes, legend, plain

_FILLS = {"win": "#a8d5a2", "loss": "#f2b1a8"}
_HATCHES = {"win": "", "loss": "///"}  # for those who cannot tell red from green
_MEANINGS = {"win": "better than the baseline", "loss": "worse than the baseline"}


def comparison(result: Comparison, data: str | None = None, ax: Axes | None = None) -> Axes:
    """The spread of each model's folds on a data set, by default the first.

    A box is green if the model is significantly better than the baseline, and red if it is worse.
    """
    names = list(result._scorings)
    if (data := data or names[0]) not in names:
        raise OptionError(f"The comparison has no data set {data!r}. {suggestion(data, names)}")
    scoring = result._scorings[data]
    measure, summary = scoring.measure, result.summary[result.summary["data"] == data]
    scores = result.scores[result.scores["data"] == data].reindex(columns=["model", measure])
    folds = [scores.loc[scores["model"] == model, measure].dropna() for model in summary["model"]]
    ax = axes(ax, plain(data), plain(scoring.title))
    style: Any = {"patch_artist": True, "medianprops": {"color": "black"}, "widths": 0.6}
    drawn = ax.boxplot(folds, orientation="horizontal", **style)
    for box, verdict in zip(drawn["boxes"], summary["verdict"]):
        box.set_facecolor(_FILLS.get(verdict, "#dde3ea"))
        box.set_hatch(_HATCHES.get(verdict, ""))
    ax.set_yticks(range(1, len(folds) + 1), list(map(plain, summary["model"])))
    ax.invert_yaxis()
    shown = [verdict for verdict in _FILLS if verdict in set(summary["verdict"])]
    if shown:
        keys = [Patch(fc=_FILLS[own], ec="k", hatch=_HATCHES[own]) for own in shown]
        place: Any = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "borderaxespad": 4.6}
        meanings = [_MEANINGS[own] for own in shown]
        ax.legend(keys, meanings, fontsize="small", frameon=False, ncols=2, **place)
    return ax


def bias_variance(result: Decomposition, ax: Axes | None = None) -> Axes:
    """Each model's error, as a bar of squared bias and of variance."""
    ax, figures = axes(ax, "Bias and variance", "error"), result.figures
    places = range(len(figures))
    bars = [
        ax.barh(places, figures["bias"]),
        ax.barh(places, figures["variance"], left=figures["bias"]),
    ]
    ax.set_yticks(places, list(map(plain, figures.index)))
    ax.invert_yaxis()
    ax.margins(x=0.25)
    legend(ax, bars, ["bias²", "variance"])
    return ax
