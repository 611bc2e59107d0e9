"""`pukeko predict`."""

from pathlib import Path
from typing import Annotated, Any

import typer

import pukeko
from pukeko.cli import arguments
from pukeko.cli.console import data_output, working


@arguments.reads_data
def predict(
    model: arguments.ModelFile,
    data: arguments.Data,
    probabilities: Annotated[
        bool, typer.Option("--probabilities", help="Add each class's probability.")
    ] = False,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="Copy this column, such as an id.")
    ] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")
    ] = None,
    trust: arguments.Trust = None,
    *,
    reading: dict[str, Any],
) -> None:
    """Predict each row of a file with a saved model, and write CSV."""
    from pukeko.io.delimited.writer import write_frames
    from pukeko.io.files import plain_name, writing

    ending = plain_name(Path(output or "")).suffix.lower()
    if ending not in ("", ".csv", ".tsv", ".txt"):
        raise pukeko.OptionError(f"Predictions are CSV or TSV, so do not call the file {ending}.")
    with working(writes=[output], reads=[model, data]):
        learner = pukeko.load(model, trusted=trust or ())
        options = {"probabilities": probabilities, "keep": keep or (), **reading}
        with data_output() if output is None else writing(Path(output)) as file:
            frames = pukeko.predict_file(learner, data, **options)
            write_frames(frames, file, "\t" if ending == ".tsv" else ",")
