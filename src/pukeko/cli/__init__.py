"""The `pukeko` command. Each command imports what it needs when it runs, so help is quick."""

import os
import sys

import typer

from pukeko.cli import evaluate, models
from pukeko.core.errors import PukekoError

app = typer.Typer(
    help="Weka's function and meta learners: the same numbers, faster, with no Java.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(evaluate.evaluate)
app.command()(models.models)


def main() -> None:
    try:
        app()
    except PukekoError as error:
        sys.exit(f"Error: {error}")
    except MemoryError:
        sys.exit("Error: the job ran out of memory. Try fewer rows or columns, or a smaller model.")
    finally:
        _flush_output()


def _flush_output() -> None:
    try:
        sys.stdout.flush()
    except BrokenPipeError:  # the reader has gone, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
