"""Data as users name it: the path of a file, or `sample:NAME`."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import pandas as pd

from pukeko.core.data.conventions import Conventions
from pukeko.core.errors import DataError, FileError
from pukeko.core.runtime.progress import tracking
from pukeko.io.contents import Contents, as_known
from pukeko.io.credits import CREDITS
from pukeko.io.dataset import Dataset
from pukeko.io.formats import read_file
from pukeko.io.marks import without_marks
from pukeko.io.options import Reading
from pukeko.io.request import Chunks, Request, Training
from pukeko.io.roles import with_roles
from pukeko.io.samples import sample_contents

Source = str | PathLike[str]
_SAMPLE_PREFIX = "sample:"


def read(
    path: Source,
    target: str | None = None,
    *,
    like: Any = None,
    keep: Sequence[str] = (),
    **options: Any,
) -> Dataset:
    """Read every row of data in an ARFF, CSV, TSV, Excel or Parquet file.

    Parameters
    ----------
    path : str or path
        Its ending gives the format. `sample:NAME` is one of the samples. A folder has a subfolder
        of text files for each class.
    target : str, optional
        The name of the column to predict; the last one by default.
    like : Dataset or fitted model, optional
        Read a test set with the target, kinds of column and missing marks that training had.
    keep : list of str, optional
        Columns that are also wanted as they are written, such as an id, in the Dataset's `kept`.
    encoding : str, default="utf-8-sig"
        The default is UTF-8, with or without a byte-order mark.
    weight, group, time : str, optional
        The columns of the Dataset's `weights`, `groups` and `time`. Only the last stays in `X`.
    order : list of str, optional
        The target's classes, from the lowest up.
    drop, labels : list of str, optional
        Columns to leave out, and columns to take as labels whatever they hold.
    missing : list of str, optional
        What marks a missing value besides an empty cell, in place of the usual marks.
    numbers : list of str, optional
        Columns to take as numbers. This and the options below are not for ARFF.
    blank : str, optional
        The class of the rows whose target is empty.
    all_rows : bool, default=False
        Whether to take totals, footnotes and rules of dashes as data too.
    separator, decimal : str, optional
        What parts cells, and the decimal mark. They are needed only if the file is ambiguous.
    dates : {"day-first", "month-first"}, optional
        Likewise, for dates such as 01/02/2024.
    header : int, optional
        The line that names the columns, from 1; 0 if none does.
    quote : {"double", "single", "none"}, optional
        What stands around a cell that has a separator in it. Likewise.
    sheet : str, optional
        The name of the sheet; by default the first visible one.
    """
    training = None if like is None else training_of(like)
    if training is not None:
        target = target or list(training.columns)[-1]
    return read_whole(
        path, Request(Reading.of(options), target, training, keep=listed(keep))
    ).split(target)


def read_examples(
    path: Source, target: str | None = None, keep: Sequence[str] = (), **options: Any
) -> Dataset:
    """Like `read`, for a job that learns from the rows straight away."""
    contents = read_whole(path, Request(Reading.of(options), target, keep=listed(keep)))
    data = contents.split(target)
    if not contents.is_declared:
        refuse_one_class_and_blanks(data.y)
    return data


def listed(names: Sequence[str]) -> Sequence[str]:
    return [names] if isinstance(names, str) else names


def refuse_one_class_and_blanks(y: pd.Series) -> None:
    """In a sheet that ticks some rows, the others are a class, though they look missing."""
    if y.hasnans and y.nunique() == 1:
        other = "0" if y.dtype.kind in "iuf" and y.max() != 0 else "blank"
        raise DataError(
            f"The target {y.name!r} is {str(y.dropna().iloc[0])!r} or empty, so there is only one "
            f"class. If an empty cell is a class too, name it, as in --blank {shlex.quote(other)}."
        )


def read_whole(source: Source, request: Request) -> Contents:
    with tracking("Reading"):
        (contents,) = open_source(source, request)()
    return contents


def open_source(source: Source, request: Request) -> Chunks:
    """Decide how it is read. Its chunks have all the columns, with no target set apart."""
    chunks = _chunks_of(fspath(source), request)
    return lambda: (as_requested(contents, request) for contents in chunks())


def _chunks_of(source: str, request: Request) -> Chunks:
    if source.startswith(_SAMPLE_PREFIX):
        return lambda: iter([sample_contents(source.removeprefix(_SAMPLE_PREFIX))])
    name = source.partition(".")[0].lower()
    if name in CREDITS and not any(Path().glob(f"{name}.*")) and not Path(source).exists():
        raise FileError(
            f"There is no file {source!r}. For the sample, write {_SAMPLE_PREFIX}{name}."
        )
    return read_file(Path(source), request)


def as_requested(contents: Contents, request: Request) -> Contents:
    options, conventions = request.options, request.conventions
    if contents.is_declared:  # the reader of a sheet has seen to all this
        if not request.is_scoring:
            contents.places([*options.drop, *options.labels, *options.numbers])
        kept = contents.dense(as_known(request.keep, contents.names))
        contents = replace(contents, conventions=conventions, kept=kept)
    contents = without_marks(contents.without(conventions.omitted), conventions)
    if not request.is_scoring:
        contents = contents.with_labels([name for name in options.labels if name in contents.names])
    return with_roles(contents, request)


def training_of(like: Any) -> Training:
    """What a model or its training data has settled. The target is the last of its columns."""
    from pukeko.core.data.cells import encode_cells  # reading alone does not need these
    from pukeko.core.data.encoding import encode

    if isinstance(like, Dataset):
        schema, target = encode(like.X).schema, encode_cells(like.y, str(like.y.name))[0]
        conventions = Conventions.of(like.y.attrs)
    elif hasattr(like, "_require_fitted"):
        like._require_fitted()
        schema, target, conventions = like._schema, like._target, like._schema.conventions
    else:
        raise DataError(
            f"Expected a Dataset or a fitted pukeko model, not a {type(like).__name__}."
        )
    return Training({column.name: column for column in (*schema.columns, target)}, conventions)
