"""A delimited file as pieces of text, each of whole lines."""

import re
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from pukeko.core.errors import FileError
from pukeko.io.files import at_line, reading, require_text

PIECE = 2**21
"""In characters."""

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


class Text:
    """It can be gone through many times. A pipe cannot, so that is held in memory."""

    def __init__(self, path: Path, encoding: str, whole: bool) -> None:
        self.path, self._encoding = path, encoding
        self._size = 8 * PIECE if whole else PIECE
        self._held = list(self._read()) if whole or not path.is_file() else None

    def __iter__(self) -> Iterator[str]:
        return self._read() if self._held is None else iter(self._held)

    def _read(self) -> Iterator[str]:
        with reading(self.path, self._encoding) as file:
            is_first = True
            while piece := file.read(self._size) + file.readline():
                try:
                    require_text(piece)
                except FileError as problem:
                    raise self._at_its_line(problem) from None
                yield piece.removeprefix("\ufeff") if is_first else piece
                is_first = False

    def _at_its_line(self, problem: FileError) -> FileError:
        if self.path.is_file():
            with reading(self.path, self._encoding) as file:
                for number, line in enumerate(file, start=1):
                    try:
                        require_text(line)
                    except FileError:
                        return FileError(at_line(self.path, number, problem))
        return FileError(f"{self.path}: {problem}")


def lines_of(piece: str) -> Iterator[str]:
    """With their ends. `str.splitlines` would also cut at form feeds and the like."""
    return (found[0] for found in _LINE.finditer(piece))


def count_lines(piece: str) -> int:
    n_ends = piece.count("\n")
    if "\r" in piece:
        n_ends += piece.count("\r") - piece.count("\r\n")
    return n_ends if piece.endswith(("\r", "\n")) else n_ends + 1


def after_lines(pieces: Iterator[str], n_lines: int) -> Iterator[str]:
    for piece in pieces:
        start = 0
        while n_lines and (found := _LINE.match(piece, start)):
            start, n_lines = found.end(), n_lines - 1
        if start < len(piece):
            yield piece[start:]


def consists_of(piece: str, cell: str, separators: str) -> bool:
    """Whether every cell matches the pattern. Arrow's matcher takes linear time, and no stack."""
    between = "".join(rf"\x{{{ord(mark):x}}}" for mark in f"{separators}\r\n")
    cell = cell.replace("BETWEEN", between)
    pattern = rf"\A(?:(?:{cell})[{between}])*(?:{cell})\z"
    return pc.match_substring_regex(pa.scalar(piece, pa.large_string()), pattern).as_py()
