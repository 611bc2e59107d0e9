"""The server. It gives the page at once, and the browser loads it while the library is imported."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from starlette.responses import FileResponse
from starlette.routing import Mount, Route, Router
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from pukeko.workbench.folder import Folder
from pukeko.workbench.guard import Guard

_STATIC = Path(__file__).with_name("static")


def make_app(folder: Folder, token: str, port: int) -> ASGIApp:
    loading = ThreadPoolExecutor(1).submit(_api, folder)

    async def api(scope: Scope, receive: Receive, send: Send) -> None:
        loaded = await asyncio.shield(asyncio.wrap_future(loading))
        await loaded(scope, receive, send)

    # Plotly's package has the script, and need not be imported for it.
    plotly = Path(str(find_spec("plotly").origin)).parent  # type: ignore[union-attr]
    routes = [
        Route("/", lambda _: FileResponse(_STATIC / "index.html")),
        Route("/static/plotly.js", lambda _: FileResponse(plotly / "package_data/plotly.min.js")),
        Mount("/static", StaticFiles(directory=_STATIC)),
        Mount("/api", api),
    ]
    return Guard(Router(routes), token, port)


def _api(folder: Folder) -> ASGIApp:
    from pukeko.workbench.api import make_api

    return make_api(folder)
