"""A classifier of two numeric columns, seen from above: as it ends, and as it learns."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.encoding import decode
from pukeko.core.data.target import encode_examples, label_array
from pukeko.core.distributions import normalise, one_hot
from pukeko.core.errors import DataError
from pukeko.core.model.foreign import as_learner
from pukeko.core.model.moments import Moment
from pukeko.core.table import Table, stacked

Extent = tuple[float, float, float, float]

_EVERY_STEP, _THINNING, _MOST_STEPS = 24, 1.15, 2000


@dataclass(frozen=True, eq=False, repr=False)
class Plane:
    """What a classifier says all over a rectangle, and whatever else of it can be drawn there.

    Attributes
    ----------
    xs, ys : ndarray
        The places of the grid's columns and rows.
    classes : tuple of str
    shares : ndarray of shape (len(ys), len(xs), n_classes)
        The probabilities at each place.
    error : float
        The share of the given rows that it gets wrong.
    support, margins : ndarray or None
        The positions of the support vectors and, for two classes, the machine's output on the grid.
    centres : ndarray of shape (n_units, 4) or None
        The middle of each radial basis function, and its two deviations.
    layers : list of ndarray, or None
        A network's weights, inputs by units.
    step, caption, weights, row, held_out_error
        From `learning_steps`: the step's number, what it did, what each row counted for in it,
        the row that caused it, and the out-of-bag error. The last three may be None.
    """

    xs: Floats
    ys: Floats
    classes: tuple[str, ...]
    shares: Floats
    error: float
    support: Ints | None = None
    margins: Floats | None = None
    centres: Floats | None = None
    layers: list[Floats] | None = None
    step: int = 0
    caption: str = ""
    weights: Floats | None = None
    row: int | None = None
    held_out_error: float | None = None


def boundary(model: Any, X: Any, y: Any, *, extent: Extent | None = None, size: int = 80) -> Plane:
    """What any fitted classifier says around its training rows, on a grid of `size` by `size`.

    `extent` is the left, right, bottom and top; by default a little more than the rows span.

    Examples
    --------
    >>> import pukeko
    >>> X, y = [[0, 0], [0, 1], [4, 0], [4, 1]], ["a", "a", "b", "b"]
    >>> boundary(pukeko.from_weka("J48").fit(X, y), X, y, size=2).shares.argmax(axis=2).tolist()
    [[0, 1], [0, 1]]
    """
    grid = _Grid(X, y, extent, size)
    places, declared = decode(grid.watched), pd.Index(label_array(grid.table.target))
    if hasattr(model, "predict_proba"):
        shares = np.zeros((len(grid.watched), len(declared)))
        known = declared.get_indexer(model.classes_)
        shares[:, known[known >= 0]] = model.predict_proba(places)[:, known >= 0]
    else:
        shares = one_hot(declared.get_indexer(model.predict(places)), len(declared))
    has_margins = hasattr(model, "support_") and len(model.classes_) == 2
    has_centres = hasattr(model, "centres_")
    return replace(
        grid.plane(shares),
        support=getattr(model, "support_", None),
        margins=grid.on_grid(model.decision_function(places)) if has_margins else None,
        centres=np.hstack([model.centres_, model.deviations_]) if has_centres else None,
        layers=getattr(model, "coefs_", None),
    )


def learning_steps(
    model: Any, X: Any, y: Any, *, extent: Extent | None = None, size: int = 48
) -> list[Plane]:
    """Train a copy of a classifier, and give its `boundary` after each step of learning.

    A step is a perceptron's or Winnow's mistake, a network's epoch, a bag, or a round of boosting.
    After the first 24 ever more are passed over, and at most 2,000 are followed.

    Examples
    --------
    >>> import pukeko
    >>> X, y = [[0, 0], [0, 1], [4, 0], [4, 1]], ["a", "a", "b", "b"]
    >>> [(step.row, step.error) for step in learning_steps(pukeko.from_weka("Perceptron"), X, y)]
    [(None, 0.5), (0, 0.5), (2, 0.0), (0, 0.0)]
    """
    grid, learner = _Grid(X, y, extent, size), as_learner(model)._fresh()
    learner._validate()
    learner._check_target(grid.table)
    if np.isnan(grid.table.y).any():
        raise DataError("Some rows have no class. Leave them out, to watch a learner learn.")
    return [
        replace(grid.plane(moment.outputs()), step=step, **_details(moment))
        for step, moment in _thinned(learner._moments_of(grid.table, grid.watched))
    ]


def _details(moment: Moment) -> dict[str, Any]:
    return {name: value for name, value in moment._asdict().items() if name != "outputs"}


def _thinned(moments: Iterator[Moment]) -> Iterator[tuple[int, Moment]]:
    """The first ones, some later ones, and the last."""
    due, skipped = 1, None
    for step, moment in enumerate(islice(moments, _MOST_STEPS), start=1):
        skipped = (step, moment) if step < due else None
        if step == due:
            yield step, moment
            due = step + 1 if step < _EVERY_STEP else math.ceil(step * _THINNING)
    if skipped is not None:
        yield skipped


class _Grid:
    """`watched` has the given rows, and then the places of the grid."""

    def __init__(self, X: Any, y: Any, extent: Extent | None, size: int) -> None:
        self.table = encode_examples(X, y, None, "classification", "The plot")
        if self.table.n_columns != 2 or not self.table.schema.all_numbers:
            raise DataError(
                "A boundary is drawn over two numeric columns. Fit the model to just two."
            )
        left, right, bottom, top = extent or (
            end for own in self.table.columns for end in _span(own)
        )
        self._xs, self._ys = np.linspace(left, right, size), np.linspace(bottom, top, size)
        places = np.column_stack([own.ravel() for own in np.meshgrid(self._xs, self._ys)])
        self.watched = stacked([self.table, Table(places, self.table.schema, self.table.target)])

    def on_grid(self, values: Floats) -> Floats:
        return values[len(self.table) :].reshape(len(self._ys), len(self._xs), *values.shape[1:])

    def plane(self, outputs: Floats) -> Plane:
        y, shares = self.table.y, normalise(outputs)
        error = float((shares[: len(y)].argmax(axis=1) != y)[~np.isnan(y)].mean())
        return Plane(self._xs, self._ys, self.table.target.texts, self.on_grid(shares), error)


def _span(values: Floats) -> tuple[float, float]:
    low, high = np.nanmin(values), np.nanmax(values)
    margin = 0.08 * (high - low) or 1.0
    return low - margin, high + margin
