"""Reading and writing a file in the format that its name gives."""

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
from pukeko.io.files import DEFAULT_ENCODING, plain_name, require_file


class _Format(NamedTuple):
    read: Callable[[Path, str], Contents]
    write: Callable[[Contents, Path], None]


def _delimited(separator: str) -> _Format:
    return _Format(
        partial(read_delimited, separator=separator), partial(write_delimited, separator=separator)
    )


_FORMATS = {
    ".arff": _Format(read_arff, write_arff),
    ".csv": _delimited(","),
    ".tsv": _delimited("\t"),
}


def read(
    path: str | PathLike[str], target: str | None = None, *, encoding: str = DEFAULT_ENCODING
) -> Dataset:
    """Read every row of an ARFF, CSV or TSV file.

    Parameters
    ----------
    path : str or path
        A name ending in `.arff`, `.csv` or `.tsv`, and then in `.gz` if the file is gzipped.
    target : str, optional
        The name of the column to predict; the last one by default.
    encoding : str, default="utf-8-sig"
        The file's encoding. The default is UTF-8, with or without a byte-order mark.
    """
    return read_contents(path, encoding=encoding).split(target)


def read_contents(path: str | PathLike[str], *, encoding: str = DEFAULT_ENCODING) -> Contents:
    """Read all the columns of a file, with no target set apart."""
    path = Path(path)
    require_file(path)
    return _format_of(path).read(path, encoding)


def write(data: Dataset | pd.DataFrame, path: str | PathLike[str]) -> None:
    """Write an ARFF, CSV or TSV file in UTF-8. If that fails, an earlier file stays as it was.

    Parameters
    ----------
    data : Dataset or pandas.DataFrame
        The target of a Dataset becomes the last column. A frame's index is not written.
    path : str or path
        A name ending in `.arff`, `.csv` or `.tsv`, and then in `.gz` to gzip the file.
    """
    path = Path(path)
    if isinstance(data, Dataset):
        contents = Contents.of_dataset(data)
    elif isinstance(data, pd.DataFrame):
        contents = Contents.of_frame(data, plain_name(path).stem)
    else:
        raise DataError(f"Cannot write a {type(data).__name__}. Pass a Dataset or a pandas frame.")
    if not contents.names:
        raise DataError("Cannot write a table with no columns. Add at least one.")
    _format_of(path).write(contents, path)


def _format_of(path: Path) -> _Format:
    if found := _FORMATS.get(plain_name(path).suffix.lower()):
        return found
    raise FileError(
        f"Cannot tell the format of {path}. "
        f"Use a file whose name ends in one of {', '.join(_FORMATS)}, with or without .gz."
    )
