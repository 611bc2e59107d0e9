"""`pukeko evaluate`."""

import json
from typing import Annotated, Any

import typer

import pukeko
from pukeko.cli import arguments
from pukeko.cli.console import command_line, say, working

_MODEL = (
    "A learner and its Weka flags, as 'SMO -C 2', or a file from `pukeko train` to test as it is."
)


@arguments.reads_examples_for_folds
def evaluate(
    data: arguments.Data,
    model: Annotated[str, typer.Option("--model", "-m", metavar="SCHEME", help=_MODEL)],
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
    trust: arguments.Trust = None,
    *,
    reading: dict[str, Any],
) -> None:
    """Cross-validate a learner, or test it on a split or on another file; or test a saved model."""
    from pukeko.evaluation.methods import CrossValidation, Method, OnTestSet, Split
    from pukeko.experiment.jobs import Job, run
    from pukeko.io.sources import read_examples
    from pukeko.schemes.parser import model_for, names_a_model_file

    if sum(choice is not None for choice in (folds or scheduler, split, test)) > 1:
        raise pukeko.OptionError(
            "--folds (with any --scheduler), --split and --test are alternatives. Give one of them."
        )
    is_saved = names_a_model_file(model)
    if is_saved and (folds, scheduler, split, test, task) != (None,) * 5:
        raise pukeko.OptionError(
            f"{model} is trained already, and is tested on all rows of {data}. "
            "Leave out --folds, --scheduler, --split, --test and --task."
        )
    with working(writes=[report], reads=[data, test, cost, model]):
        if is_saved:
            learner = pukeko.load(model, trusted=trust or ())
            rows = pukeko.read(data, target, like=learner, **reading)
        else:
            rows = read_examples(data, target, **reading)
            learner = model_for(model, rows.y, task)
        method: Method
        if is_saved:
            method = OnTestSet(rows)
        elif test is not None:
            method = OnTestSet(pukeko.read(test, like=rows, **reading))
        elif split is not None:
            method = Split(split, seed)
        else:
            method = CrossValidation(10 if folds is None else folds, seed, scheduler)
        training = None if is_saved else rows
        outcome = run(Job(learner, training, [method], cost, wants_model=report is not None))
        result = next(outcome.trials).result
        if as_json:
            say(json.dumps({"data": data, **result.to_dict()}, indent=2))
        else:
            credit = f" ({rows.credit})" if rows.credit else ""
            say(f"Data:    {data}{credit}\n{result}")
        if report is not None:
            command = command_line()
            pukeko.write_report(result, report, model=outcome.model, data=rows, command=command)
