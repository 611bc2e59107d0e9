"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from pukeko.core.errors import FileError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a draft beside `path`, and rename it to `path` if the block ends without an error."""
    destination = Path(os.path.realpath(path))  # a link goes on pointing at the new file
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113 (never raise)
        raise FileError(f"Cannot write {path}: it is a folder, a device or a pipe. Name a file.")
    draft = destination.parent / f".pukeko-{secrets.token_hex(8)}.tmp"
    try:
        with draft.open("xb") as file:
            if destination.is_file():
                shutil.copymode(destination, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(destination)
    except FileNotFoundError:
        raise FileError(f"Cannot write {path}: its folder does not exist. Create it.") from None
    except OSError as error:
        raise FileError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def require_separate(outputs: Iterable[Any], inputs: Iterable[Any]) -> None:
    """Before any work, refuse to write over an input or another output, or into no folder."""
    taken = [Path(name) for name in inputs if name is not None]
    for path in (Path(name) for name in outputs if name is not None):
        if any(_is_same(path, other) for other in taken):
            raise FileError(f"{path} would overwrite a file that this command uses. Name another.")
        if os.path.isdir(path) or not os.path.isdir(path.parent):  # noqa: PTH112 (never raises)
            raise FileError(f"Cannot write {path}: name a file in a folder that exists.")
        taken.append(path)


def _is_same(a: Path, b: Path) -> bool:
    with suppress(OSError, ValueError):
        return os.path.realpath(a) == os.path.realpath(b) or a.samefile(b)
    return False
