"""Starting, following, stopping and forgetting runs."""

import time
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from pukeko.core.errors import OptionError
from pukeko.workbench.answers import answer
from pukeko.workbench.records import Contest, Id, OpenTable, Order, Run, Scoring, Strict
from pukeko.workbench.routes.common import TheFolder, Works
from pukeko.workbench.work import Work, goes_on_elsewhere

router = APIRouter(prefix="/runs")

_LOST = "The server stopped before this run ended. Run it again."
_ELSEWHERE = {"label": "Running in another workbench", "done": 0, "of": None, "news": ""}


class Start(Strict):
    order: Order
    title: str
    tables: list[Id] = []
    like: Id | None = None
    """An earlier run, whose tables it takes as they were then."""


@router.post("")
def start(given: Start, folder: TheFolder, works: Works) -> Response:
    if given.like:
        setups = folder.get(Run, given.like).setups
    else:
        tables = (folder.get(OpenTable, id) for id in given.tables)
        setups = {own.name: own.setup for own in tables}
    if not isinstance(given.order, Contest | Scoring) and len(setups) != 1:
        raise OptionError("This run takes one table. Open one on the Data screen.")
    run = Run(order=given.order, setups=setups, title=given.title)
    works[run.id] = work = Work(folder, run)
    summary = summary_of(run, works)
    work.start()
    return answer(summary)


@router.get("/{id}")
def follow(
    id: str, folder: TheFolder, works: Works, wait: Annotated[float, Query(ge=0, le=2)] = 0
) -> Response:
    """It waits a little, so that the page hears of the end at once."""
    if id in works:
        works[id].done.wait(wait)
    run = as_it_stands(folder.get(Run, id), works)
    if run.state == "running" and id not in works:
        time.sleep(wait)
    return answer(run.model_dump(mode="json") | summary_of(run, works))


@router.post("/{id}/stop")
def stop(id: str, folder: TheFolder, works: Works) -> None:
    if id in works:
        works[id].stop.set()
    elif as_it_stands(folder.get(Run, id), works).state == "running":
        raise OptionError("This run belongs to another workbench. Cancel it on that one's page.")


@router.delete("/{id}")
def forget(id: str, folder: TheFolder, works: Works) -> None:
    run = as_it_stands(folder.get(Run, id), works)
    if run.state == "running":
        raise OptionError("This run is still going. Cancel it first.")
    folder.remove(run)
    works.pop(id, None)


def as_it_stands(run: Run, works: dict[str, Work]) -> Run:
    """Its record may say "running" though it has just ended, or its server has."""
    if run.state != "running":
        return run
    if work := works.get(run.id):
        return work.run if work.done.is_set() else run
    if goes_on_elsewhere(run):
        return run
    return run.model_copy(update={"state": "failed", "error": _LOST})


def summary_of(run: Run, works: dict[str, Work]) -> dict[str, Any]:
    summary = run.model_dump(
        mode="json", include={"id", "made", "title", "state", "error", "headline"}
    )
    summary |= {"kind": run.order.kind, "tables": list(run.setups)}
    if run.state != "running":
        return summary | {"classes": run.found.get("figures", {}).get("classes")}
    return summary | {"progress": dict(works[run.id].progress) if run.id in works else _ELSEWHERE}
