"""`inspect`: from data in any form to an Inspection."""

import warnings
from dataclasses import replace
from os import PathLike, fspath
from typing import Any

import pandas as pd
from scipy import sparse

from pukeko.core.data.conventions import Conventions
from pukeko.core.data.encoding import unwrap
from pukeko.core.data.target import Task, target_cells
from pukeko.core.data.ties import take_named, with_ties
from pukeko.core.errors import DataError, DataWarning, OptionError
from pukeko.evaluation.methods import FOLDS
from pukeko.experiment.inspection.findings import findings_in
from pukeko.experiment.inspection.inspection import Inspection
from pukeko.experiment.inspection.lenient import distinct_names, encoded
from pukeko.experiment.inspection.summaries import summaries
from pukeko.io.contents import Contents
from pukeko.io.dataset import Dataset
from pukeko.io.options import Reading
from pukeko.io.request import Request
from pukeko.io.sources import as_requested, read, refuse_one_class_and_blanks


def inspect(
    data: Any,
    y: Any = None,
    *,
    target: str | None = None,
    task: Task | None = None,
    folds: int = 10,
    groups: Any = None,
    time: Any = None,
    **options: Any,
) -> Inspection:
    """Show how each column is read and what it holds, and find what only you can judge.

    It takes tables that training would refuse too, and says why in its `notes`.

    Parameters
    ----------
    data : path, Dataset, frame, array or sparse matrix
    y : optional
        The target, if `data` holds only the predictors.
    target : str, optional
        Otherwise the name of the column to predict; the last one by default.
    task : {"classification", "regression"}, optional
        By default, what the target suggests.
    folds, groups, time
        As for `cross_validate`. What they settle is no longer found.
    **options
        As for `read`. Of a table in memory, `drop`, `labels` and `missing` apply.

    Examples
    --------
    >>> seen = inspect("sample:iris")
    >>> seen.columns[0].high, seen.classes["rows"].tolist(), seen.findings
    (7.9, [50, 50, 50], ())
    """
    FOLDS.require(folds, "The number of folds")
    if task not in (None, "classification", "regression"):
        raise OptionError(f"The task is 'classification' or 'regression', not {task!r}.")
    if isinstance(y, str):
        y, target = None, y
    is_file = isinstance(data, str | PathLike)
    if y is not None and (is_file or isinstance(data, Dataset) or target is not None):
        raise OptionError("This data has its own target. Leave out y, and name it with target=.")
    if isinstance(groups, str):
        options["group"], groups = groups, None
    if isinstance(time, str):
        options["time"], time = time, None
    if is_file:
        rows, notes = _read(data, target, options)
    else:
        rows, notes = _gathered(data, y, target, options), []

    table, mendings = encoded(rows, task)
    groups, time = (rows.groups if groups is None else groups, rows.time if time is None else time)
    table = with_ties(table, *take_named(rows.X, groups, time)[1:])
    name = fspath(data) if is_file else rows.name
    columns, findings = summaries(table), findings_in(table, folds)
    left_out = tuple(name for name in table.schema.conventions.omitted if name)
    return Inspection(name, columns, findings, (*notes, *mendings), left_out, table)


def _read(path: Any, target: str | None, options: dict[str, Any]) -> tuple[Dataset, list[str]]:
    """What the reader would warn of is part of the answer."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", DataWarning)
        data = read(path, target, **options)
    notes = [str(own.message).removeprefix(f"{fspath(path)}: ") for own in caught]
    if not data.y.attrs["is_declared"]:
        try:
            refuse_one_class_and_blanks(data.y)
        except DataError as error:
            notes.append(f"Training would refuse this table. {error}")
    return data, list(dict.fromkeys(notes))


def _gathered(data: Any, y: Any, target: str | None, options: dict[str, Any]) -> Dataset:
    if isinstance(data, Dataset):
        rows = data
    else:
        X = unwrap(data)[0]
        if not sparse.issparse(X):
            X = _named(pd.DataFrame(X), getattr(X, "attrs", {}))
        if y is None:
            X, y = _last_apart(X)
        cells = target_cells(y, X.shape[0], "inspect")
        cells.attrs = getattr(y, "attrs", {})
        if isinstance(X, pd.DataFrame) and not isinstance(y, pd.Series):
            cells.index = X.index
        rows = Dataset(X, cells.rename("class") if cells.name is None else cells)
    if target is None and not options:
        return rows
    contents = replace(Contents.of_dataset(rows), groups=rows.groups, time=rows.time)
    before = Conventions.of(rows.y.attrs)
    contents = as_requested(contents, Request(Reading.of(options), target))
    now = contents.conventions
    conventions = replace(
        before, omitted=(*before.omitted, *now.omitted), vouched=(*before.vouched, *now.vouched)
    )
    if now.missing:
        conventions = replace(conventions, missing=now.missing)
    return replace(contents, conventions=conventions).split(target)


def _named(frame: pd.DataFrame, attrs: dict[Any, Any]) -> pd.DataFrame:
    """With the names that training gives to the columns of an array."""
    is_numbered = frame.columns.equals(pd.RangeIndex(frame.shape[1]))
    frame = frame.set_axis(distinct_names(frame.add_prefix("x") if is_numbered else frame), axis=1)
    frame.attrs = attrs
    return frame


def _last_apart(X: Any) -> tuple[Any, pd.Series]:
    if sparse.issparse(X) or not X.shape[1]:
        raise DataError("There is no column to take as the target. Give it as y.")
    return X.iloc[:, :-1], X.iloc[:, -1]
