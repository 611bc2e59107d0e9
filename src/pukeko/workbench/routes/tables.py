"""Opening a table, looking at it and changing it."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

import numpy as np
from fastapi import APIRouter, Body, Query, Response

import pukeko
from pukeko.core.errors import OptionError, PukekoError
from pukeko.experiment.editing import preview_contents
from pukeko.io.formats import write_file
from pukeko.workbench import changes, tables
from pukeko.workbench.answers import answer, as_points, as_table, written
from pukeko.workbench.folder import Folder
from pukeko.workbench.opening import open_table
from pukeko.workbench.records import Choices, OpenTable, Setup
from pukeko.workbench.routes.common import TheFolder
from pukeko.workbench.tables import MOST_COLUMNS, Loaded, loaded

router = APIRouter(prefix="/tables")

Text = Annotated[str, Body(embed=True)]
_MOST_CLASSES = 200


@router.post("")
def open_(source: Text, folder: TheFolder) -> Response:
    return overview(open_table(folder, source).id, folder)


@router.get("/{id}")
def overview(id: str, folder: TheFolder) -> Response:
    """A table that cannot be read has a `problem`, which its options may mend."""
    table = folder.get(OpenTable, id)
    about = {"id": id, "name": table.name, "setup": table.setup, "canUndo": len(table.history) > 1}
    try:
        return answer(about | _summary(loaded(folder, table.setup)))
    except PukekoError as error:
        return answer(about | {"problem": folder.without_paths(error)})


@router.delete("/{id}")
def close(id: str, folder: TheFolder) -> None:
    folder.remove(folder.get(OpenTable, id))


@router.post("/{id}/choices")
def choose(id: str, choices: Choices, folder: TheFolder) -> Response:
    return _changed(folder, id, changes.with_choices, choices)


@router.post("/{id}/filter")
def apply_filter(id: str, scheme: Text, folder: TheFolder) -> Response:
    return _changed(folder, id, changes.with_filter, scheme)


@router.post("/{id}/drop-rows")
def drop_rows(
    id: str, numbers: Annotated[list[int], Body(min_length=1)], folder: TheFolder
) -> Response:
    return _changed(folder, id, changes.without_rows, numbers)


@router.post("/{id}/drop-columns")
def drop_columns(
    id: str, names: Annotated[list[str], Body(min_length=1)], folder: TheFolder
) -> Response:
    return _changed(folder, id, changes.without_columns, names)


@router.post("/{id}/undo")
def undo(id: str, folder: TheFolder) -> Response:
    table = folder.get(OpenTable, id)
    table.history = table.history[:-1] or table.history
    folder.keep(table)
    return overview(id, folder)


@router.get("/{id}/rows")
def rows(
    id: str,
    folder: TheFolder,
    start: Annotated[int, Query(ge=0)],
    count: Annotated[int, Query(le=500)],
) -> Response:
    data = _table(folder, id).shown
    return answer(as_table(tables.rows_at(data, np.arange(start, min(start + count, len(data.y))))))


@router.get("/{id}/histogram")
def histogram(id: str, column: str, folder: TheFolder) -> Response:
    counts, edges = _table(folder, id).shown_inspection.histogram(column)
    return answer(
        {
            "edges": edges,
            "labels": list(map(str, counts.index)),
            "counts": counts.T.to_numpy(),
            "shades": list(counts),
        }
    )


@router.get("/{id}/points")
def points(
    id: str,
    folder: TheFolder,
    column: Annotated[list[str], Query(max_length=8)],
    most: Annotated[int, Query(ge=1, le=2000)] = 500,
) -> Response:
    cells, shades = _table(folder, id).shown_inspection.points(column, most)
    found = as_points(cells.set_axis(cells.index + 1))
    return answer(found | {"shade": shades.codes, "shades": list(shades.categories)})


@router.get("/{id}/learners")
def learners(id: str, folder: TheFolder) -> Response:
    table = _table(folder, id)
    found = pukeko.learners_for(table.shown.X, table.shown.y, table.task)
    return answer(found.reset_index().to_dict("records"))


@router.get("/{id}/file")
def download(id: str, ending: Literal["arff", "csv"], folder: TheFolder) -> Response:
    setup = _setup(folder, id)
    table = loaded(folder, setup)
    contents = preview_contents(table.data, setup.filters, table.task)
    return written(f"table.{ending}", lambda path: write_file(contents, path))


def _setup(folder: Folder, id: str) -> Setup:
    return folder.get(OpenTable, id).setup


def _table(folder: Folder, id: str) -> Loaded:
    return loaded(folder, _setup(folder, id))


def _changed(folder: Folder, id: str, change: Callable[..., Setup], given: Any) -> Response:
    """A change that fails is refused, unless the table was unreadable: it may need several."""
    before = _setup(folder, id)
    setup = change(folder, before, given)
    if (problem := _problem(folder, setup)) and not _problem(folder, before):
        raise problem
    table = folder.get(OpenTable, id)  # again, since a filter can take long
    if table.setup != before:
        raise OptionError("The table was changed meanwhile. Reload the page, and try again.")
    if setup != before:
        table.history.append(setup)
        folder.keep(table)
    return overview(id, folder)


def _problem(folder: Folder, setup: Setup) -> PukekoError | None:
    try:
        _summary(loaded(folder, setup))
    except PukekoError as error:
        return error
    return None


def _summary(table: Loaded) -> dict[str, Any]:
    seen, before = table.shown_inspection, table.inspection
    numbers = {name: n for n, name in enumerate(tables.names_in_order(table.shown), start=1)}
    shown = [*seen.columns[:-1][:MOST_COLUMNS], seen.columns[-1]]
    columns = [column.to_dict() | {"number": numbers[column.name]} for column in shown]
    names = [*table.data.feature_names[: 10 * MOST_COLUMNS], before.target, *before.left_out]
    return {
        "rows": seen.n_rows,
        "nColumns": len(seen.columns),
        "target": seen.target,
        "task": table.task,
        "credit": table.data.credit,
        "columns": sorted(columns, key=lambda column: column["number"]),
        "telling": seen.telling_columns(4),
        "names": list(dict.fromkeys(names)),
        "leftOut": before.left_out,
        "classes": list(before.classes.index[:_MOST_CLASSES]),
        "notes": [*table.notes, *before.notes],
        "findings": [
            {"sentence": own.sentence, "advice": own.advice, "flag": own.flag, "remedy": own.remedy}
            for own in before.findings
        ],
    }
