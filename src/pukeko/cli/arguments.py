"""Arguments that several commands take."""

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal

import typer

_FILE = "An ARFF, CSV, TSV, Excel or Parquet file, a folder of texts, or sample:NAME."
_SCHEME = "A learner and its Weka flags, as 'SMO -C 2'."
_COSTS = """A cost file, '[0 1; 5 0]' with a row for each actual class, or costs by actual and
    predicted label, as '{"bad": {"good": 5}}'."""

Data = Annotated[str, typer.Argument(metavar="DATA", help=_FILE)]
ModelFile = Annotated[str, typer.Argument(metavar="MODEL", help="A file from `pukeko train`.")]
Model = Annotated[str, typer.Option("--model", "-m", metavar="SCHEME", help=_SCHEME)]
Models = Annotated[
    list[str], typer.Option("--model", "-m", metavar="SCHEME", help=f"{_SCHEME} Repeat it.")
]
Target = Annotated[
    str | None, typer.Option(metavar="COLUMN", help="The column to predict. [default: the last]")
]
Task = Annotated[
    Literal["classification", "regression"] | None,
    typer.Option(help="For a learner that does both. [default: what the target suggests]"),
]
Seed = Annotated[int, typer.Option(help="Seed of the random order of the rows.")]
Cost = Annotated[str | None, typer.Option(metavar="COSTS", help=_COSTS)]
Threshold = Annotated[
    float | None,
    typer.Option(metavar="P", help="Predict --positive wherever its probability is at least this."),
]
Keep = Annotated[
    list[str] | None, typer.Option(metavar="COLUMN", help="Copy this column, such as an id.")
]
Edits = Annotated[
    list[str] | None,
    typer.Option(
        "--edit", metavar="SCHEME", help="First apply this filter of rows, or of the target, once."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")]
Report = Annotated[str | None, typer.Option(metavar="FILE", help="Write an HTML page too.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run the folds on this Dask cluster.")
]
Trust = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="A foreign class or function that the model file may use."),
]

_READING = {
    "drop": (list[str], "COLUMN", "Leave this column out."),
    "labels": (list[str], "COLUMN", "Read this column as labels."),
    "numbers": (list[str], "COLUMN", "Read this column as numbers."),
    "missing": (list[str], "TEXT", "What marks a missing value, in place of the usual marks."),
    "blank": (str, "LABEL", "The class of the rows whose target is empty."),
    "all_rows": (bool, None, "Take totals and footnotes as data too."),
    "separator": (str, "MARK", "What parts the cells: one character, or 'tab'."),
    "quote": (str, "KIND", "What stands around cells: double, single or none."),
    "decimal": (str, "MARK", "The decimal mark: '.' or ','."),
    "dates": (str, "ORDER", "day-first or month-first."),
    "header": (int, "LINE", "The line that names the columns; 0 if none does."),
    "sheet": (str, "NAME", "The sheet of a spreadsheet."),
    "encoding": (str, "NAME", "The encoding of text files. [default: UTF-8]"),
}
_ROLES = {
    "weight": (str, "COLUMN", "Take this column as the rows' weights."),
    "order": (list[str], "CLASS", "The classes in order, from the lowest up. Repeat it."),
}
_TIES = {
    "group": (str, "COLUMN", "Keep rows that share this column in one fold. It is no predictor."),
    "time": (str, "COLUMN", "Test only on rows that are later by this column."),
}

Command = Callable[..., None]


def reads_data(command: Command) -> Command:
    """Give a command the options of `pukeko.read`, which reach it as one mapping, `reading`."""
    return _with_options(command, _READING)


def reads_examples(command: Command) -> Command:
    """Likewise, for one that learns from the rows."""
    return _with_options(command, _ROLES | _READING)


def reads_examples_for_folds(command: Command) -> Command:
    """Likewise, for one that may cut folds from them."""
    return _with_options(command, _TIES | _ROLES | _READING)


def _with_options(command: Command, options: Mapping[str, Any]) -> Command:
    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        reading = {name: arguments.pop(name) for name in options}
        command(**arguments, reading=reading)

    own = [p for p in inspect.signature(command).parameters.values() if p.name != "reading"]
    added = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[
                kind | None, typer.Option(f"--{name.replace('_', '-')}", metavar=metavar, help=help)
            ],
        )
        for name, (kind, metavar, help) in options.items()
    ]
    run.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in [*own, *added]}
    return run
