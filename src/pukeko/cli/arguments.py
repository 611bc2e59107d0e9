"""Arguments that several commands take."""

from typing import Annotated, Literal

import typer

Data = Annotated[
    str, typer.Argument(metavar="DATA", help="An ARFF, CSV or TSV file, or sample:NAME.")
]
Model = Annotated[
    str,
    typer.Option(
        "--model", "-m", metavar="SCHEME", help="A learner and its Weka flags, as 'SMO -C 2'."
    ),
]
Target = Annotated[
    str | None, typer.Option(metavar="COLUMN", help="The column to predict. [default: the last]")
]
Task = Annotated[
    Literal["classification", "regression"] | None,
    typer.Option(help="For a learner that does both. [default: what the target suggests]"),
]
Seed = Annotated[int, typer.Option(help="Seed of the folds or the split.")]
Encoding = Annotated[str, typer.Option(help="The encoding of text files.")]
Cost = Annotated[
    str | None,
    typer.Option(
        metavar="COSTS",
        help="""A cost file, '[0 1; 5 0]' with a row for each actual class, or costs by actual and
        predicted label, as '{"bad": {"good": 5}}'.""",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")]
