"""Boundaries over drawn points."""

import base64
from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Any, Literal

import numpy as np
import pandas as pd
from fastapi import APIRouter, Response
from pydantic import Field, FiniteFloat

import pukeko
from pukeko.core.errors import DataError, OptionError
from pukeko.core.runtime.clock import OutOfTime, now, until
from pukeko.workbench.answers import answer
from pukeko.workbench.listening import hearing
from pukeko.workbench.records import Scheme, Strict
from pukeko.workbench.routes.common import TheFolder

router = APIRouter(prefix="/playground")

_MOST_POINTS, _MOST_SECONDS = 2000, 10
_SHAPE_POINTS, _MARGIN = 120, 0.8


class Drawing(Strict):
    scheme: Scheme
    points: Annotated[
        list[tuple[FiniteFloat, FiniteFloat, Annotated[int, Field(ge=0, lt=8)]]],
        Field(max_length=_MOST_POINTS),
    ]
    extent: tuple[FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat]


@router.get("/shape")
def shape(name: Literal["clouds", "moons", "rings", "three", "quarters"]) -> Response:
    """Points to begin with, between -1 and 1."""
    from sklearn import datasets  # slow to import, and the first screen does not need it

    given: Any = {"n_samples": _SHAPE_POINTS, "random_state": 3}
    if name == "moons":
        X, y = datasets.make_moons(noise=0.17, **given)
    elif name == "rings":
        X, y = datasets.make_circles(noise=0.11, factor=0.45, **given)
    elif name == "quarters":
        X, y = datasets.make_blobs(centers=[(2, 2), (-2, 2), (-2, -2), (2, -2)], **given)
        y %= 2
    else:
        centres = [(-2, -1.5), (2.5, 1.5), (-2, 3)][: 2 if name == "clouds" else 3]
        X, y = datasets.make_blobs(centers=centres, **given)
    X = _MARGIN * (2 * (X - X.min(axis=0)) / np.ptp(X, axis=0) - 1)
    return answer(list(zip(*X.round(3).T.tolist(), y.tolist())))


@router.post("/boundary")
def boundary(drawing: Drawing, folder: TheFolder) -> Response:
    return _drawn(
        drawing, lambda model, X, y: [pukeko.boundary(model.fit(X, y), X, y, extent=drawing.extent)]
    )


@router.post("/steps")
def steps(drawing: Drawing, folder: TheFolder) -> Response:
    return _drawn(
        drawing, lambda model, X, y: pukeko.learning_steps(model, X, y, extent=drawing.extent)
    )


def _drawn(drawing: Drawing, planes_of: Callable[..., list[Any]]) -> Response:
    points = pd.DataFrame(drawing.points, columns=["x", "y", "class"])
    if points["class"].nunique() < 2:
        raise DataError("There is nothing to tell apart yet. Draw points of two classes.")
    model = pukeko.from_weka(drawing.scheme, "classification")
    if model._role == "filter":
        raise OptionError(f"{model._name} is a filter. Put it in a FilteredClassifier.")
    try:
        with hearing() as heard, until(now() + _MOST_SECONDS):
            planes = planes_of(model, points[["x", "y"]], points["class"].astype("category"))
    except OutOfTime:
        raise OptionError(
            f"That takes over {_MOST_SECONDS} s, the playground's limit. Choose lighter options."
        ) from None
    return answer(
        {
            "planes": [asdict(own) | {"shares": _as_bytes(own.shares)} for own in planes],
            "warnings": heard,
        }
    )


def _as_bytes(shares: np.ndarray) -> str:
    return base64.b64encode((255 * shares).round().astype(np.uint8).tobytes()).decode()
