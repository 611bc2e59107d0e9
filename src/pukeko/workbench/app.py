"""Putting the server together."""

from importlib.util import find_spec
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from pukeko.core.errors import PukekoError
from pukeko.workbench.answers import answer
from pukeko.workbench.folder import Folder, MissingError
from pukeko.workbench.guard import Guard
from pukeko.workbench.routes import home, models, playground, results, runs, schemes, tables
from pukeko.workbench.work import explained

_STATIC = Path(__file__).with_name("static")


def make_app(folder: Folder, token: str, port: int) -> ASGIApp:
    app = FastAPI(openapi_url=None)
    app.state.folder, app.state.works = folder, {}
    for routes in (home, tables, schemes, runs, results, models, playground):
        app.include_router(routes.router, prefix="/api")

    @app.get("/")
    def page() -> Response:
        return FileResponse(_STATIC / "index.html")

    @app.get("/static/plotly.js")
    def charts() -> Response:
        """From Plotly's own package, which need not be imported for it."""
        package = Path(str(find_spec("plotly").origin)).parent  # type: ignore[union-attr]
        return FileResponse(
            package / "package_data" / "plotly.min.js", media_type="text/javascript"
        )

    @app.exception_handler(PukekoError)
    @app.exception_handler(Exception)
    def refuse(request: Request, error: Exception) -> Response:
        return answer({"error": folder.without_paths(explained(error))}, _status_of(error))

    @app.exception_handler(RequestValidationError)
    def refuse_form(request: Request, error: RequestValidationError) -> Response:
        problems = (f"{own['loc'][-1]}: {own['msg']}." for own in error.errors())
        return answer({"error": " ".join(problems)}, 400)

    app.mount("/static", StaticFiles(directory=_STATIC))
    return Guard(app, token, port)


def _status_of(error: Exception) -> int:
    if isinstance(error, MissingError):
        return 404
    return 400 if isinstance(error, PukekoError) else 500
