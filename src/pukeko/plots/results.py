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

_MOST_CURVES = 10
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


def roc(result: ClassificationResult, ax: Axes | None = None) -> Axes:
    """The ROC curve of each class against the rest, for the ten commonest classes."""
    require_result(result, ClassificationResult)
    ax, lines, names = axes(ax, "ROC curves", "false positive rate", "true positive rate"), [], []
    ax.plot([0, 1], [0, 1], ":", color="grey")
    for name, curve, style in _curves(result):
        x, y = curve.false_positives / curve.negatives, curve.true_positives / curve.positives
        lines += ax.plot([0, *x], [0, *y], **style)
        names.append(f"{name} ({curve.roc_area():.3f})")
    legend(ax, lines, names)
    return ax


def precision_recall(result: ClassificationResult, ax: Axes | None = None) -> Axes:
    """Precision against recall as the threshold falls, for the ten commonest classes."""
    require_result(result, ClassificationResult)
    ax, lines, names = axes(ax, "Precision and recall", "recall", "precision"), [], []
    for name, curve, style in _curves(result):
        recalls, precisions = curve.true_positives / curve.positives, curve.precisions()
        lines += ax.step([0, *recalls], [precisions[0], *precisions], where="pre", **style)
        names.append(f"{name} ({curve.prc_area():.3f})")
    ax.set_ylim(0, 1.05)
    legend(ax, lines, names)
    return ax


def residuals(result: RegressionResult, ax: Axes | None = None) -> Axes:
    """Each row's error against its prediction. A pattern here is something the model missed."""
    require_result(result, RegressionResult)
    ax = axes(ax, "Residuals", f"predicted {result._target.name}", "actual − predicted")
    errors = result.actual - result.predictions
    ax.scatter(result.predictions, errors, s=9, alpha=0.5, lw=0, rasterized=len(errors) > 2000)
    ax.axhline(0, color="grey", ls=":")
    return ax


def _curves(result: ClassificationResult) -> Iterator[tuple[str, Curve, dict[str, Any]]]:
    commonest = np.argsort(-result._counts.sum(axis=1), kind="stable")[:_MOST_CURVES]
    for position, k in enumerate(np.sort(commonest).tolist()):
        curve = result._curve(k)
        if curve.positives and curve.negatives:
            yield plain(result._target.texts[k], 24), curve, {"color": colour(position)}


def require_result(result: Any, kind: type) -> None:
    if not isinstance(result, kind):
        raise OptionError(f"This plot is of a {kind.__name__}, not a {type(result).__name__}.")
