"""`pukeko filter`."""

from typing import Annotated, Any

import typer

import pukeko
from pukeko.cli import arguments
from pukeko.cli.console import say, working

_SCHEME = "A filter and its Weka flags, as 'Discretize -B 5'. Repeat it."
_TARGET = "The column that supervised filters learn from, and others spare. [default: the last]"


@arguments.reads_examples
def filter(
    data: arguments.Data,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="Its ending gives the format.")
    ],
    filters: Annotated[
        list[str] | None, typer.Option("--filter", "-f", metavar="SCHEME", help=_SCHEME)
    ] = None,
    target: Annotated[str | None, typer.Option(metavar="COLUMN", help=_TARGET)] = None,
    no_target: Annotated[bool, typer.Option("--no-target", help="Spare no column.")] = False,
    *,
    reading: dict[str, Any],
) -> None:
    """Write a table after some filters, or in another format."""
    if target and no_target:
        raise pukeko.OptionError("--target and --no-target exclude each other. Leave one out.")
    with working():
        n_rows, n_columns = pukeko.filter_file(
            data, output, filters or [], False if no_target else target, **reading
        )
    say(f"Wrote {n_rows:,} rows and {n_columns:,} columns to {output}.")
