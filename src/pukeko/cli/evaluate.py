"""`pukeko evaluate`."""

import json
from typing import Annotated, Any

import typer

import pukeko
from pukeko.cli import arguments
from pukeko.cli.console import command_line, say, working


@arguments.reads_data
def evaluate(
    data: arguments.Data,
    model: arguments.Model,
    target: arguments.Target = None,
    folds: Annotated[int | None, typer.Option(help="Number of folds. [default: 10]")] = None,
    seed: arguments.Seed = 1,
    split: Annotated[
        float | None,
        typer.Option(metavar="PERCENT", help="Train on this share of the rows, test on the rest."),
    ] = None,
    test: Annotated[
        str | None, typer.Option(metavar="DATA", help="Train on all rows, test on this file.")
    ] = None,
    cost: arguments.Cost = None,
    task: arguments.Task = None,
    report: arguments.Report = None,
    as_json: arguments.Json = False,
    scheduler: arguments.Scheduler = None,
    *,
    reading: dict[str, Any],
) -> None:
    """Cross-validate a learner, or test it on a split or on another file."""
    from pukeko.schemes.parser import model_for

    if sum(choice is not None for choice in (folds or scheduler, split, test)) > 1:
        raise pukeko.OptionError(
            "--folds (with any --scheduler), --split and --test are alternatives. Give one of them."
        )
    with working(writes=[report], reads=[data, test, cost]):
        rows = pukeko.read(data, target, **reading)
        learner, X, y, weights = model_for(model, rows.y, task), rows.X, rows.y, rows.weights
        if test is not None:
            other = pukeko.read(test, like=rows, **reading)
            result = pukeko.evaluate_test(
                learner, X, y, other.X, other.y, weights, other.weights, cost=cost
            )
        elif split is not None:
            result = pukeko.evaluate_split(learner, X, y, weights, split, seed, cost=cost)
        else:
            count = 10 if folds is None else folds
            result = pukeko.cross_validate(
                learner, X, y, weights, count, seed, cost=cost, client=scheduler
            )
        if as_json:
            say(json.dumps({"data": data, **result.to_dict()}, indent=2))
        else:
            say(f"Data:    {data}{f' ({rows.credit})' * bool(rows.credit)}\n{result}")
        if report is not None:
            learner.fit(X, y, weights)
            pukeko.write_report(result, report, model=learner, data=rows, command=command_line())
