"""What the routes share."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Depends, Request

from pukeko.io.named import only_files
from pukeko.workbench.folder import Folder
from pukeko.workbench.work import Work


async def _folder(request: Request) -> AsyncIterator[Folder]:
    """Being asynchronous, it sets the context that the route's thread then gets."""
    folder = request.app.state.folder
    with only_files(folder.files_by_name()):
        yield folder


async def _works(request: Request) -> dict[str, Work]:
    return request.app.state.works


TheFolder = Annotated[Folder, Depends(_folder)]
Works = Annotated[dict[str, Work], Depends(_works)]
