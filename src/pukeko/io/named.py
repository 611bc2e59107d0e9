"""The files that a scheme names, such as costs or stop words, and keeping it to some of them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from os import PathLike, fspath
from pathlib import Path

from pukeko.core.errors import FileError

_allowed: ContextVar[Mapping[str, Path] | None] = ContextVar("allowed", default=None)


@contextmanager
def only_files(by_name: Mapping[str, Path]) -> Iterator[None]:
    """Inside, a scheme can reach these files, by these names, and no others."""
    token = _allowed.set(by_name)
    try:
        yield
    finally:
        _allowed.reset(token)


def named_file(name: str | PathLike[str]) -> Path:
    """Whatever reads a file that a scheme names gets its path here."""
    if (allowed := _allowed.get()) is None:
        return Path(name)
    if fspath(name) not in allowed:
        raise FileError(
            f"The scheme names the file {fspath(name)!r}, but here it can read only uploads. "
            "Upload the file, and give its name without a folder."
        )
    return allowed[fspath(name)]
