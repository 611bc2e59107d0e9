"""From a CSV or TSV file to its rows of cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from pukeko.core.errors import FileError
from pukeko.io.contents import Contents
from pukeko.io.files import at_line, reading, require_decoded
from pukeko.io.options import Expected, Reading
from pukeko.io.sheets.header import FIRST_ROWS, Record, header_position
from pukeko.io.sheets.reader import read_sheet

_LONGEST_CELL = 2**31 - 1
_SEPARATORS = ",;\t|"
_EXCELS_HINT = re.compile(r'"?sep=([^"\r\n])"?\s*')


def read_delimited(
    path: Path, options: Reading, expected: Expected | None, whole: bool, *, usual: str
) -> Iterator[Contents]:
    with reading(path, options.encoding) as file:
        lines = _checked(file, path)
        first, separator = (
            list(islice(lines, (options.header or 0) + FIRST_ROWS)),
            options.separator,
        )
        if first and (hint := _EXCELS_HINT.fullmatch(first[0])):
            first[0], separator = "\n", separator or hint[1]
        separator = separator or _separator_of(first, options.header or 0, usual, path)
        records = _records(chain(first, lines), separator, path)
        yield from read_sheet(records, path, options, expected, whole, separator != ";")


def _checked(lines: Iterable[str], path: Path) -> Iterator[str]:
    for number, line in enumerate(lines, start=1):
        try:
            require_decoded(line)
            if "\0" in line:
                raise FileError(
                    "found a zero byte. Save it as UTF-8 text, or try --encoding utf-16."
                )
        except FileError as problem:
            raise FileError(at_line(path, number, problem)) from None
        yield line if number > 1 else line.removeprefix("\ufeff")


def _records(lines: Iterable[str], separator: str, path: Path) -> Iterator[Record]:
    """pandas would pad short rows without a word, and knows no line numbers."""
    csv.field_size_limit(_LONGEST_CELL)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield Record(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        problem = (
            "a quoted cell does not end where it should. "
            'Close the quote just before the separator, and write "" for a quote inside a cell.'
        )
        raise FileError(at_line(path, line, problem)) from None


def _separator_of(lines: list[str], start: int, usual: str, path: Path) -> str:
    """The one that cuts the most of the first lines into rows as long as their header."""
    fits = {mark: _fit(lines, start, mark, path) for mark in _SEPARATORS}
    best = [mark for mark, fit in fits.items() if fit == max(fits.values())]
    if len(best) > 1 and fits[best[0]][0]:
        marks = " or ".join(map(repr, best))
        raise FileError(f"{path} could be separated by {marks}. Say which, with --separator.")
    return best[0] if len(best) == 1 else usual


def _fit(lines: list[str], start: int, separator: str, path: Path) -> tuple[int, int]:
    records = []
    with suppress(FileError):  # the lines may end inside a quoted cell
        for record in _records(lines, separator, path):
            if record.line >= start and any(map(str.strip, record.cells)):
                records.append(record)
    if not records:
        return 0, 0
    widths = [len(cells) for _, cells in records[0 if start else header_position(records) :]]
    return (widths.count(widths[0]), widths[0]) if widths[0] > 1 else (0, 0)
