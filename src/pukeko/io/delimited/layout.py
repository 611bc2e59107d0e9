"""Checking that a file is a table, since pandas pads short rows without a word."""

import csv
from array import array
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Ints
from pukeko.core.errors import FileError
from pukeko.io.contents import first_repeated
from pukeko.io.delimited.formulas import unguard
from pukeko.io.files import at_line, require_decoded

_LONGEST_CELL = 2**31 - 1
_SEPARATORS = {";": "semicolons", "\t": "tabs", ",": "commas", "|": "bars"}


class Layout(NamedTuple):
    names: list[str]
    header_line: int
    lines: Ints
    """The line on which each row starts."""
    records: Ints
    """The position of each row among all records, the header and empty ones included."""


def survey(file: Iterable[str], separator: str, path: Path) -> Layout:
    """Find the header and the rows, passing over empty ones."""
    csv.field_size_limit(_LONGEST_CELL)
    reader = csv.reader(_checked(file), delimiter=separator, skipinitialspace=True, strict=True)
    names: list[str] = []
    lines, records = array("q"), array("q")
    line = 1
    try:
        for record, cells in enumerate(reader):
            if any(map(str.strip, cells)):
                names = names or _names(cells, separator)
                if len(cells) != len(names):
                    raise FileError(_wrong_length(len(cells), len(names), lines[0]))
                lines.append(line)
                records.append(record)
            line = reader.line_num + 1
    except csv.Error:
        problem = (
            "a quoted cell does not end where it should. "
            'Close the quote just before the separator, and write "" for a quote inside a cell.'
        )
        raise FileError(at_line(path, line, problem)) from None
    except FileError as fault:
        raise FileError(at_line(path, line, fault)) from None
    if not names:
        raise FileError(f"{path} is empty. Its first line should name the columns.")
    return Layout(names, lines[0], np.array(lines[1:], np.int64), np.array(records[1:], np.int64))


def _checked(lines: Iterable[str]) -> Iterator[str]:
    for number, line in enumerate(lines):
        require_decoded(line)
        if "\0" in line:
            raise FileError(
                "found a zero byte. Save the file as UTF-8 text, or try encoding='utf-16'."
            )
        yield line if number else line.removeprefix("\ufeff")


def _names(cells: list[str], separator: str) -> list[str]:
    names = [unguard(cell.strip()) for cell in cells]
    if len(names) == 1:
        for mark, plural in _SEPARATORS.items():
            if mark != separator and mark in names[0]:
                raise FileError(
                    f"the columns seem to be separated by {plural}. "
                    "Save the file with commas as .csv, or with tabs as .tsv."
                )
    if (name := first_repeated([name for name in names if name])) is not None:
        raise FileError(f"two columns are named {name!r}. Rename one.")
    return names


def _wrong_length(count: int, width: int, header_line: int) -> str:
    if count < width:
        advice = "Leave an empty cell for each missing value, and remove any notes."
    else:
        advice = "Quote any cell with a separator in it, and remove any title above the names."
    cells = "1 cell" if count == 1 else f"{count} cells"
    return f"the row has {cells}, but the header on line {header_line} has {width}. {advice}"
