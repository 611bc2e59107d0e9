"""Reading and writing a file in the format that its name gives."""

import os
from collections.abc import Callable
from functools import partial
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from pukeko.core.errors import DataError, FileError
from pukeko.io.arff import read_arff, write_arff
from pukeko.io.contents import Contents
from pukeko.io.dataset import Dataset
from pukeko.io.delimited import read_delimited, write_delimited
from pukeko.io.excel import read_excel
from pukeko.io.files import is_gzipped, plain_name, require_file
from pukeko.io.folders import read_folder
from pukeko.io.parquet import read_parquet
from pukeko.io.parquet_writer import write_parquet
from pukeko.io.request import Chunks, Request
from pukeko.io.workbook.writer import write_workbook


class _Format(NamedTuple):
    read: Callable[[Path, Request], Chunks]
    write: Callable[[Contents, Path], None] | None = None


def _delimited(mark: str) -> _Format:
    return _Format(partial(read_delimited, usual=mark), partial(write_delimited, separator=mark))


_TEXT_FORMATS = {
    ".arff": _Format(read_arff, write_arff),
    ".csv": _delimited(","),
    ".tsv": _delimited("\t"),
    ".txt": _delimited("\t"),
}
_FORMATS = {
    **_TEXT_FORMATS,
    ".xlsx": _Format(read_excel, write_workbook),
    **dict.fromkeys([".xlsm", ".xls", ".ods"], _Format(read_excel)),
    ".parquet": _Format(read_parquet, write_parquet),
}


def read_file(path: Path, request: Request) -> Chunks:
    if os.path.isdir(path):  # noqa: PTH112 (never raises)
        return read_folder(path, request)
    require_file(path)
    return _format_of(path).read(path, request)


def write(data: Dataset | pd.DataFrame, path: str | PathLike[str]) -> None:
    """Write an ARFF, CSV, TSV, Excel or Parquet file. If that fails, an earlier one stays.

    Parameters
    ----------
    data : Dataset or pandas.DataFrame
        The target of a Dataset becomes the last column. A frame's index is written, as the first
        columns, only if it has a name.
    path : str or path
        Its ending gives the format. Text is written as UTF-8, and gzipped after a further `.gz`.
        Only ARFF holds row weights, so the others refuse weighted data.
    """
    path = Path(path)
    if isinstance(data, Dataset):
        contents = Contents.of_dataset(data)
    elif isinstance(data, pd.DataFrame):
        named = [name for name in data.index.names if name not in (None, *data.columns)]
        contents = Contents.of_frame(data.reset_index(named), plain_name(path).stem)
    else:
        raise DataError(f"Cannot write a {type(data).__name__}. Pass a Dataset or a pandas frame.")
    write_file(contents, path)


def write_file(contents: Contents, path: Path) -> None:
    if not contents.names:
        raise DataError("Cannot write a table with no columns. Add at least one.")
    require_writable(path)(contents, path)


def require_writable(path: Path) -> Callable[[Contents, Path], None]:
    if (writer := _format_of(path).write) is None:
        raise FileError(f"Cannot write {path}. Write an .xlsx or a .csv file.")
    return writer


def is_named_as_sheet(path: Path) -> bool:
    """Whether its ending rules out ARFF, which Weka writes under any name."""
    ending = plain_name(path).suffix.lower()
    return ending in _FORMATS and ending not in (".arff", ".txt")


def _format_of(path: Path) -> _Format:
    formats = _TEXT_FORMATS if is_gzipped(path) else _FORMATS
    if found := formats.get(plain_name(path).suffix.lower()):
        return found
    raise FileError(
        f"Cannot tell the format of {path}. Use a file whose name ends in one of "
        f"{', '.join(_FORMATS)}; text may be gzipped, with a further .gz."
    )
