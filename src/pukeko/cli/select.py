"""`pukeko select`."""

import json
from typing import Annotated, Any

import typer

import pukeko
from pukeko.cli import arguments
from pukeko.cli.console import say, working

_EVALUATOR = "What scores the columns, as 'ReliefFAttributeEval -K 5'. [default: CfsSubsetEval]"
_SEARCH = """What chooses among them, as 'Ranker -N 5'. [default: BestFirst, or Ranker for scores of
    single columns]"""
_FILTER = "First pass all rows through this filter. It goes with --folds 0."
_FOLDS = "Choose again on the training rows of so many folds; 0 for none. [default: 10]"


@arguments.reads_examples_for_folds
def select(
    data: arguments.Data,
    target: arguments.Target = None,
    evaluator: Annotated[
        str | None, typer.Option("--evaluator", "-e", metavar="SCHEME", help=_EVALUATOR)
    ] = None,
    search: Annotated[
        str | None, typer.Option("--search", "-s", metavar="SCHEME", help=_SEARCH)
    ] = None,
    folds: Annotated[int | None, typer.Option(help=_FOLDS)] = None,
    seed: arguments.Seed = 1,
    task: arguments.Task = None,
    as_json: arguments.Json = False,
    filters: Annotated[
        list[str] | None, typer.Option("--filter", "-f", metavar="SCHEME", help=_FILTER)
    ] = None,
    edits: arguments.Edits = None,
    *,
    reading: dict[str, Any],
) -> None:
    """Rank the columns, choose among them, and show how firm that choice is across folds."""
    from pukeko.io.sources import read_examples

    if filters and folds != 0:
        raise pukeko.OptionError(
            "A --filter sees all rows, so folds would flatter. Give --folds 0."
        )
    with working():
        rows = pukeko.edit(read_examples(data, target, **reading), edits or [], task)
        rows = pukeko.preview(rows, filters, task)
        found = pukeko.select(
            rows.X,
            rows.y,
            rows.weights,
            evaluator=evaluator,
            search=search,
            folds=folds,
            seed=seed,
            groups=rows.groups,
            time=rows.time,
            task=task,
        )
    if as_json:
        say(json.dumps({"data": data, **found.to_dict()}, indent=2))
    else:
        say(f"Data:      {data}{f' ({rows.credit})' if rows.credit else ''}\n{found}")
