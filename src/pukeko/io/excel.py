"""Spreadsheets, whose cells are read as the text that they would have in CSV."""

import datetime
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pukeko.io.cells import number_text
from pukeko.io.contents import Contents
from pukeko.io.options import Expected, Reading
from pukeko.io.sheets.header import Record
from pukeko.io.sheets.reader import read_sheet
from pukeko.io.workbook import sheet_rows

_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def read_excel(
    path: Path, options: Reading, expected: Expected | None, whole: bool
) -> Iterator[Contents]:
    rows = sheet_rows(path, options.sheet)
    records = (
        Record(line, [_text(cell, options.decimal or ".") for cell in row])
        for line, row in enumerate(rows, start=1)
    )
    yield from read_sheet(records, path, options, expected, whole, True)


def _text(cell: Any, decimal: str) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.timedelta):
        cell = cell.total_seconds()
    if isinstance(cell, float):
        text = number_text(cell)
        # A stored number is never in doubt, as the text 1.234 would be.
        return (text + "0" if _LIKE_THOUSANDS.fullmatch(text) else text).replace(".", decimal)
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell)
