"""From rows of text cells to columns with names and kinds."""

import warnings
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.arrays import Ints, Labels
from pukeko.core.errors import DataWarning, FileError
from pukeko.io.contents import Contents, as_known
from pukeko.io.files import at_line, plain_name
from pukeko.io.options import CELLS_PER_CHUNK, Expected, Reading
from pukeko.io.sheets.cells import Cells
from pukeko.io.sheets.columns import ColumnReader
from pukeko.io.sheets.header import FIRST_ROWS, Record, distinct_names, take_header

Block = tuple[Ints, Labels]
"""The line of each row, and its cells."""


def read_sheet(
    records: Iterable[Record],
    path: Path,
    options: Reading,
    expected: Expected | None,
    whole: bool,
    points_are_usual: bool,
) -> Iterator[Contents]:
    """At least one chunk of rows or, if `whole`, exactly one."""
    start = options.header or 0
    filled = (r for r in records if r.line >= start and any(map(str.strip, r.cells)))
    first = list(islice(filled, FIRST_ROWS))
    if not first:
        raise FileError(f"{path} is empty. Its first line should name the columns.")
    header = take_header(first, options.header, path)
    names = as_known(distinct_names(header, path), expected or ())
    blocks = _blocks(chain(first, filled), header, path)
    if whole:
        blocks = iter([_joined(list(blocks))])
    reader, places = ColumnReader(expected, points_are_usual), None
    for lines, block in blocks:
        if places is None:
            places = [j for j, cells in enumerate(block.T) if header.cells[j] or _is_data(cells, j)]
            _warn_of_unnamed([names[j] for j in places if not header.cells[j]], header, path)
        kept = [j for j in places if names[j] not in options.drop]
        columns = _read(
            reader, (Cells.of(names[j], block[:, j], lines, path, options) for j in kept)
        )
        frame = pd.DataFrame(
            {names[j]: columns.get(names[j], np.nan) for j in places}, range(len(lines))
        )
        yield Contents.of_frame(frame, plain_name(path).stem, is_declared=False)


def _read(reader: ColumnReader, columns: Iterable[Cells]) -> dict[str, Any]:
    """Only the columns in doubt wait for the others, so that little text is held at once."""
    done, waiting = {}, []
    for cells in columns:
        readings = reader.read(cells)
        if reader.is_certain(readings):
            done[cells.name] = reader.settle(cells, readings)
        else:
            waiting.append((cells, readings))
    return done | {cells.name: reader.settle(cells, readings) for cells, readings in waiting}


def _blocks(records: Iterator[Record], header: Record, path: Path) -> Iterator[Block]:
    width = len(header.cells)
    needed = max((j + 1 for j, name in enumerate(header.cells) if name), default=width)
    size = 1 + CELLS_PER_CHUNK // width
    while True:
        lines, flat = [], []  # a list for each row would keep the garbage collector busy
        for line, cells in islice(records, size):
            if len(cells) != width:
                if len(cells) < needed or any(map(str.strip, cells[width:])):
                    raise FileError(at_line(path, line, _wrong_length(len(cells), header)))
                cells = [*cells, *[""] * width][:width]
            lines.append(line)
            flat += cells
        yield np.array(lines, np.int64), np.array(flat, np.dtypes.StringDType()).reshape(-1, width)
        if len(lines) < size:
            return


def _joined(blocks: list[Block]) -> Block:
    lines, cells = zip(*blocks)
    return np.concatenate(lines), np.concatenate(cells)


def _is_data(cells: Labels, place: int) -> bool:
    """Whether a nameless column is neither empty nor the row numbers that R and pandas write."""
    texts = [cell.strip() for cell in cells.tolist()]
    counts = (list(map(str, range(start, start + len(texts)))) for start in (0, 1))
    return any(texts) and not (place == 0 and texts in counts)


def _warn_of_unnamed(names: list[str], header: Record, path: Path) -> None:
    if names:
        problem = f"a column has no name, and is called {names[0]!r}. Name it, or use --drop."
        warnings.warn(at_line(path, header.line, problem), DataWarning, stacklevel=2)


def _wrong_length(count: int, header: Record) -> str:
    advice = "Leave an empty cell for each missing value, and remove any notes."
    if count > len(header.cells):
        advice = "Quote any cell with a separator in it, or give --header or --separator."
    source = f"the header on line {header.line}" if header.line else "the first row"
    return f"the row has {count} cell(s), but {source} has {len(header.cells)}. {advice}"
