"""What the page begins with, what it remembers, and uploads."""

from typing import Any

from fastapi import APIRouter, Request, Response

from pukeko.core.errors import OptionError
from pukeko.evaluation.measures import MEASURES
from pukeko.io.credits import CREDITS
from pukeko.workbench.answers import answer
from pukeko.workbench.folder import safe_name
from pukeko.workbench.guard import MOST_UPLOAD_BYTES
from pukeko.workbench.records import OpenTable, Run, Upload
from pukeko.workbench.routes.common import TheFolder, Works
from pukeko.workbench.routes.runs import as_it_stands, summary_of

router = APIRouter()


@router.get("/start")
def start(folder: TheFolder, works: Works) -> Response:
    return answer(
        {
            "page": folder.page(),
            "samples": CREDITS,
            "measures": [name for name, own in MEASURES.items() if not own.needs_costs],
            "uploadLimit": MOST_UPLOAD_BYTES,
            "files": folder.all(Upload),
            "tables": [{"id": own.id, "name": own.name} for own in folder.all(OpenTable)],
            "runs": [summary_of(as_it_stands(run, works), works) for run in folder.all(Run)],
        }
    )


@router.put("/page")
def keep_page(page: dict[str, Any], folder: TheFolder) -> None:
    folder.keep_page(page)


@router.post("/files")
async def upload(name: str, request: Request, folder: TheFolder) -> Response:
    record = Upload(name=safe_name(name), shown_as=name.replace("\0", ""))
    with folder.receiving(record) as file:
        async for chunk in request.stream():
            file.write(chunk)
    return answer(record)


@router.delete("/files/{id}")
def remove(id: str, folder: TheFolder) -> None:
    upload = folder.get(Upload, id)
    if folder.needing(upload):
        raise OptionError(f"A table or a run needs {upload.name}. Close or remove those first.")
    folder.remove(upload)
