"""`pukeko predict`."""

from pathlib import Path
from typing import Annotated, Any

import typer

import pukeko
from pukeko.cli import arguments
from pukeko.cli.console import data_output, working

_COSTS = "Predict the class of least expected cost. The forms are those of `evaluate --cost`."
_OUTPUT = "Write to this .csv, .tsv, .parquet or .xlsx file."


@arguments.reads_data
def predict(
    model: arguments.ModelFile,
    data: arguments.Data,
    probabilities: Annotated[
        bool, typer.Option("--probabilities", help="Add each class's probability.")
    ] = False,
    threshold: arguments.Threshold = None,
    positive: Annotated[
        str | None, typer.Option(metavar="CLASS", help="The class of --threshold.")
    ] = None,
    cost: Annotated[str | None, typer.Option(metavar="COSTS", help=_COSTS)] = None,
    interval: Annotated[
        float | None,
        typer.Option(metavar="P", help="Add the ends of an interval, as of GaussianProcesses."),
    ] = None,
    keep: arguments.Keep = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help=_OUTPUT)
    ] = None,
    trust: arguments.Trust = None,
    *,
    reading: dict[str, Any],
) -> None:
    """Predict each row of a file with a saved model, and write CSV, Parquet or Excel."""
    from pukeko.io.delimited.writer import write_frames
    from pukeko.io.predictions import require_writable

    if output is not None:
        require_writable(Path(output))
    with working(writes=[output], reads=[model, data, cost]):
        frames = pukeko.predict_file(
            pukeko.load(model, trusted=trust or ()),
            data,
            probabilities=probabilities,
            keep=keep or (),
            threshold=threshold,
            positive=positive,
            cost=cost,
            interval=interval,
            **reading,
        )
        if output is not None:
            pukeko.write_predictions(frames, output)
        else:
            with data_output() as file:
                write_frames(frames, file)
