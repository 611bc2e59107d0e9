"""Opening text files, gzipped or not, and saying where they are at fault."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TextIO

from pukeko.core.errors import FileError, OptionError
from pukeko.io.atomic import replacing

DEFAULT_ENCODING = "utf-8-sig"
"""UTF-8, with or without a byte-order mark."""

LONGEST_LINE = 2**27
"""In bytes. A small gzipped file can hold a line that would fill the memory."""

_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
_MARKS_OF_UTF_16 = ("\udcff\udcfe", "\udcfe\udcff")
_ENCODING_ADVICE = "Save the file as UTF-8, or name its encoding, as in --encoding cp1252."
_LONGEST_EXCERPT = 40


def is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def plain_name(path: Path) -> Path:
    """The file's name without `.gz`."""
    return Path(path.stem if is_gzipped(path) else path.name)


@contextmanager
def reading(path: Path, encoding: str) -> Iterator[TextIO]:
    """Open a file as text. Bytes that cannot be decoded are left for `require_decoded` to find."""
    try:
        "".encode(encoding)
    except LookupError:
        raise OptionError(f"Unknown encoding {encoding!r}. Try 'utf-8' or 'cp1252'.") from None
    opener = gzip.open if is_gzipped(path) else open
    try:
        with opener(path, "rb") as raw:
            guarded = io.BufferedReader(_ShortLines(raw, path), 2**20)
            yield io.TextIOWrapper(guarded, encoding, "surrogateescape", newline="")
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise FileError(
            f"{path} is damaged or not gzipped. Fetch it again, or drop .gz from its name."
        ) from None
    except UnicodeError:
        raise FileError(f"{path} is not {encoding} text. {_ENCODING_ADVICE}") from None
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.") from None


class _ShortLines(io.RawIOBase):
    """Hands bytes on, and stops at a line that is too long."""

    def __init__(self, file: Any, path: Path) -> None:
        self._file, self._path = file, path
        self._line_so_far = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._file.read(min(len(buffer), LONGEST_LINE))
        last_end = max(data.rfind(b"\n"), data.rfind(b"\r"))
        self._line_so_far = len(data) - last_end + (self._line_so_far if last_end < 0 else 0)
        if self._line_so_far > LONGEST_LINE:
            raise FileError(
                f"{self._path} has a line of over {LONGEST_LINE // 2**20} MiB, which is the "
                "limit. Check that it is a table, with one row on each line."
            )
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def writing(path: Path) -> Iterator[TextIO]:
    """Open a UTF-8 file that takes the place of `path` only once it is whole."""
    with (
        replacing(path) as file,
        gzip.GzipFile("", "wb", 6, file, mtime=0) if is_gzipped(path) else nullcontext(file) as raw,
    ):
        text = io.TextIOWrapper(raw, encoding="utf-8", newline="")
        try:
            yield text
        except UnicodeEncodeError as error:
            raise FileError(
                f"Cannot write {path}: {error.object[error.start]!r} is no character. "
                "Read the data again with the right encoding."
            ) from None
        finally:
            text.detach()  # flushes, and leaves closing to `replacing`


def require_file(path: Path) -> None:
    """Refuse a path that leads to no file, and offer the nearest name that does."""
    neighbours = []
    with suppress(OSError):
        if path.is_dir():
            raise FileError(f"{path} is a folder. Name a file in it.")
        if path.exists():
            return
        neighbours = [neighbour.name for neighbour in path.parent.iterdir()]
    nearest = get_close_matches(path.name, neighbours, n=1, cutoff=0.7)
    advice = f"Did you mean {str(path.with_name(nearest[0]))!r}?" if nearest else "Check the path."
    raise FileError(f"There is no file {str(path)!r}. {advice}")


def require_decoded(text: str) -> None:
    if text.startswith(_MARKS_OF_UTF_16):
        raise FileError("this looks like UTF-16. Save it as UTF-8, or give --encoding utf-16.")
    if not text.isascii() and (found := _UNDECODED_BYTE.search(text)):
        byte = ord(found[0]) - 0xDC00
        raise FileError(f"byte 0x{byte:02X} cannot be decoded. {_ENCODING_ADVICE}")


def require_text(text: str) -> None:
    """Likewise, and refuse a zero byte, which outside ARFF's quotes is no text."""
    require_decoded(text)
    if "\0" in text:
        raise FileError("found a zero byte. Save it as UTF-8 text, or try --encoding utf-16.")


def at_line(path: Path, line: int, problem: object) -> str:
    return f"{path}, line {line}: {problem}"


def excerpt(text: str) -> str:
    """The text quoted for a message, and cut short if it is long."""
    return repr(text if len(text) <= _LONGEST_EXCERPT else text[:_LONGEST_EXCERPT] + "...")
