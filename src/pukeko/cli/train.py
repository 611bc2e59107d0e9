"""`pukeko train`."""

from typing import Annotated, Any

import typer

import pukeko
from pukeko.cli import arguments
from pukeko.cli.console import say, working


@arguments.reads_examples_for_folds
def train(
    data: arguments.Data,
    output: Annotated[str, typer.Option("--output", "-o", metavar="FILE", help="The model file.")],
    model: arguments.Model = "Auto",
    target: arguments.Target = None,
    task: arguments.Task = None,
    stream: Annotated[
        bool, typer.Option("--stream", help="Learn chunk by chunk, from a file of any size.")
    ] = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Try Auto's candidates on this cluster.")
    ] = None,
    edits: arguments.Edits = None,
    *,
    reading: dict[str, Any],
) -> None:
    """Train a learner on all rows, and save it. By default, search for the best one."""
    from pukeko.core.model.scheme import short_scheme
    from pukeko.experiment.jobs import Job, run
    from pukeko.io.sources import read_examples
    from pukeko.schemes.parser import model_for

    if stream and (scheduler or edits):
        raise pukeko.OptionError("--stream takes neither --scheduler nor --edit. Leave one out.")
    with working(writes=[output], reads=[data]):
        if stream:
            learner = pukeko.fit_stream(model, data, target, task=task, **reading)
        else:
            rows = pukeko.edit(read_examples(data, target, **reading), edits or [], task)
            job = Job(model_for(model, rows.y, task), rows, [], wants_model=True, client=scheduler)
            learner = run(job).model
        pukeko.save(learner, output)
    say(
        f"Saved to {output}: {short_scheme(learner)}, for {learner._target.name} ({learner._task})."
    )
    if hasattr(learner, "_search"):
        say(f"\n{learner._search()}\n")
    if chosen := getattr(learner, "best_params_", None):
        say("Tuning chose " + ", ".join(f"{name}={value}" for name, value in chosen.items()) + ".")
