"""Passing a data set through filters once: to define the problem, or to look at what they do."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.statistics import column_values
from pukeko.core.data.target import Task, encode_examples
from pukeko.core.errors import OptionError
from pukeko.core.filter import Filter
from pukeko.core.learner import training_rows
from pukeko.core.table import NO_TARGET, Table
from pukeko.experiment.filtering import filter_from, with_true_dates
from pukeko.filters.multi_filter import MultiFilter
from pukeko.io.contents import Contents
from pukeko.io.dataset import Dataset
from pukeko.io.tables import contents_of
from pukeko.schemes.parser import tasks_for

_ROWS = ("rows",)


def edit(data: Dataset, edits: Any, task: Task | None = None) -> Dataset:
    """Apply, once and to all rows, filters that define the problem.

    Those are the filters that choose rows, such as RemoveRange, and those that change the target.
    Any other is refused: it belongs in a FilteredClassifier, which refits it in each fold.

    Parameters
    ----------
    data : Dataset
    edits : filter, scheme string, or a list of them
    task : {"classification", "regression"}, optional
        "regression" keeps a target of a few whole numbers from being taken as classes.

    Examples
    --------
    >>> import pukeko
    >>> edit(pukeko.sample("iris"), "RemoveRange -R 1-50")
    <Dataset 'iris': 100 rows, 4 predictors, target 'class'>
    """
    for step in _steps(data, edits, _of_edits(data, task)):
        before, after = _passed(data, step, task)
        if not _defines_problem(step, before, after):
            raise OptionError(
                f"{step._name} neither chooses rows nor changes the target, so it is no edit. "
                "Put it in a FilteredClassifier, which refits it in each fold."
            )
        rows = after.notes[_ROWS]
        if after.schema is before.schema and after.target is before.target:
            X, y = _at(data.X, rows), _at(data.y, rows)
        else:
            changed = _contents(data, after).split(after.target.name)
            X, y = changed.X, changed.y
        data = _with_rows_of(data, rows, X, y, after.weights)
    return data


def preview(data: Dataset, filters: Any, task: Task | None = None) -> Dataset:
    """All rows as a learner would get them after these filters, to look at or to write.

    Do not evaluate on it: the filters have seen the test rows. `task` is that of the learner.

    Examples
    --------
    >>> import pukeko
    >>> preview(pukeko.sample("iris"), ["Remove -R 1", "Resample -Z 20"])
    <Dataset 'iris': 30 rows, 3 predictors, target 'class'>
    """
    if not filters:
        return data
    table = _previewed(data, filters, task)
    shown = _contents(data, table).split(str(data.y.name))
    if _ROWS not in table.notes:
        return shown
    return _with_rows_of(data, table.notes[_ROWS], shown.X, shown.y, shown.weights)


def preview_contents(data: Dataset, filters: Any, task: Task | None = None) -> Contents:
    """Likewise, with the target where it stood."""
    return _contents(data, _previewed(data, filters, task))


def as_one(filters: Sequence[Any]) -> Filter:
    return filters[0] if len(filters) == 1 else MultiFilter(list(filters) or None)


def is_edit(data: Dataset, given: Any, task: Task | None = None) -> bool:
    """Whether `edit` takes this filter."""
    (step,) = _steps(data, given, _of_edits(data, task))
    return _defines_problem(step, *_passed(data, step, task))


def require_rows_only(data: Dataset, edits: Any) -> None:
    """For a test on another file, which the edits do not reach."""
    if not all(step._chooses_rows for step in _steps(data, edits)):
        raise OptionError(
            "An edit changes the target, so that of the test file would mean something else. "
            "Filter both files with `pukeko filter`, or test on folds."
        )


def _of_edits(data: Dataset, task: Task | None) -> Task | None:
    """The task is that of the edited data, so it says only that numbers stay numbers."""
    return task if task == "regression" and data.y.dtype.kind in "iuf" else None


def _steps(data: Dataset, given: Any, task: Task | None = None) -> list[Filter]:
    listed = given if isinstance(given, list | tuple) else [given]
    return [filter_from(own, [task] if task else tasks_for(data.y)) for own in listed]


def _encoded(data: Dataset, step: Filter, task: Task | None) -> Table:
    step._validate()
    task = task or step._task_for(data.y)
    table = encode_examples(data.X, data.y, data.weights, task, step._name)
    return table.with_notes({_ROWS: np.arange(len(table))})


def _previewed(data: Dataset, filters: Any, task: Task | None) -> Table:
    step = as_one(_steps(data, filters, task))
    table = _encoded(data, step, task)
    return with_true_dates(step._train(training_rows(table)), step) if filters else table


def _with_rows_of(data: Dataset, rows: Ints, X: Any, y: pd.Series, weights: Floats) -> Dataset:
    """With all that `data` knows of these rows beside their cells."""
    groups, time, kept = (_at(own, rows) for own in (data.groups, data.time, data.kept))
    about: Any = {"name": data.name, "credit": data.credit}
    new = Dataset(X, y, weights, groups=groups, time=time, kept=kept, **about)
    new.y.attrs = y.attrs  # the target's place among the columns, and the order of its classes
    return new


def _passed(data: Dataset, step: Filter, task: Task | None) -> tuple[Table, Table]:
    table = _encoded(data, step, _of_edits(data, task))
    after = step._train(table)
    if after.target is NO_TARGET:
        raise OptionError(f"{step._name} drops the target. Choose other columns for it.")
    return table, after


def _defines_problem(step: Filter, before: Table, after: Table) -> bool:
    if step._chooses_rows or not _changes_target(before, after):
        return step._chooses_rows
    if any(step._parts()):  # which might learn from the test rows
        raise OptionError(f"{step._name} changes the target. Give the filters in it one by one.")
    if not _has_same_predictors(before, after):  # new rows would not get the same change
        raise OptionError(
            f"{step._name} changes the target and predictors too. Apply it to the target alone, "
            "and then to the others."
        )
    return True


def _changes_target(before: Table, after: Table) -> bool:
    if (after.target.name, after.target.texts) != (before.target.name, before.target.texts):
        return True
    if after.target.is_nominal or _ROWS not in after.notes:
        return False
    return not np.array_equal(after.y, before.y[after.notes[_ROWS]], equal_nan=True)


def _has_same_predictors(before: Table, after: Table) -> bool:
    """The old target may have become one."""
    place_of = {name: j for j, name in enumerate(before.schema.names)}

    def is_same(j: int) -> bool:
        column = after.schema[j]
        if (old := place_of.get(column.name)) is None:
            return column.name == before.target.name
        values = column_values(before, old), column_values(after, j)
        return column.texts == before.schema[old].texts and np.array_equal(*values, equal_nan=True)

    return all(map(is_same, range(after.n_columns)))


def _contents(data: Dataset, table: Table) -> Contents:
    if table.target.kind == "text":
        table = table.with_target(table.y, replace(table.target, kind="nominal"))
    is_declared, conventions = data.y.attrs.get("is_declared", True), table.schema.conventions
    contents = contents_of(table, data.name)
    return replace(contents, is_declared=is_declared, conventions=conventions, credit=data.credit)


def _at(values: Any, rows: Ints) -> Any:
    if values is None or isinstance(values, str):
        return values
    if not sparse.issparse(values):
        return (
            (values if hasattr(values, "iloc") else pd.Series(values))
            .iloc[rows]
            .reset_index(drop=True)
        )
    taken = values[rows]
    if hasattr(values, "feature_names"):
        taken.feature_names = values.feature_names
    return taken
