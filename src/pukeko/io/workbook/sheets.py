"""Choosing a sheet, and reading its cells."""

import shlex
import warnings
import zipfile
import zlib
from pathlib import Path
from typing import Any, BinaryIO
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError

from pukeko.core.errors import DataWarning, FileError, listing, suggestion
from pukeko.core.runtime.extras import optional
from pukeko.io.workbook import ods, xlsx
from pukeko.io.workbook.merges import spread_merged_cells
from pukeko.io.workbook.survey import Merge, Survey

_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError)
_XML_FAULTS = (ExpatError, ParseError, LookupError, ValueError)


def sheet_rows(path: Path, sheet: str | None) -> list[list[Any]]:
    """From the first row and column on, each as long as the others."""
    calamine = optional("python_calamine", "excel", "Reading spreadsheets")
    try:
        with path.open("rb") as file:
            return _rows(calamine, file, sheet, path)
    except FileError:
        raise
    except (calamine.CalamineError, *_ZIP_FAULTS, *_XML_FAULTS) as error:
        raise FileError(
            f"{path} cannot be read as a spreadsheet ({error}). Save it again, without a password."
        ) from None


def _rows(calamine: Any, file: BinaryIO, name: str | None, path: Path) -> list[list[Any]]:
    surveys = _survey_xml(file, name, path)
    file.seek(0)
    book = calamine.load_workbook(file)
    worksheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in worksheets]
    if name is not None and name not in names:
        raise FileError(f"{path} has no sheet {name!r}. {suggestion(name, names)}")
    surveys = surveys or {
        name: _survey_loaded(book.get_sheet_by_name(name, load_merged_cells=True)) for name in names
    }
    if name is None:
        filled = [sheet for sheet in worksheets if surveys[sheet.name].n_cells]
        if not filled:
            return []
        shown = [s.name for s in filled if s.visible == calamine.SheetVisibleEnum.Visible]
        if not shown:
            raise FileError(f"{path} has cells only on hidden sheets. {_advice(filled[0].name)}")
        name = _first_sheet({name: surveys[name].n_cells for name in shown}, path)
    surveys[name].require_compact(path, name)
    surveys[name].require_computed(path, name)
    rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
    spread_merged_cells(rows, surveys[name].merges)
    return rows


def _survey_xml(file: BinaryIO, name: str | None, path: Path) -> dict[str, Survey]:
    """By sheet. It is empty for the binary formats."""
    if file.read(2) != b"PK":
        return {}
    with zipfile.ZipFile(file) as archive:
        if xlsx.WORKBOOK in archive.namelist():
            return xlsx.survey_sheets(archive, only=name)
        surveys = ods.survey_sheets(archive) if ods.CONTENT in archive.namelist() else {}
    for sheet, survey in surveys.items():  # calamine lays out all sheets as it opens such a file
        survey.require_compact(path, sheet)
    return surveys


def _survey_loaded(sheet: Any) -> Survey:
    survey = Survey()
    survey.merges = [Merge(*first, *last) for first, last in sheet.merged_cell_ranges or ()]
    if sheet.height:
        for row, cells in enumerate(sheet.iter_rows()):
            if cells.count("") < len(cells):
                for column, cell in enumerate(cells, start=sheet.start[1]):
                    if cell != "":
                        survey.add(row, column)
    return survey


def _first_sheet(sizes: dict[str, int], path: Path) -> str:
    """A first sheet that is much smaller than another may be only a cover or a key."""
    first, *others = sizes
    largest = max(sizes, key=sizes.__getitem__)
    if sizes[largest] > 2 * sizes[first]:
        raise FileError(
            f"{path} starts with the sheet {first!r}, but {largest!r} holds far more. "
            f"{_advice(largest, first)}"
        )
    if others:
        message = f"{path}: the sheet {first!r} is read. For {listing(others)}, give --sheet."
        warnings.warn(message, DataWarning, stacklevel=2)
    return first


def _advice(*names: str) -> str:
    return "Give " + " or ".join(f"--sheet {shlex.quote(name)}" for name in names)
