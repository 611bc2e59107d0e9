"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from pukeko.core.errors import FileError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a draft beside `path`, and rename it to `path` if the block ends without an error."""
    destination = Path(os.path.realpath(path))  # a link goes on pointing at the new file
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
