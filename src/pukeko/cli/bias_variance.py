"""`pukeko bias-variance`."""

from typing import Annotated, Any

import typer

import pukeko
from pukeko.cli import arguments
from pukeko.cli.console import command_line, say, working


@arguments.reads_examples
def bias_variance(
    data: arguments.Data,
    model: arguments.Models,
    target: arguments.Target = None,
    pool: Annotated[int, typer.Option(help="Rows of which random halves train.")] = 100,
    iterations: Annotated[int, typer.Option(help="Times that each learner is trained.")] = 50,
    seed: arguments.Seed = 1,
    task: arguments.Task = None,
    report: arguments.Report = None,
    *,
    reading: dict[str, Any],
) -> None:
    """Split each learner's error into bias and variance."""
    from pukeko.io.sources import read_examples

    with working(writes=[report], reads=[data]):
        rows = read_examples(data, target, **reading)
        found = pukeko.bias_variance(
            model,
            rows.X,
            rows.y,
            rows.weights,
            pool=pool,
            iterations=iterations,
            seed=seed,
            task=task,
        )
        if report is not None:
            pukeko.write_report(found, report, command=command_line())
    say(found)
