"""Plots of what an evaluation found."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from pukeko.core.compat.text import format_number
from pukeko.core.errors import OptionError
from pukeko.evaluation.classes import ClassificationResult
from pukeko.evaluation.curves import Curve
from pukeko.evaluation.numbers import RegressionResult
from pukeko.plots.canvas import axes, colour, legend, plain

_MOST_CURVES, _DASHES = 10, ("-", "--", "-.", ":")
_MOST_NUMBERED, _MOST_NAMED = 12, 40


def confusion(result: ClassificationResult, ax: Axes | None = None) -> Axes:
    """The confusion matrix, each cell shaded by its share of the actual class."""
    require_result(result, ClassificationResult)
    ax, counts = axes(ax, "Confusion matrix", "predicted", "actual"), result._counts
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1e-300)
    ax.imshow(shares, cmap="Blues", vmin=0, vmax=1, interpolation="none")
    if len(counts) <= _MOST_NAMED:
        names = [plain(label, 22) for label in result._target.texts]
        slant: Any = {"rotation": 45, "ha": "right"} if len("".join(names)) > 36 else {}
        size = "medium" if len(counts) <= _MOST_NUMBERED else "x-small"
        ax.set_xticks(range(len(names)), names, fontsize=size, **slant)
        ax.set_yticks(range(len(names)), names, fontsize=size)
    if len(counts) <= _MOST_NUMBERED:
        for (i, j), count in np.ndenumerate(counts):
            ink = "white" if shares[i, j] > 0.6 else "black"
            text = format_number(count, 1)
            ax.text(j, i, text, ha="center", va="center", color=ink, fontsize="small")
    return ax


def roc(
    result: ClassificationResult, ax: Axes | None = None, *, positive: Any = None, label: str = ""
) -> Axes:
    """The ROC curve of `positive` or, by default, of each of the ten commonest classes.

    On axes that have curves already, it takes other colours and dashes, and the legend names each
    model, or its `label`.
    """
    require_result(result, ClassificationResult)
    ax = axes(ax, "ROC curves", "false positive rate", "true positive rate")
    ax.plot([0, 1], [0, 1], ":", color="grey")
    curves = _Overlay(ax, label or result._setting.model)
    for name, curve in _curves(result, positive):
        x, y = curve.false_positives / curve.negatives, curve.true_positives / curve.positives
        curves.add([0, *x], [0, *y], f"{name} ({curve.roc_area():.3f})")
    return ax


def precision_recall(
    result: ClassificationResult, ax: Axes | None = None, *, positive: Any = None, label: str = ""
) -> Axes:
    """Precision against recall as the threshold falls. Otherwise it is like `roc`."""
    require_result(result, ClassificationResult)
    ax = axes(ax, "Precision and recall", "recall", "precision")
    curves = _Overlay(ax, label or result._setting.model, drawstyle="steps-pre")
    for name, curve in _curves(result, positive):
        recalls, precisions = curve.true_positives / curve.positives, curve.precisions()
        curves.add([0, *recalls], [precisions[0], *precisions], f"{name} ({curve.prc_area():.3f})")
    ax.set_ylim(0, 1.05)
    return ax


def residuals(result: RegressionResult, ax: Axes | None = None) -> Axes:
    """Each row's error against its prediction. A pattern here is something the model missed."""
    require_result(result, RegressionResult)
    ax = axes(ax, "Residuals", f"predicted {result._target.name}", "actual − predicted")
    errors = result.actual - result.predictions
    ax.scatter(result.predictions, errors, s=9, alpha=0.5, lw=0, rasterized=len(errors) > 2000)
    ax.axhline(0, color="grey", ls=":")
    return ax


def _curves(result: ClassificationResult, positive: Any) -> Iterator[tuple[str, Curve]]:
    chosen = np.sort(np.argsort(-result._counts.sum(axis=1), kind="stable")[:_MOST_CURVES]).tolist()
    if positive is not None:
        chosen = [result._target.texts.index(result._positive_text(positive))]
    for k in chosen:
        curve = result._curve(k)
        if curve.positives and curve.negatives:
            yield plain(result._target.texts[k], 24), curve


class _Overlay:
    """The curves of one result, among those that the axes may have of others."""

    def __init__(self, ax: Axes, model: str, **style: Any) -> None:
        self._ax, self._model = ax, plain(model, 28)
        self._drawn: list[tuple[Any, str, str]] = vars(ax).setdefault("_pukeko_curves", [])
        self._drawn[:] = [own for own in self._drawn if own[0].axes is ax]  # they may be cleared
        self._is_first = not self._drawn
        n_results = len({line.get_gid() for line, _, _ in self._drawn})
        self._style: Any = style | {"ls": _DASHES[n_results % len(_DASHES)], "gid": f"r{n_results}"}

    def add(self, x: list[float], y: list[float], name: str) -> None:
        (line,) = self._ax.plot(x, y, color=colour(len(self._drawn)), **self._style)
        self._drawn.append((line, self._model, name))
        names = [name if self._is_first else f"{model}: {name}" for _, model, name in self._drawn]
        legend(self._ax, [line for line, _, _ in self._drawn], names)


def require_result(result: Any, kind: type) -> None:
    if not isinstance(result, kind):
        raise OptionError(f"This plot is of a {kind.__name__}, not a {type(result).__name__}.")
