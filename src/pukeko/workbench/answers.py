"""What the server sends: JSON, and files to be saved."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
from fastapi.responses import FileResponse, Response
from pydantic_core import to_json
from starlette.background import BackgroundTask

from pukeko.core.compat.text import label_text
from pukeko.core.errors import PukekoError


def answer(content: Any, status: int = 200) -> Response:
    """NaN becomes null, and arrays become lists."""
    body = to_json(content, inf_nan_mode="null", fallback=_plain)
    return Response(body, status, media_type="application/json")


def as_table(frame: pd.DataFrame) -> dict[str, Any]:
    """Labels and dates become text, so that the page does not round them as numbers."""
    cells = [_cells(own) for _, own in frame.items()]
    return {
        "columns": list(map(label_text, frame.columns)),
        "index": list(map(label_text, frame.index)),
        "rows": json.loads(to_json(list(zip(*cells)), inf_nan_mode="null")),
    }


def as_points(frame: pd.DataFrame) -> dict[str, Any]:
    """A table, with the `labels` that each of its columns has in these rows, in their order."""
    return as_table(frame) | {"labels": [_labels_in(own) for _, own in frame.items()]}


def _labels_in(column: pd.Series) -> list[str] | None:
    if column.dtype.kind in "iufM":
        return None
    labels = column.astype("category").cat.remove_unused_categories().cat.categories
    return list(map(label_text, labels))


def written(name: str, write: Callable[[Path], None]) -> Response:
    """A download, which is removed once it has been sent."""
    folder = TemporaryDirectory()
    try:
        write(path := Path(folder.name, name))
    except PukekoError as error:
        folder.cleanup()
        raise type(error)(str(error).replace(f"{folder.name}{os.sep}", "")) from None
    return FileResponse(path, filename=name, background=BackgroundTask(folder.cleanup))


def _cells(column: pd.Series) -> list[Any]:
    is_plain = column.dtype.kind in "iuf"
    return [
        None if pd.isna(own) else own if is_plain else label_text(own) for own in column.tolist()
    ]


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)
