"""A classifier of two numeric columns, seen from above."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from pukeko.core.data.encoding import decode
from pukeko.core.data.target import encode_examples, label_array
from pukeko.core.errors import DataError
from pukeko.core.table import Table
from pukeko.plots.canvas import axes, colour, legend, plain

_STEPS = 250


def decision_boundary(model: Any, X: Any, y: Any, ax: Axes | None = None) -> Axes:
    """The region of each class, under the training rows, for any fitted classifier.

    A support vector machine also gets rings on its support vectors and, for two classes, margins.
    """
    table = encode_examples(X, y, None, "classification", "The plot")
    if table.n_columns != 2 or not table.schema.all_numbers:
        raise DataError("A boundary is drawn over two numeric columns. Fit the model to just two.")
    ax, (left, up) = axes(ax, "", *table.schema.names), table.columns
    xs, ys = np.meshgrid(_span(left), _span(up))
    grid = decode(Table(np.column_stack([xs.ravel(), ys.ravel()]), table.schema))
    said = np.asarray(model.predict(grid), dtype=object)[:, None] == label_array(table.target)
    colours = ListedColormap([colour(k) for k in range(table.n_classes)])
    levels = np.arange(table.n_classes + 1) - 0.5
    ax.contourf(xs, ys, said.argmax(axis=1).reshape(xs.shape), levels, cmap=colours, alpha=0.18)
    handles = [
        ax.scatter(left[table.y == k], up[table.y == k], s=16, color=colour(k), lw=0)
        for k in range(table.n_classes)
    ]
    names = list(map(plain, table.target.texts))
    if hasattr(model, "support_"):
        if len(model.classes_) == 2:
            scores = model.decision_function(grid).reshape(xs.shape)
            ax.contour(
                xs, ys, scores, [-1, 0, 1], colors="k", linewidths=1, linestyles=["--", "-", "--"]
            )
        handles.append(
            ax.scatter(left[model.support_], up[model.support_], s=70, fc="none", ec="k", lw=0.8)
        )
        names.append("support vector")
    legend(ax, handles, names)
    return ax


def _span(values: np.ndarray) -> np.ndarray:
    low, high = np.nanmin(values), np.nanmax(values)
    margin = 0.08 * (high - low) or 1.0
    return np.linspace(low - margin, high + margin, _STEPS)
