"""Passing a file through filters, or from one format to another."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from pukeko.core.compat.words import split_words
from pukeko.core.data.schema import Column
from pukeko.core.errors import OptionError
from pukeko.core.filter import Filter
from pukeko.core.model.component import role_of
from pukeko.core.model.foreign import as_filter
from pukeko.core.table import NO_TARGET, Table
from pukeko.io.atomic import require_separate
from pukeko.io.contents import Contents, as_known
from pukeko.io.formats import require_writable, write_file
from pukeko.io.options import Reading
from pukeko.io.request import Request
from pukeko.io.sources import Source, read_whole
from pukeko.io.tables import contents_of
from pukeko.schemes.parser import from_words, tasks_for


def filter_file(
    source: Source,
    output: Source,
    filters: Any = (),
    target: str | Literal[False] | None = None,
    **options: Any,
) -> tuple[int, int]:
    """Write a table after some filters or, with none, in another format.

    Every column is kept in its place, ids too, so a range counts the columns of the file.

    Parameters
    ----------
    source, output : str or path
        Their endings give their formats.
    filters : filter, scheme string, or a list of them, optional
        Each is fitted to all the rows that the one before it gives.
    target : str or False, optional
        The column that supervised filters learn from, and that most others leave as it is. By
        default the last; False for none.
    **options
        Those of `read`.

    Returns
    -------
    tuple of int
        The numbers of rows and of columns that were written.
    """
    require_separate([output], [source])
    require_writable(Path(output))
    contents = read_whole(source, Request(Reading.of(options), target or None, is_for_writing=True))
    name = None if target is False else as_known([target or contents.names[-1]], contents.names)[0]
    contents.places([name] if name else [])
    for step in filters if isinstance(filters, list | tuple) else [filters]:
        contents, name = _filtered(contents, name, step)
    write_file(contents, Path(output))
    return len(contents.frame), len(contents.names)


def _filtered(contents: Contents, target: str | None, given: Any) -> tuple[Contents, str | None]:
    """The new columns, and which of them is the target."""
    data = None if target is None else contents.split(target)
    step = filter_from(
        given, ["classification", "regression"] if data is None else tasks_for(data.y)
    )
    if data is None and step._supervised:
        raise OptionError(f"{step._name} needs a target. Name its column with --target.")
    if data is None or step._ignores_class:
        table = step._train_on(contents.select(contents.names), None, contents.weights)
        target = target if target in table.schema.names else None
    else:
        # Whole numbers stay numbers, unless they are wanted as classes.
        y = data.y.astype(float) if data.y.dtype.kind in "iu" and not step._supervised else data.y
        table = step._train_on(data.X, y, contents.weights)
        target = None if table.target is NO_TARGET else table.target.name
    table = with_true_dates(table, step)
    if table.target.kind == "text":
        table = table.with_target(table.y, replace(table.target, kind="nominal"))
    filtered = contents_of(table, contents.name)
    frame = _with_zones(filtered.frame, contents.frame)
    return replace(filtered, frame=frame, is_declared=contents.is_declared), target


def _with_zones(frame: pd.DataFrame, before: pd.DataFrame) -> pd.DataFrame:
    """Filters see dates in UTC."""
    frame = frame.copy(deep=False)
    for name, cells in before.select_dtypes("datetimetz").items():
        if name in frame and frame[name].dtype.kind == "M":
            frame[name] = pd.to_datetime(frame[name], utc=True).dt.tz_convert(cells.dt.tz)
    return frame


def with_true_dates(filtered: Table, step: Filter) -> Table:
    """Dates that the filter has rescaled are mere numbers."""
    if not _rescales(step) or filtered.schema.all_numbers:
        return filtered
    return filtered.with_predictors(filtered.matrix, list(map(_undated, filtered.schema.columns)))


def _rescales(part: Any) -> bool:
    return isinstance(part, Filter) and (part._rescales or any(map(_rescales, part._parts())))


def _undated(column: Column) -> Column:
    return column.derived(column.name) if column.kind == "date" else column


def filter_from(given: Any, tasks: Sequence[str]) -> Filter:
    if isinstance(given, str):
        given = from_words(split_words(given), tasks, "filter")
    if role_of(given) != "filter":
        raise OptionError(f"{given!r} is no filter. Give one such as Normalize(), or its scheme.")
    return as_filter(given)._fresh()
