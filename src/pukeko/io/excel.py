"""Spreadsheets, whose cells are read as the text that they would have in CSV."""

import datetime
import re
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from pukeko.io.cells import number_text
from pukeko.io.request import Chunks, Request
from pukeko.io.sheets.header import FIRST_ROWS, find_header
from pukeko.io.sheets.reader import read_sheet
from pukeko.io.sheets.sheet import TEXT, Block, Record, Sheet
from pukeko.io.workbook import sheet_rows

_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def read_excel(path: Path, request: Request) -> Chunks:
    options = request.options
    rows = dict(enumerate(sheet_rows(path, options.sheet), start=1))
    filled = [line for line, row in rows.items() if any(str(cell).strip() for cell in row)]
    first = [line for line in filled if line >= (options.header or 0)][:FIRST_ROWS]
    records = [Record(line, list(map(_text, rows[line]))) for line in first]
    header = find_header(records, options.header, path)

    lines = [line for line in filled if line > header.line]
    if request.is_scoring and lines:
        lines = list(range(header.line + 1 if header.line else lines[0], lines[-1] + 1))
    columns = [
        _column([rows[line][place] for line in lines], options.decimal or ".")
        for place in range(len(header.cells))
    ]
    block = Block(np.array(lines, np.int64), columns)
    return read_sheet(Sheet(path, header, lambda: iter([block])), request)


def _column(cells: list[Any], decimal: str) -> pa.Array:
    """A stored number is never in doubt, as the text 1.234 would be."""
    if all(type(cell) is float or cell == "" for cell in cells) and any(cells):
        return pa.array([None if cell == "" else cell for cell in cells], pa.float64())
    texts = list(map(_text, cells))
    for row, cell in enumerate(cells):
        if type(cell) is float:
            is_doubtful = _LIKE_THOUSANDS.fullmatch(texts[row])
            texts[row] = (texts[row] + "0" if is_doubtful else texts[row]).replace(".", decimal)
    return pa.array(texts, TEXT)


def _text(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.timedelta):
        cell = cell.total_seconds()
    if isinstance(cell, float):
        return number_text(cell)
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell).strip()
