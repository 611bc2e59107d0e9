"""Looking into a finished run: its curves, its matrix at a threshold, and its rows."""

from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import pandas as pd
from fastapi import APIRouter, Query, Response
from fastapi.responses import FileResponse

import pukeko
from pukeko.core.errors import OptionError
from pukeko.experiment.inspection.sampling import some_of
from pukeko.io.dataset import Dataset
from pukeko.workbench.answers import answer, as_points, as_table, written
from pukeko.workbench.folder import Folder
from pukeko.workbench.kept_results import kept_result
from pukeko.workbench.orders.evaluating import RESULT_FILE, rows_of_test_file
from pukeko.workbench.orders.scoring import PREDICTIONS_FILE
from pukeko.workbench.records import Evaluation, Run, Scoring
from pukeko.workbench.routes.common import TheFolder
from pukeko.workbench.tables import loaded, rows_at

router = APIRouter(prefix="/runs/{id}")

_MOST_STEPS, _MOST_ROWS, _MOST_POINTS = 400, 100, 1500


@router.get("/curves")
def curves(id: str, folder: TheFolder, positive: str | None = None) -> Response:
    result = _of_classes(folder, id)
    positive, table = result._positive_text(positive), result.thresholds(positive)
    table = table.iloc[np.unique(np.linspace(0, len(table) - 1, _MOST_STEPS).round().astype(int))]
    return answer(
        {
            "positive": positive,
            "area": result.by_class["roc_area"][positive],
            "best": result.best_threshold(positive),
            "table": table.reset_index().to_dict("list"),
        }
    )


@router.get("/matrix")
def matrix(id: str, positive: str, threshold: float, folder: TheFolder) -> Response:
    result = _of_classes(folder, id)
    figures = result.thresholds(positive, at=threshold).iloc[0].to_dict()
    confusion = result.decided(threshold=threshold, positive=positive).confusion
    return answer({"confusion": confusion.to_numpy(), "figures": figures})


@router.get("/cell")
def cell(
    id: str,
    actual: str,
    predicted: str,
    folder: TheFolder,
    positive: str | None = None,
    threshold: float | None = None,
    start: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    result = _of_classes(folder, id)
    if threshold is not None:
        result = result.decided(threshold=threshold, positive=positive)
    is_inside = result.answered & (result.actual == actual) & (result.predictions == predicted)
    rows = result.rows[is_inside]
    return answer(
        _rows(folder, id, result, rows[start : start + _MOST_ROWS]) | {"total": len(rows)}
    )


@router.get("/row")
def row(id: str, number: int, folder: TheFolder) -> Response:
    result = _result(folder, id)
    return answer(_rows(folder, id, result, result.rows[result.rows == number - 1]) | {"total": 1})


@router.get("/points")
def points(
    id: str, folder: TheFolder, column: Annotated[tuple[str, ...], Query()] = ()
) -> Response:
    """Some of the tested rows, with their cells in these columns."""
    result, data = _result(folder, id), _tested(folder, id)
    places = np.sort(
        some_of(np.flatnonzero(result.answered & pd.notna(result.actual)), _MOST_POINTS)
    )
    cells = rows_at(data, result.rows[places]).drop(columns=str(data.y.name))
    usual = [*loaded(folder, folder.get(Run, id).setup).inspection.telling_columns(2), *cells]
    others = (name for name in dict.fromkeys(usual) if name not in column)
    chosen = [name for name in (*column, *others) if name in cells][:2]
    return answer(
        as_points(cells[chosen])
        | {"actual": np.asarray(result.actual)[places], "predicted": result.predictions[places]}
        | {"names": list(cells), "total": len(result.rows)}
    )


@router.get("/predictions")
def predictions(id: str, folder: TheFolder) -> Response:
    run = folder.get(Run, id)
    if isinstance(run.order, Scoring) and run.state == "done":
        return FileResponse(folder.place_of(run) / PREDICTIONS_FILE, filename=PREDICTIONS_FILE)
    frame = _result(folder, id).to_frame()
    return written(PREDICTIONS_FILE, lambda path: pukeko.write_predictions(frame, path))


def _result(folder: Folder, id: str) -> Any:
    run = folder.get(Run, id)
    if not isinstance(run.order, Evaluation) or run.state != "done":
        raise OptionError("This run has no predictions. Choose one that has tested a learner.")
    return _kept(folder.place_of(run) / RESULT_FILE)


@lru_cache(maxsize=8)
def _kept(path: Path) -> Any:
    return kept_result(path)


def _of_classes(folder: Folder, id: str) -> Any:
    if not isinstance(result := _result(folder, id), pukeko.ClassificationResult):
        raise OptionError("This run predicts numbers, which have no thresholds. Choose another.")
    return result


@lru_cache(maxsize=2)
def _tested(folder: Folder, id: str) -> Dataset:
    run = folder.get(Run, id)
    data = loaded(folder, run.setup).data
    if isinstance(run.order, Evaluation) and run.order.method == "test":
        return rows_of_test_file(folder, run.setup, data, run.order)
    return data


def _rows(folder: Folder, id: str, result: Any, rows: Any) -> dict[str, Any]:
    """The model's answers, and then the rows as they were before any filter."""
    said = result.to_frame().drop(columns="fold", errors="ignore").iloc[rows].set_axis(rows + 1)
    data = _tested(folder, id)
    cells = rows_at(data, rows).drop(columns=str(data.y.name))
    return as_table(pd.concat([said, cells], axis="columns"))
