"""The routes, put together, and how they fail."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError

from pukeko.core.errors import PukekoError
from pukeko.workbench.answers import answer
from pukeko.workbench.folder import Folder, MissingError
from pukeko.workbench.routes import home, models, playground, results, runs, schemes, tables
from pukeko.workbench.work import explained


def make_api(folder: Folder) -> FastAPI:
    api = FastAPI(openapi_url=None)
    api.state.folder, api.state.works = folder, {}
    for routes in (home, tables, schemes, runs, results, models, playground):
        api.include_router(routes.router)

    @api.exception_handler(PukekoError)
    @api.exception_handler(Exception)
    def refuse(request: Request, error: Exception) -> Response:
        return answer({"error": folder.without_paths(explained(error))}, _status_of(error))

    @api.exception_handler(RequestValidationError)
    def refuse_form(request: Request, error: RequestValidationError) -> Response:
        problems = (f"{own['loc'][-1]}: {own['msg']}." for own in error.errors())
        return answer({"error": " ".join(problems)}, 400)

    return api


def _status_of(error: Exception) -> int:
    if isinstance(error, MissingError):
        return 404
    return 400 if isinstance(error, PukekoError) else 500
