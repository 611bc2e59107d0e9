"""The `pukeko` command. Each command imports what it needs when it runs, so help is quick."""

import atexit
import gc
import os
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from pukeko.cli import (
    bias_variance,
    compare,
    compile,
    evaluate,
    filter,
    inspect,
    models,
    predict,
    select,
    show,
    train,
    weka,
    workbench,
)
from pukeko.cli.console import printable
from pukeko.core.errors import FileError, PukekoError

_INTERRUPTED, _PIPE_CLOSED = 130, 141
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


class _Commands(TyperGroup):
    """Typer takes an EOFError for a user who left a prompt, and says only "Aborted!"."""

    def invoke(self, context: Any) -> Any:
        try:
            return super().invoke(context)
        except EOFError as error:
            raise FileError(
                f"A file or connection ended too early ({error!r}). "
                "Check that the files are whole, and run the command again."
            ) from error


app = typer.Typer(
    cls=_Commands,
    help="Weka's function and meta learners: the same numbers, faster, with no Java.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    workbench.workbench,
    inspect.inspect,
    filter.filter,
    select.select,
    evaluate.evaluate,
    train.train,
    predict.predict,
    show.show,
    compare.compare,
    bias_variance.bias_variance,
    models.models,
    compile.compile,
):
    app.command()(command)


@app.command("weka", help=weka.HELP, no_args_is_help=True)
def _weka(words: Annotated[list[str], typer.Argument(metavar="CLASS FLAGS...")]) -> None:
    weka.weka(words)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"pukeko {version('pukeko')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # Most objects come from imports and stay. Searching them for garbage takes a third of a run.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    words = sys.argv[1:]
    if words[:1] == ["weka"] and words[1:] not in ([], ["-h"], ["--help"]):
        words.insert(1, "--")  # Weka's flags, and its own --, are not ours to parse
    try:
        try:
            app(words)
        finally:
            sys.stdout.flush()
    except PukekoError as error:
        sys.exit(printable(f"Error: {error}"))
    except MemoryError:
        sys.exit("Error: the job ran out of memory. Try fewer rows or columns, or a smaller model.")
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would try again
        gone = isinstance(error, BrokenPipeError)  # the reader has gone, as `head` does
        sys.exit(_PIPE_CLOSED if gone else f"Error: {error}. Check that the disk has room.")
