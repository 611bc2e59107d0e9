"""`pukeko evaluate`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

import pukeko
from pukeko.cli import arguments
from pukeko.cli.console import command_line, say, working

_MODEL = (
    "A learner and its Weka flags, as 'SMO -C 2', or a file from `pukeko train` to test as it is."
)
_POSITIVE = "The class of --threshold, of thresholds and curves, and of a measure such as recall."
_MEASURE = "What --importance and --learning-curve are by. [default: accuracy, cost or rmse]"
_PREDICTIONS = "Write each row's held-out prediction to this .csv, .tsv, .parquet or .xlsx file."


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
    cheapest: Annotated[
        bool, typer.Option("--cheapest", help="Predict the class of least expected --cost.")
    ] = False,
    threshold: arguments.Threshold = None,
    positive: Annotated[str | None, typer.Option(metavar="CLASS", help=_POSITIVE)] = None,
    thresholds: Annotated[
        bool,
        typer.Option("--thresholds", help="Show the figures at several thresholds, and the best."),
    ] = False,
    importance: Annotated[
        bool,
        typer.Option("--importance", help="Show how much each column matters to held-out rows."),
    ] = False,
    learning_curve: Annotated[
        bool, typer.Option("--learning-curve", help="Show how the learner does with fewer rows.")
    ] = False,
    measure: Annotated[str | None, typer.Option(metavar="NAME", help=_MEASURE)] = None,
    describe: Annotated[
        bool, typer.Option("--describe", help="Print the model, trained on all rows.")
    ] = False,
    predictions: Annotated[str | None, typer.Option(metavar="FILE", help=_PREDICTIONS)] = None,
    keep: arguments.Keep = None,
    task: arguments.Task = None,
    report: arguments.Report = None,
    as_json: arguments.Json = False,
    scheduler: arguments.Scheduler = None,
    trust: arguments.Trust = None,
    edits: arguments.Edits = None,
    *,
    reading: dict[str, Any],
) -> None:
    """Cross-validate a learner, or test it on a split or on another file; or test a saved model."""
    from pukeko.evaluation.methods import CrossValidation, Method, OnTestSet, Split
    from pukeko.experiment.editing import require_rows_only
    from pukeko.experiment.jobs import Job, run
    from pukeko.experiment.questions import Questions
    from pukeko.io.predictions import require_writable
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
    if keep and predictions is None:
        raise pukeko.OptionError("--keep copies columns into a file. Name it with --predictions.")
    questions = Questions(
        threshold=threshold,
        cheapest=cheapest,
        positive=positive,
        thresholds=thresholds,
        importance=importance or (report is not None and "if_cheap"),
        learning_curve=learning_curve,
        measure=measure,
    )
    with working(writes=[report, predictions], reads=[data, test, cost, model]):
        kept = keep or ()
        if is_saved:
            learner = pukeko.load(model, trusted=trust or ())
            rows = pukeko.read(data, target, like=learner, keep=kept, **reading)
        else:
            rows = read_examples(data, target, keep=kept if test is None else (), **reading)
            if test is not None:
                require_rows_only(rows, edits or [])
        rows = pukeko.edit(rows, edits or [], task)
        if not is_saved:
            learner = model_for(model, rows.y, task)
        tested = rows if test is None else pukeko.read(test, like=rows, keep=kept, **reading)
        if predictions is not None:
            require_writable(Path(predictions), lambda: len(tested.y))
        method: Method
        if is_saved or test is not None:
            method = OnTestSet(tested)
        elif split is not None:
            method = Split(split, seed)
        else:
            method = CrossValidation(10 if folds is None else folds, seed, scheduler)
        training, wants_model = None if is_saved else rows, describe or report is not None
        outcome = run(Job(learner, training, [method], cost, wants_model, questions=questions))
        result = next(outcome.trials).result
        description = outcome.model.describe() if describe else None
        if as_json:
            say(_as_json(data, result, description))
        else:
            say(_as_text(f"{data} ({rows.credit})" if rows.credit else data, result, description))
        if predictions is not None:
            pukeko.write_predictions(result.to_frame(tested.kept), predictions)
        if report is not None:
            command = command_line()
            pukeko.write_report(result, report, model=outcome.model, data=rows, command=command)


def _as_json(data: str, result: Any, description: str | None) -> str:
    described = {} if description is None else {"description": description}
    return json.dumps({"data": data, **result.to_dict(), **described}, indent=2)


def _as_text(data: str, result: Any, description: str | None) -> str:
    text = f"Data:    {data}\n{result}"
    if description is None:
        return text
    return f"{text}\n\n=== The Model, Trained on All Rows ===\n\n{description.rstrip()}"
