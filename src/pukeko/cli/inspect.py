"""`pukeko inspect`."""

import json
from typing import Annotated, Any

import typer

import pukeko
from pukeko.cli import arguments
from pukeko.cli.console import command_line, say, working


@arguments.reads_examples_for_folds
def inspect(
    data: arguments.Data,
    target: arguments.Target = None,
    task: arguments.Task = None,
    folds: Annotated[int, typer.Option(help="The folds that each class should fill.")] = 10,
    report: arguments.Report = None,
    as_json: arguments.Json = False,
    *,
    reading: dict[str, Any],
) -> None:
    """Show how a table is read, what it holds, and what only you can judge."""
    with working(writes=[report], reads=[data]):
        seen = pukeko.inspect(data, target=target, task=task, folds=folds, **reading)
        say(json.dumps(seen.to_dict(), indent=2) if as_json else seen)
        if report is not None:
            pukeko.write_report(seen, report, command=command_line())
