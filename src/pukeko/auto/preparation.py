"""The filters that a table's columns call for, which are fitted in each fold."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import stats

from pukeko.core.errors import DataError
from pukeko.core.model.ranges import counts_columns
from pukeko.core.table import Table
from pukeko.filters.columns.date_parts import DateParts
from pukeko.filters.columns.remove_ids import RemoveIds, id_columns
from pukeko.filters.columns.screen import ScreenColumns
from pukeko.filters.columns.target_scores import TargetScores
from pukeko.filters.multi_filter import MultiFilter
from pukeko.io.sheets.names import names_a_row

_MOST_BANDS, _ROWS_A_BAND, _MOST_CLASSES = 10, 5, 10
_LEAST_EXPLAINED, _CHANCE = 0.05, 1e-4


def preparation(table: Table, users_filter: Any = None, most_columns: int | None = None) -> Any:
    """One filter, if any is needed: the user's, and what the columns call for."""
    steps: list[Any] = []
    if ids := id_columns(table):
        _require_plain_ids(table, ids)
        steps.append(RemoveIds())
    is_scored = any(map(len, TargetScores()._scored(table.schema)))
    early, late = [users_filter] if users_filter is not None else [], []
    if is_scored:  # a row's copies would lend it its own target
        late = [step for step in _each_step(early) if _samples_rows(step)]
        early = [step for step in _each_step(early) if not _samples_rows(step)]
    # A filter that counts the columns needs them all in their places.
    steps = early + steps if any(map(counts_columns, early)) else steps + early
    if not table.schema.all_numbers and any(own.kind == "date" for own in table.schema.columns):
        steps.append(DateParts())
    if is_scored:
        steps.append(TargetScores())
    if most_columns is not None:
        steps.append(ScreenColumns(n_columns=most_columns))
    steps += late
    return MultiFilter(steps) if len(steps) > 1 else next(iter(steps), None)


def _each_step(filters: list[Any]) -> Iterator[Any]:
    for step in filters:
        is_several = isinstance(step, MultiFilter)
        yield from _each_step(step._part("filters")) if is_several else [step]


def _samples_rows(step: Any) -> bool:
    return hasattr(step, "fit_resample") and not getattr(step, "_chooses_rows", False)


def _require_plain_ids(table: Table, ids: list[int]) -> None:
    """Where only its counting makes a column an id, it can go only if it tells nothing."""
    for j in ids:
        name = table.schema[j].name
        if not (table.schema[j].is_nominal or names_a_row(name)) and _goes_with_target(table, j):
            raise DataError(
                f"{name!r} counts up row by row, as an id does, but {table.target.name!r} goes "
                "with it. If it only numbers the rows, leave it out with --drop (drop=). If it is "
                "a measurement, say so with --numbers (numbers=), or shuffle the rows."
            )


def _goes_with_target(table: Table, position: int) -> bool:
    """Whether bands of its values explain a part of the target's variance, beyond chance."""
    n_rows, n_bands = len(table), min(_MOST_BANDS, len(table) // _ROWS_A_BAND)
    if n_bands < 2:
        return False
    y = table.y[np.argsort(table.columns[position])]
    if table.target.is_nominal:
        commonest = table.commonest_classes(_MOST_CLASSES)
        targets = (y[:, None] == commonest).astype(np.float64)
    else:
        targets = stats.rankdata(y)[:, None]
    total = targets.var(axis=0).sum() * n_rows
    left = sum(band.var(axis=0).sum() * len(band) for band in np.array_split(targets, n_bands))
    if left >= (1 - _LEAST_EXPLAINED) * total:
        return False
    return bool(stats.beta.cdf(left / total, (n_rows - n_bands) / 2, (n_bands - 1) / 2) < _CHANCE)
