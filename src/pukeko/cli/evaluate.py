"""`pukeko evaluate`."""

import json
from typing import Annotated

import typer

import pukeko
from pukeko.cli import arguments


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
    encoding: arguments.Encoding = "utf-8-sig",
    as_json: arguments.Json = False,
) -> None:
    """Cross-validate a learner, or test it on a split or on another file."""
    from pukeko.cli.console import working
    from pukeko.io.sources import open_data
    from pukeko.weka.parser import model_for

    if sum(choice is not None for choice in (folds, split, test)) > 1:
        raise pukeko.OptionError("--folds, --split and --test are alternatives. Give one of them.")
    with working():
        rows = open_data(data, target, encoding=encoding)
        learner = model_for(model, rows.y, task)
        if test is not None:
            other = open_data(test, rows.y.name, encoding=encoding)
            result = pukeko.evaluate_test(
                learner, rows.X, rows.y, other.X, other.y, rows.weights, other.weights, cost=cost
            )
        elif split is not None:
            result = pukeko.evaluate_split(
                learner, rows.X, rows.y, rows.weights, split, seed, cost=cost
            )
        else:
            n_folds = 10 if folds is None else folds
            result = pukeko.cross_validate(
                learner, rows.X, rows.y, rows.weights, n_folds, seed, cost=cost
            )
    if as_json:
        print(json.dumps({"data": data, **result.to_dict()}, indent=2))
    else:
        print(f"Data:    {data}" + (f" ({rows.credit})" if rows.credit else ""))
        print(result)
