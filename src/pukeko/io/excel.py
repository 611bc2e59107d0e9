"""Spreadsheets, whose cells are read as the text that they would have in CSV."""

import datetime
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pukeko.core.errors import DataWarning, FileError, listing, suggestion
from pukeko.core.runtime.extras import optional
from pukeko.io.cells import number_text
from pukeko.io.contents import Contents
from pukeko.io.options import Expected, Reading
from pukeko.io.sheets.header import Record
from pukeko.io.sheets.reader import read_sheet

_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def read_excel(
    path: Path, options: Reading, expected: Expected | None, whole: bool
) -> Iterator[Contents]:
    calamine = optional("python_calamine", "excel", "Reading spreadsheets")
    try:
        with path.open("rb") as file:
            rows = _rows(calamine.load_workbook(file), options.sheet, path)
    except (calamine.CalamineError, OSError) as error:
        raise FileError(
            f"{path} cannot be read as a spreadsheet ({error}). Save it again, without a password."
        ) from None
    records = (
        Record(line, [_text(cell, options.decimal or ".") for cell in row])
        for line, row in enumerate(rows, start=1)
    )
    yield from read_sheet(records, path, options, expected, whole, True)


def _rows(book: Any, name: str | None, path: Path) -> list[list[Any]]:
    names = book.sheet_names
    if name is None:
        name, *others = [n for n in names if book.get_sheet_by_name(n).height] or names[:1]
        if others:
            message = f"{path}: the sheet {name!r} is read. For {listing(others)}, give --sheet."
            warnings.warn(message, DataWarning, stacklevel=2)
    elif name not in names:
        raise FileError(f"{path} has no sheet {name!r}. {suggestion(name, names)}")
    return book.get_sheet_by_name(name).to_python(skip_empty_area=False)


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
