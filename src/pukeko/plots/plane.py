"""A classifier of two numeric columns, seen from above."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.patches import Ellipse

from pukeko.core.data.target import encode_examples
from pukeko.experiment.plane import boundary
from pukeko.plots.canvas import axes, colour, legend, plain

_SIZE = 250
_PALEST, _DEEPEST = 0.04, 0.42


def decision_boundary(model: Any, X: Any, y: Any, ax: Axes | None = None) -> Axes:
    """The region of each class, the deeper the likelier, under the training rows.

    It takes any fitted classifier. A support vector machine also gets rings on its support vectors
    and, for two classes, margins. An RBF network gets an ellipse for each unit.
    """
    plane, table = (
        boundary(model, X, y, size=_SIZE),
        encode_examples(X, y, None, "classification", ""),
    )
    ax, (left, up), n_classes = axes(ax, "", *table.schema.names), table.columns, table.n_classes
    image = to_rgba_array([colour(k) for k in range(n_classes)])[plane.shares.argmax(axis=2)]
    sureness = (n_classes * plane.shares.max(axis=2) - 1) / max(n_classes - 1, 1)
    image[..., 3] = _PALEST + (_DEEPEST - _PALEST) * sureness.clip(0, 1)
    extent = plane.xs[0], plane.xs[-1], plane.ys[0], plane.ys[-1]
    ax.imshow(image, origin="lower", extent=extent, aspect="auto", interpolation="bilinear")
    handles = [
        ax.scatter(left[table.y == k], up[table.y == k], s=18, color=colour(k), ec="w", lw=0.3)
        for k in range(n_classes)
    ]
    names = list(map(plain, plane.classes))
    if plane.margins is not None:
        style: Any = {"colors": "k", "linewidths": 1, "linestyles": ["--", "-", "--"]}
        ax.contour(plane.xs, plane.ys, plane.margins, [-1, 0, 1], **style)
    if plane.support is not None:
        rows = plane.support
        handles.append(ax.scatter(left[rows], up[rows], s=70, fc="none", ec="k", lw=0.8))
        names.append("support vector")
    for x, height, across, down in np.zeros((0, 4)) if plane.centres is None else plane.centres:
        ax.add_artist(Ellipse((x, height), 2 * across, 2 * down, fc="none", ec="k", lw=0.8))
    legend(ax, handles, names)
    return ax
