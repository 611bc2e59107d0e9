"""Writing a table as an Excel workbook of one sheet."""

import datetime
import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from pukeko.core.compat.text import label_text
from pukeko.core.errors import FileError
from pukeko.core.runtime.extras import optional
from pukeko.io.atomic import replacing
from pukeko.io.cells import number_text, typed
from pukeko.io.contents import Contents
from pukeko.io.files import excerpt

_MOST_ROWS, _MOST_COLUMNS = 1_048_575, 16_384  # besides the header
_LONGEST_TEXT = 32_767
_LARGEST_EXACT = 10**15 - 1
_FIRST_DAY = datetime.datetime(1900, 3, 1)  # before it, Excel's calendar is wrong
_REMEDY = "Write a .csv or .parquet file."


def require_room(path: Path, n_rows: int, n_columns: int = 0) -> None:
    _library()
    for count, most, what in ((n_rows, _MOST_ROWS, "rows"), (n_columns, _MOST_COLUMNS, "columns")):
        if count > most:
            raise FileError(
                f"Cannot write {path}: it would have {count:,} {what}, and Excel's limit is "
                f"{most:,}. {_REMEDY}"
            )


def write_workbook(contents: Contents, path: Path) -> None:
    contents.require_unweighted(path)
    require_room(path, len(contents.frame), len(contents.names))
    slices = list(contents.row_slices(len(contents.names))) or [slice(0)]
    write_sheet((contents.dense(contents.names, rows) for rows in slices), path)


def write_sheet(frames: Iterable[pd.DataFrame], path: Path) -> None:
    """Frames with the same columns, each as it comes. Text is never taken for anything else."""
    with replacing(path) as file, _library().Workbook(file, {"constant_memory": True}) as book:
        sheet = _Sheet(book, path)
        for frame in frames:
            if not sheet.n_lines:
                sheet.add_line(map(str, frame.columns))
            require_room(path, sheet.n_lines - 1 + len(frame), len(frame.columns))
            for cells in zip(*(typed(column).tolist() for _, column in frame.items())):
                sheet.add_line(cells)


def _library() -> Any:
    return optional("xlsxwriter", "excel", "Writing a workbook")


class _Sheet:
    def __init__(self, book: Any, path: Path) -> None:
        self._sheet, self._path, self.n_lines = book.add_worksheet(), path, 0
        self._sheet.freeze_panes(1, 0)
        self._day = book.add_format({"num_format": "yyyy-mm-dd"})
        self._moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        self._font = book.add_format()

    def add_line(self, cells: Iterable[Any]) -> None:
        for place, cell in enumerate(cells):
            if not self.n_lines:
                self._sheet.set_column(place, place, min(max(len(cell) + 2, 19), 50))
            if pd.isna(cell) is not True:
                self._write(place, cell)
        self.n_lines += 1

    def _write(self, place: int, cell: Any) -> None:
        """What Excel would round, or cannot hold, is written as text."""
        sheet, at = self._sheet, (self.n_lines, place)
        if isinstance(cell, bool):
            sheet.write_boolean(*at, cell)
        elif isinstance(cell, float) and not math.isfinite(cell):
            sheet.write_string(*at, number_text(cell))
        elif isinstance(cell, float) or (isinstance(cell, int) and abs(cell) <= _LARGEST_EXACT):
            sheet.write_number(*at, cell)
        elif isinstance(cell, datetime.datetime) and not cell.tzinfo and cell >= _FIRST_DAY:
            is_day = cell.time() == datetime.time()
            sheet.write_datetime(*at, cell, self._day if is_day else self._moment)
        else:
            is_date = isinstance(cell, datetime.datetime)
            self._write_text(at, cell.isoformat() if is_date else label_text(cell))

    def _write_text(self, at: tuple[int, int], text: str) -> None:
        if len(text) > _LONGEST_TEXT:
            raise FileError(
                f"Cannot write {self._path}: {excerpt(text)} has {len(text):,} characters, and "
                f"Excel's limit is {_LONGEST_TEXT:,}. {_REMEDY}"
            )
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter takes such a string for markup of its own, but not its pieces.
            self._sheet.write_rich_string(*at, text[:1], self._font, text[1:])
        else:
            self._sheet.write_string(*at, text)
