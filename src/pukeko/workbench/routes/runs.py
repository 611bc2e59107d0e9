"""Starting, following, stopping and forgetting runs."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from pukeko.core.errors import OptionError
from pukeko.workbench.answers import answer
from pukeko.workbench.records import Contest, Id, OpenTable, Order, Run, Scoring, Strict
from pukeko.workbench.routes.common import TheFolder, Works
from pukeko.workbench.work import Work

router = APIRouter(prefix="/runs")

_LOST = "The server stopped before this run ended. Run it again."


class Start(Strict):
    order: Order
    title: str
    tables: list[Id] = []
    like: Id | None = None
    """An earlier run, whose tables it takes as they were then."""


@router.post("")
def start(given: Start, folder: TheFolder, works: Works) -> Response:
    tables = [folder.get(OpenTable, id) for id in given.tables]
    setups = (
        folder.get(Run, given.like).setups
        if given.like
        else {own.name: own.setup for own in tables}
    )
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
    if id in works and works[id].done.wait(wait):
        works.pop(id, None)
    is_live = id in works  # read first: by the time that it is false, the record is whole
    run = folder.get(Run, id)
    return answer(run.model_dump(mode="json") | summary_of(run, works if is_live else {}))


@router.post("/{id}/stop")
def stop(id: str, works: Works) -> None:
    if id in works:
        works[id].stop.set()


@router.delete("/{id}")
def forget(id: str, folder: TheFolder, works: Works) -> None:
    if id in works and not works[id].done.is_set():
        raise OptionError("This run is still going. Cancel it first.")
    folder.remove(folder.get(Run, id))


def summary_of(run: Run, works: dict[str, Work]) -> dict[str, Any]:
    summary = run.model_dump(
        mode="json", include={"id", "made", "title", "state", "error", "headline"}
    )
    summary |= {"kind": run.order.kind, "tables": list(run.setups)}
    if run.state != "running":
        return summary | {"classes": run.found.get("figures", {}).get("classes")}
    if (work := works.get(run.id)) is None:
        return summary | {"state": "failed", "error": _LOST}
    return summary | {"progress": dict(work.progress)}
