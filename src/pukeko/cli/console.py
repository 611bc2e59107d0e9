"""What a command says, and how: results on standard output, and all else on standard error."""

import io
import re
import shlex
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TextIO

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """With the codes that would command a terminal spelled out."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text)


def say(message: object) -> None:
    """Print for a person, whose terminal may lack some characters."""
    _Terminal().write(f"{message}\n")


@contextmanager
def data_output() -> Iterator[TextIO]:
    """Standard output for a program to read: UTF-8 whatever the locale, and unchanged."""
    if sys.stdout.isatty():
        yield _Terminal()
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    yield sys.stdout


def command_line() -> str:
    return shlex.join(["pukeko", *sys.argv[1:]])


@contextmanager
def working(writes: Sequence[Any] = (), reads: Sequence[Any] = ()) -> Iterator[None]:
    """Check the files to be written, and then show each warning once, and progress."""
    from pukeko.cli.progress import showing_progress
    from pukeko.io.atomic import require_separate

    require_separate(writes, reads)
    said: set[str] = set()

    def warn(message: Warning | str, *_: Any, **__: Any) -> None:
        if str(message) not in said:
            said.add(str(message))
            print(printable(f"Warning: {message}"), file=sys.stderr)

    with warnings.catch_warnings(), showing_progress():
        warnings.showwarning = warn
        yield


class _Terminal(io.StringIO):
    def write(self, text: str) -> int:
        encoding = sys.stdout.encoding or "utf-8"
        return sys.stdout.write(
            printable(text).encode(encoding, "backslashreplace").decode(encoding)
        )
