"""Refusing cells that are too large to compute with, in place of a wrong answer or NaN."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.errors import DataError
from pukeko.core.table import Table, shared

LARGEST_SUMMED = 1e250
"""Weighted sums and ranges of such cells stay finite."""

LARGEST_SQUARED = 1e100
"""So do those of their squares."""

_REMEDY = "Rescale the column or, if that number stands for a missing value, mark it as missing."


class SumsOverflowError(DataError):
    """Raised where the columns are not known. `finite_answers` adds the likely one."""


def require_cells_within(limit: float, table: Table) -> None:
    # The whole table is looked at once, for all folds and members.
    if _largest_size(table.whole) > limit and _largest_size(table) > limit:
        name, value = largest_cell(table)
        raise DataError(
            f"Column {name!r} holds {value:g}, and sums overflow on numbers beyond ±{limit:g}. "
            f"{_REMEDY}"
        )


def finite_answers(predict: Callable[[Any, Table], Floats]) -> Callable[[Any, Table], Floats]:
    """For the `_predict` of a learner that always has an answer, unless its sums overflow."""

    @wraps(predict)
    def checked(learner: Any, table: Table) -> Floats:
        try:
            with np.errstate(over="ignore", invalid="ignore"):
                answers = predict(learner, table)
        except SumsOverflowError as error:
            raise DataError(f"{overflow_error(learner._name, table)} {error}") from None
        if not np.isfinite(answers).all():
            rows = np.nonzero(~np.isfinite(answers))[0]
            raise overflow_error(learner._name, table.take(rows[:1]))
        return answers

    return checked


def overflow_error(reader: str, table: Table) -> DataError:
    if not _largest_size(table):
        return DataError(f"The sums of {reader} overflow. Rescale the data, and train it again.")
    name, value = largest_cell(table)
    return DataError(
        f"The sums of {reader} overflow where the largest cell is {value:g}, in column "
        f"{name!r}. {_REMEDY}"
    )


def largest_cell(table: Table) -> tuple[str, float]:
    """The name of its column, and its value."""
    cells = _cells(table)
    place = int(np.nanargmax(np.abs(cells)))
    column = table.matrix.indices[place] if table.is_sparse else place // len(table)
    return table.schema[int(column)].name, float(cells[place])


@shared
def _largest_size(table: Table) -> float:
    cells = _cells(table)
    return float(max(np.fmax.reduce(cells, initial=0), -np.fmin.reduce(cells, initial=0)))


def _cells(table: Table) -> Floats:
    return table.matrix.data if table.is_sparse else table.columns.ravel()
