"""`pukeko compare`."""

from typing import Annotated, Any, Literal

import typer

import pukeko
from pukeko.cli import arguments
from pukeko.cli.console import command_line, data_output, say, working
from pukeko.evaluation.measures import MEASURES

_MEASURES = f"{', '.join(MEASURES)}. [default: accuracy, rmse or cost]"
_POSITIVE = "The class that precision, recall, f_measure and prc_area are of. [default: the rarest]"


@arguments.reads_examples_for_folds
def compare(
    data: Annotated[list[str], typer.Argument(metavar="DATA...", help="Files, or sample:NAME.")],
    model: arguments.Models,
    target: arguments.Target = None,
    folds: Annotated[int | None, typer.Option(help="Number of folds. [default: 10]")] = None,
    split: Annotated[
        float | None,
        typer.Option(metavar="PERCENT", help="Train on this share, in place of folds."),
    ] = None,
    runs: Annotated[int, typer.Option(help="Times that the folds or the split are cut.")] = 10,
    measure: Annotated[str | None, typer.Option(metavar="NAME", help=_MEASURES)] = None,
    positive: Annotated[str | None, typer.Option(metavar="CLASS", help=_POSITIVE)] = None,
    cost: arguments.Cost = None,
    baseline: Annotated[
        str | None, typer.Option(metavar="SCHEME", help="One of the models. [default: the first]")
    ] = None,
    alpha: Annotated[float, typer.Option(help="The level of the test.")] = 0.05,
    task: arguments.Task = None,
    results: Annotated[
        str | None, typer.Option(metavar="FILE", help="Keep each fold here, and go on from it.")
    ] = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write each fold's scores as CSV."),
    ] = None,
    show: Annotated[
        Literal["means", "ranking", "pairs"],
        typer.Option(help="The means, a ranking by wins and losses, or the wins of each pair."),
    ] = "means",
    format: Annotated[
        Literal["text", "csv", "markdown", "latex"], typer.Option(help="How to print that table.")
    ] = "text",
    report: arguments.Report = None,
    scheduler: arguments.Scheduler = None,
    edits: arguments.Edits = None,
    *,
    reading: dict[str, Any],
) -> None:
    """Compare learners on data sets, and test them against a baseline."""
    from pukeko.experiment.entrants import named_data
    from pukeko.io.sources import read_examples

    if folds is not None and split is not None:
        raise pukeko.OptionError("--folds and --split exclude each other. Leave one out.")
    with working(writes=[results, output, report], reads=[*data, cost]):
        sets = {
            name: pukeko.edit(read_examples(path, target, **reading), edits or [], task)
            for name, path in named_data(data).items()
        }
        comparison = pukeko.compare(
            model,
            sets,
            folds=10 if folds is None else folds,
            split=split,
            runs=runs,
            measure=measure,
            positive=positive,
            cost=cost,
            baseline=baseline or 0,
            alpha=alpha,
            task=task,
            results=results,
            client=scheduler,
        )
        if output is not None:
            comparison.to_csv(output)
        if report is not None:
            pukeko.write_report(comparison, report, command=command_line())
    if format == "text":
        say(comparison.table(show))
    else:
        with data_output() as file:
            print(comparison.table(show, format), file=file)
    if (comparison.summary["verdict"] == "failed").all():
        raise pukeko.PukekoError("Every learner failed. The warnings above say why.")
