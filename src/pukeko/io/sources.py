"""Data as users name it: the path of a file, or `sample:NAME`."""

from collections.abc import Iterator
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from pukeko.core.errors import DataError, FileError
from pukeko.io.contents import Contents
from pukeko.io.dataset import Dataset
from pukeko.io.formats import read_file
from pukeko.io.options import Expected, Reading
from pukeko.io.samples import CREDITS, sample_contents
from pukeko.io.suspects import report_suspects

Source = str | PathLike[str]
_SAMPLE_PREFIX = "sample:"


def read(path: Source, target: str | None = None, *, like: Any = None, **options: Any) -> Dataset:
    """Read every row of an ARFF, CSV, TSV, Excel or Parquet file.

    Parameters
    ----------
    path : str or path
        Its ending gives the format. `sample:NAME` is one of the samples.
    target : str, optional
        The name of the column to predict; the last one by default.
    like : Dataset or fitted model, optional
        Read a test set with the kinds of column, and the target, that training had.
    encoding : str, default="utf-8-sig"
        The default is UTF-8, with or without a byte-order mark.
    drop, labels : list of str, optional
        Columns to leave out, and columns to take as labels whatever they hold.
    numbers : list of str, optional
        Columns to take as numbers. This and the options below are for CSV and spreadsheets.
    separator, decimal : str, optional
        What parts cells, and the decimal mark. They are needed only if the file is ambiguous.
    dates : {"day-first", "month-first"}, optional
        Likewise, for dates such as 01/02/2024.
    header : int, optional
        The line that names the columns, from 1; 0 if none does.
    missing : list of str, optional
        What marks a missing value besides an empty cell, in place of the usual marks.
    sheet : str, optional
        The name of the sheet; by default the first visible one.
    """
    reading, expected = Reading.of(options), None
    if like is not None:
        expected = columns_of(like)
        target = target or list(expected)[-1]
    contents = read_whole(path, reading, expected)
    data = contents.split(target)
    if like is None and not contents.is_declared:
        report_suspects(data, fspath(path), reading)
    return data


def read_whole(source: Source, options: Reading, expected: Expected | None = None) -> Contents:
    (contents,) = read_chunks(source, options, expected, whole=True)
    return contents


def read_chunks(
    source: Source, options: Reading, expected: Expected | None = None, whole: bool = False
) -> Iterator[Contents]:
    """All the columns, with no target set apart. There is at least one chunk of rows."""
    source = fspath(source)
    name = source.partition(".")[0].lower()
    if source.startswith(_SAMPLE_PREFIX):
        chunks = iter([sample_contents(source.removeprefix(_SAMPLE_PREFIX))])
    elif name in CREDITS and not any(Path().glob(f"{name}.*")) and not Path(source).exists():
        raise FileError(
            f"There is no file {source!r}. For the sample, write {_SAMPLE_PREFIX}{name}."
        )
    else:
        chunks = read_file(Path(source), options, expected, whole)
    for contents in chunks:
        if expected is None:
            contents.places([*options.drop, *options.labels, *options.numbers])
            contents = contents.with_labels(options.labels)
        yield contents.without(options.drop)


def columns_of(like: Any) -> Expected:
    """The columns that a model or its training data has, the target last."""
    from pukeko.core.data.cells import encode_cells  # reading alone does not need these
    from pukeko.core.data.encoding import encode

    if isinstance(like, Dataset):
        schema, target = encode(like.X).schema, encode_cells(like.y, str(like.y.name))[0]
    elif hasattr(like, "_require_fitted"):
        like._require_fitted()
        schema, target = like._schema, like._target
    else:
        raise DataError(
            f"Expected a Dataset or a fitted pukeko model, not a {type(like).__name__}."
        )
    return {column.name: column for column in (*schema.columns, target)}
