"""`pukeko workbench`."""

from typing import Annotated

import typer

import pukeko

_FILE = "A table, a model file or sample:NAME, to open at the start."
_FOLDER = "Where to keep uploads, runs and models. [default: among your settings]"


def workbench(
    file: Annotated[str | None, typer.Argument(metavar="[FILE]", help=_FILE)] = None,
    port: Annotated[int, typer.Option(help="The port on this machine; 0 picks a free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="Whether to open the page.")] = True,
    folder: Annotated[str | None, typer.Option("--folder", metavar="FOLDER", help=_FOLDER)] = None,
) -> None:
    """Explore, model and compare in the browser. It prints its address, and runs until Ctrl-C."""
    pukeko.open_workbench(file, port=port, browser=browser, folder=folder)
