"""Reading, saving and asking a model, whether a run's or an upload."""

import pandas as pd
from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

import pukeko
from pukeko.core.data.schema import Column
from pukeko.core.errors import DataError
from pukeko.core.model.scheme import short_scheme
from pukeko.store.privacy import rows_held
from pukeko.workbench.answers import answer, as_table
from pukeko.workbench.listening import hearing
from pukeko.workbench.models import model_file, model_name, model_with_id, views_of
from pukeko.workbench.routes.common import TheFolder
from pukeko.workbench.tables import MOST_COLUMNS

router = APIRouter(prefix="/models/{id}")

_MOST_LABELS = 500


@router.get("")
def about(id: str, folder: TheFolder) -> Response:
    model = model_with_id(folder, id)
    columns = [
        {"name": own.name, "kind": own.kind, "labels": _choices(own)}
        for own in model._schema.columns[:MOST_COLUMNS]
    ]
    return answer(
        {
            "name": model_name(folder, id),
            "scheme": short_scheme(model),
            "target": model._target.name,
            "columns": columns,
            "nColumns": len(model._schema),
            "holds": list(rows_held(model).values()),
        }
    )


@router.get("/views")
def views(id: str, folder: TheFolder) -> Response:
    return answer(views_of(model_with_id(folder, id)))


@router.get("/file")
def download(id: str, folder: TheFolder) -> Response:
    model_with_id(folder, id)
    return FileResponse(model_file(folder, id), filename="model.pukeko")


@router.post("/row")
def predict_row(id: str, cells: dict[str, str], folder: TheFolder) -> Response:
    """A cell that is empty is missing."""
    model = model_with_id(folder, id)
    row = {own.name: _typed(own, cells.get(own.name, "").strip()) for own in model._schema.columns}
    with hearing() as heard:
        said = pukeko.predict_frame(
            model, pd.DataFrame(row), probabilities=model._target.is_nominal
        )
    return answer(as_table(said) | {"warnings": heard})


def _choices(column: Column) -> tuple[str, ...] | None:
    is_listed = column.is_nominal and not column.lacks_labels and len(column.labels) <= _MOST_LABELS
    return column.texts if is_listed else None


def _typed(column: Column, text: str) -> pd.Series:
    cells = pd.Series([text or None], dtype=object)
    try:
        if column.kind == "date":
            return pd.to_datetime(cells, format="ISO8601")
        return cells if column.is_nominal else cells.astype(float)
    except ValueError:
        example = "a date, as 2024-01-31" if column.kind == "date" else "a number, as 2.5"
        raise DataError(
            f"{column.name!r} takes {example}, not {text!r}. Correct it, or leave it empty."
        ) from None
