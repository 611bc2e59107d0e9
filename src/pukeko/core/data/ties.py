"""What ties rows together, so that a fold must not part them: their groups and their times."""

from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.alignment import require_aligned
from pukeko.core.data.cells import as_pandas, encode_predictor
from pukeko.core.errors import DataError, suggestion
from pukeko.core.table import GROUPS, TIMES, Table


def take_named(X: Any, groups: Any, time: Any) -> tuple[Any, Any, Any]:
    """X, groups and times, where either may be given as a column's name.

    The column of groups is then no predictor. That of times still is.
    """
    if isinstance(time, str):
        time = _column(X, time)
    if isinstance(groups, str):
        name, groups = groups, _column(X, groups)
        X = X.drop(columns=name) if isinstance(X, pd.DataFrame) else X.drop(name)
    require_aligned(X=X, groups=groups, time=time)
    return X, groups, time


def with_ties(table: Table, groups: Any, time: Any) -> Table:
    if groups is not None:
        table = table.with_notes({GROUPS: _group_numbers(_one_for_each(groups, "groups", table))})
    if time is not None:
        table = table.with_notes({TIMES: _moments(_one_for_each(time, "time", table))})
    return table


def has_ties(table: Table) -> bool:
    return GROUPS in table.notes or TIMES in table.notes


def _column(X: Any, name: str) -> Any:
    names = list(getattr(X, "columns", ()))
    if not names:
        raise DataError(f"X has no named columns. In place of {name!r}, give a value for each row.")
    if name not in names:
        raise DataError(f"There is no column {name!r}. {suggestion(name, map(str, names))}")
    return X[name]


def _one_for_each(values: Any, what: str, table: Table) -> pd.Series:
    if np.shape(values) != (len(table),):
        raise DataError(f"{what} must have one value for each of the {len(table)} rows.")
    if isinstance(values, pd.Series):
        return values
    foreign = nw.from_native(values, series_only=True, pass_through=True)
    return as_pandas(foreign) if isinstance(foreign, nw.Series) else pd.Series(values)


def _group_numbers(labels: pd.Series) -> Ints:
    """A row with no group is a group of its own."""
    numbers = pd.factorize(labels, sort=True)[0].astype(np.int64)
    alone = numbers < 0
    numbers[alone] = numbers.max(initial=-1) + 1 + np.arange(alone.sum())
    return numbers


def _moments(cells: pd.Series) -> Floats:
    name = "time" if cells.name is None else str(cells.name)
    column, moments = encode_predictor(cells, name, is_declared=False)
    if column.is_nominal and not (cells.dtype == "category" and cells.cat.ordered):
        raise DataError(
            f"{name!r} holds labels, such as {str(cells.iloc[0])!r}, which do not say what came "
            "first. Give dates, numbers or an ordered categorical as the time."
        )
    if (unknown := np.flatnonzero(np.isnan(moments))).size:
        raise DataError(
            f"{name!r} is missing in {unknown.size} row(s), first in row {unknown[0] + 1}, so it "
            "is unknown what they may learn from. Fill in their times, or remove those rows."
        )
    return moments
