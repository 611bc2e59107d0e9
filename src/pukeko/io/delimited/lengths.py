"""Gathering rows of text, which may differ in length, into blocks."""

from collections.abc import Iterable
from pathlib import Path

from pukeko.core.errors import FileError
from pukeko.io.files import at_line
from pukeko.io.sheets.remarks import may_be_note
from pukeko.io.sheets.sheet import Block, Record


class RowChecker:
    """Holds each row to the header's length. Only notes after the last row may be shorter."""

    def __init__(self, header: Record, path: Path) -> None:
        self._header, self._path = header, path
        self._width = len(header.cells)
        named = (place + 1 for place, name in enumerate(header.cells) if name)
        self._needed = max(named, default=self._width)
        self._first_note: Record | None = None

    def block(self, records: Iterable[Record]) -> Block:
        lines, flat = [], []  # a list for each row would keep the garbage collector busy
        for record in records:
            line, cells = record
            if len(cells) != self._width:
                cells = self._fitted(record)
            elif any(cells):
                self.require_no_note_above()
            lines.append(line)
            flat += cells
        return Block.of_text(lines, flat, self._width)

    def require_no_note_above(self) -> None:
        if self._first_note is not None:
            raise self._wrong_length(self._first_note)

    def _fitted(self, record: Record) -> list[str]:
        cells = record.cells
        if any(map(str.strip, cells[self._width :])):
            raise self._wrong_length(record)
        if len(cells) < self._needed and any(map(str.strip, cells)):
            if len(cells) > 1 or not may_be_note(cells[0].strip()):
                raise self._wrong_length(record)
            self._first_note = self._first_note or record
        return [*cells, *[""] * self._width][: self._width]

    def _wrong_length(self, record: Record) -> FileError:
        count, line = len(record.cells), self._header.line
        advice = "Leave an empty cell for each missing value, and remove any notes."
        if count > self._width:
            advice = "Quote any cell with a separator in it, or give --header or --separator."
        source = f"the header on line {line}" if line else "the first row"
        problem = f"the row has {count} cell(s), but {source} has {self._width}. {advice}"
        return FileError(at_line(self._path, record.line, problem))
