"""Cutting lines into cells: with Arrow where they are regular, and otherwise with `csv`.

Arrow and pandas let a misplaced quote pass, and neither can name the line of a row.
"""

import codecs
import csv
import io
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from pukeko.core.errors import FileError
from pukeko.core.runtime.threads import run_each
from pukeko.io.delimited.lengths import RowChecker
from pukeko.io.delimited.text import consists_of, count_lines, lines_of
from pukeko.io.files import LONGEST_LINE, at_line
from pukeko.io.sheets.sheet import TEXT, Block, Record

_ON_ONE_LINE = r'"(?:[^"\r\n]|"")*"|[^"BETWEEN]*'
_BYTES_PER_JOB = 2**20


@dataclass(frozen=True)
class Dialect:
    path: Path
    separator: str
    has_quotes: bool

    def records(self, lines: Iterable[str], first_line: int = 1) -> Iterator[Record]:
        """Call it inside `long_cells`."""
        quoting: Any = csv.QUOTE_MINIMAL if self.has_quotes else csv.QUOTE_NONE
        reader = csv.reader(
            lines, delimiter=self.separator, quoting=quoting, skipinitialspace=True, strict=True
        )
        line = first_line
        try:
            for cells in reader:
                yield Record(line, cells)
                line = first_line + reader.line_num
        except csv.Error:
            problem = (
                "a quoted cell does not end where it should. Close the quote just before the "
                'separator, and write "" for a quote inside a cell. If quotes are just characters '
                "in this file, give --quote none."
            )
            raise FileError(at_line(self.path, line, problem)) from None


@contextmanager
def long_cells() -> Iterator[None]:
    """The limit belongs to the whole program, so it is put back."""
    before = csv.field_size_limit(LONGEST_LINE)
    try:
        yield
    finally:
        csv.field_size_limit(before)


class Body:
    """One pass over the lines under the header."""

    def __init__(self, pieces: Iterator[str], line: int, dialect: Dialect, header: Record) -> None:
        self._pieces, self._line, self._dialect = pieces, line, dialect
        self._width = len(header.cells)
        self._checker = RowChecker(header, dialect.path)
        self._waiting: deque[str] = deque()
        self._n_empty = 0
        self.spanning_line: int | None = None
        """The first with a quote that ends on a later line."""
        self.needs_quotes = False
        """Whether any row shows that quotes are meant as quotes."""

    def __iter__(self) -> Iterator[Block]:
        piece = next(self._pieces, "")
        while True:
            yield self._regular(piece) or self._irregular(piece)
            piece = "".join(self._waiting) or next(self._pieces, "")
            self._waiting.clear()
            if not piece:
                return

    def _regular(self, piece: str) -> Block | None:
        """If each line is one whole row."""
        separator, has_quotes = self._dialect.separator, self._dialect.has_quotes and '"' in piece
        if self._n_empty or not separator.isascii():
            return None
        if has_quotes and not consists_of(piece, _ON_ONE_LINE, separator):
            return None
        names = list(map(str, range(self._width)))

        def parsed(data: memoryview) -> pa.Table:
            return pyarrow.csv.read_csv(
                pa.BufferReader(data),
                pyarrow.csv.ReadOptions(
                    use_threads=False, block_size=len(data) + 1, column_names=names
                ),
                pyarrow.csv.ParseOptions(
                    delimiter=separator, quote_char='"' if has_quotes else False
                ),
                pyarrow.csv.ConvertOptions(
                    check_utf8=False, column_types=dict.fromkeys(names, TEXT)
                ),
            )

        try:
            table = pa.concat_tables(run_each(parsed, _runs_of_lines(piece.encode())))
        except pa.ArrowInvalid:
            return None
        if table.num_rows != count_lines(piece):
            return None
        self._checker.require_no_note_above()
        self.needs_quotes |= has_quotes
        columns = run_each(pa.ChunkedArray.combine_chunks, table.columns, cells=len(piece))
        if " " in piece or ("\t" in piece and separator != "\t"):
            columns = run_each(pc.utf8_trim_whitespace, columns, cells=len(piece))
        self._line += table.num_rows
        return Block(np.arange(self._line - table.num_rows, self._line), columns)

    def _irregular(self, piece: str) -> Block:
        self._waiting.extend(io.StringIO(piece, newline=""))
        with long_cells():
            return self._checker.block(self._records(len(self._waiting)))

    def _records(self, n_lines: int) -> Iterator[Record]:
        """Those that start in the next lines. The last may run on into further pieces."""
        taken: list[str] = []
        end = self._line + n_lines
        for record in self._dialect.records(self._lines(taken), self._line):
            self._weigh_quotes(record, taken)
            self._line += len(taken)
            if len(record.cells) > 1 or taken[0].strip():
                # With one column, an empty line between rows is an empty cell.
                yield from [Record(record.line - 1, [""])] * self._n_empty
                self._n_empty = 0
                yield record
            elif self._width == 1:
                self._n_empty += 1
            taken.clear()
            if self._line >= end:
                return

    def _lines(self, taken: list[str]) -> Iterator[str]:
        while True:
            if not self._waiting:
                self._waiting.extend(lines_of(next(self._pieces, "")))
            if not self._waiting:
                return
            taken.append(self._waiting.popleft())
            yield taken[-1]

    def _weigh_quotes(self, record: Record, lines: list[str]) -> None:
        if self.needs_quotes or '"' not in lines[0]:
            return
        separator = self._dialect.separator
        if len(lines) == 1:
            self.needs_quotes = any(cell.startswith('"') for cell in lines[0].split(separator))
        elif self._width > 1 and all(line.count(separator) == self._width - 1 for line in lines):
            self.spanning_line = self.spanning_line or record.line
        else:
            self.needs_quotes = True


def _runs_of_lines(data: bytes) -> Iterator[memoryview]:
    """For threads to share. None starts with what Arrow would take for a byte-order mark."""
    start = 0
    while end := data.find(b"\n", start + _BYTES_PER_JOB, len(data) - _BYTES_PER_JOB) + 1:
        if data.startswith(codecs.BOM_UTF8, end):
            break
        yield memoryview(data)[start:end]
        start = end
    yield memoryview(data)[start:]
