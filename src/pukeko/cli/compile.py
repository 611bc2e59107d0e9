"""`pukeko compile`."""

from typing import Annotated

import typer

import pukeko
from pukeko.cli.console import say, working


def compile(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="Learners. [default: all]")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(help="Processes. [default: one for each core]")
    ] = None,
) -> None:
    """Compile now what would otherwise be compiled on first use."""
    with working():
        done = pukeko.compile_ahead(names or (), jobs)
    say(f"Compiled {len(done)} learner(s) and filter(s) for this machine.")
