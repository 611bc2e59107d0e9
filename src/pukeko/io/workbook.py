"""The cells of one sheet of a workbook."""

import warnings
from pathlib import Path
from typing import Any

from pukeko.core.errors import DataWarning, FileError, listing, suggestion
from pukeko.core.runtime.extras import optional


def sheet_rows(path: Path, sheet: str | None) -> list[list[Any]]:
    """From the first row and column on, each as long as the others."""
    calamine = optional("python_calamine", "excel", "Reading spreadsheets")
    try:
        with path.open("rb") as file:
            return _rows(calamine.load_workbook(file), sheet, path)
    except (calamine.CalamineError, OSError) as error:
        raise FileError(
            f"{path} cannot be read as a spreadsheet ({error}). Save it again, without a password."
        ) from None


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
