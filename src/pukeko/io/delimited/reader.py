"""From a CSV or TSV file to a sheet."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from pukeko.core.errors import FileError
from pukeko.io.delimited.quotes import has_single_quotes, with_double_quotes
from pukeko.io.delimited.records import Body, Dialect, long_cells
from pukeko.io.delimited.text import Text, after_lines, lines_of
from pukeko.io.files import at_line
from pukeko.io.options import NO_QUOTE
from pukeko.io.request import Chunks, Request
from pukeko.io.sheets.header import FIRST_ROWS, find_header, header_position
from pukeko.io.sheets.reader import read_sheet
from pukeko.io.sheets.sheet import Block, Record, Sheet

_SEPARATORS = ",;\t|"
_EXCELS_HINT = re.compile(r'"?sep=([^"\r\n])"?\s*')


def read_delimited(path: Path, request: Request, *, usual: str) -> Chunks:
    options, quote = request.options, request.conventions.quote
    text = Text(path, options.encoding, request.whole)
    separators = options.separator or _SEPARATORS
    is_single = quote == "single" or (quote is None and has_single_quotes(text, separators))

    def pieces() -> Iterator[str]:
        return (with_double_quotes(piece, separators) if is_single else piece for piece in text)

    def lines() -> Iterator[str]:
        return chain.from_iterable(map(lines_of, pieces()))

    start = options.header or 1
    hint = _EXCELS_HINT.fullmatch(next(lines(), ""))
    start = max(start, 2) if hint else start
    dialect = Dialect(path, options.separator or (hint[1] if hint else ""), quote != NO_QUOTE)
    with long_cells():
        if not dialect.separator:
            first_lines = list(islice(lines(), start - 1, start - 1 + FIRST_ROWS))
            found = _separator_of(first_lines, dialect, has_titles=not options.header)
            dialect = replace(dialect, separator=found or usual)
        first = _first_records(dialect.records(islice(lines(), start - 1, None), start))
    header = find_header(first, options.header, path)
    body_line = next((record.line for record in first if record.line > header.line), None)

    def blocks() -> Iterator[Block]:
        rest = iter([]) if body_line is None else after_lines(pieces(), body_line - 1)
        body = Body(rest, body_line or 0, dialect, header)
        for block in body:
            yield block if request.is_scoring else block.without_empty_rows()
        if body.spanning_line and not body.needs_quotes and quote is None:
            problem = (
                "a quote opens here and closes on a later line, but each line could be a row. "
                "Give --quote none if they are rows, or --quote double if they are one cell."
            )
            raise FileError(at_line(path, body.spanning_line, problem))

    separator = dialect.separator if len(header.cells) > 1 else None
    return read_sheet(Sheet(path, header, blocks, separator), request)


def _first_records(records: Iterator[Record]) -> list[Record]:
    """Enough to find the header in. Of empty ones, only the first of each run is kept."""
    first: list[Record] = []
    for record in records:
        if any(map(str.strip, record.cells)) or not first or any(map(str.strip, first[-1].cells)):
            first.append(record)
        if len(first) == FIRST_ROWS:
            break
    return first


def _separator_of(lines: list[str], dialect: Dialect, has_titles: bool) -> str | None:
    """The one that cuts the most of the first lines into rows as long as their header."""
    fits = {mark: _fit(lines, replace(dialect, separator=mark), has_titles) for mark in _SEPARATORS}
    best = [mark for mark, fit in fits.items() if fit == max(fits.values())]
    if len(best) > 1 and fits[best[0]][0]:
        marks = " or ".join(map(repr, best))
        problem = f"{dialect.path} could be separated by {marks}."
        raise FileError(f"{problem} Say which, with --separator.")
    return best[0] if len(best) == 1 else None


def _fit(lines: list[str], dialect: Dialect, has_titles: bool) -> tuple[int, int]:
    records = []
    with suppress(FileError):  # the lines may end inside a quoted cell
        for record in dialect.records(lines):
            if any(map(str.strip, record.cells)):
                records.append(record)
    if not records:
        return 0, 0
    widths = [len(cells) for _, cells in records[header_position(records) if has_titles else 0 :]]
    return (widths.count(widths[0]), widths[0]) if widths[0] > 1 else (0, 0)
