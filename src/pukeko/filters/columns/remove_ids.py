"""Dropping the columns that only name or number the rows."""

import numpy as np

from pukeko.core.arrays import Ints
from pukeko.core.data.extents import extents_of
from pukeko.core.data.statistics import are_whole, count_distinct
from pukeko.core.filter import Filter
from pukeko.core.stored import stored
from pukeko.core.table import TIMES, Table, shared
from pukeko.io.sheets.names import may_name_a_counter, names_a_time, names_an_id

_FEWEST_NAMED, _FEWEST_UNNAMED = 10, 20
"""A name that says so lets fewer values pass for ids."""
_DISTINCT_SHARE = 0.95


class RemoveIds(Filter):
    """Drop ids: row counters, and whole numbers or labels that nearly every row has to itself.

    Numbers must count from 0 or 1, or be named like an id. In a sorted file an id can seem to
    predict the target, but it says nothing of new rows.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"order_id": range(500, 530), "price": range(30, 60)})
    >>> RemoveIds().fit_transform(X).columns.tolist()
    ['price']
    """

    _weka_name = "pukeko.filters.RemoveIds"
    _weights_unlike_copies = "a copy repeats an id"
    _reads_labels = False

    _kept: Ints = stored("any")

    def _fit(self, table: Table) -> None:
        self._kept = np.setdiff1d(np.arange(table.n_columns), id_columns(table))

    def _transform(self, table: Table) -> Table:
        return table.select(self._kept)


def id_columns(table: Table) -> list[int]:
    """Their positions. A column that is given as the time is none."""
    found = _ids_of_all_rows(table.whole)  # only there does a counter have no gaps
    if TIMES not in table.notes:
        return found
    return [j for j in found if not np.array_equal(table.columns[j], table.notes[TIMES])]


@shared
def _ids_of_all_rows(table: Table) -> list[int]:
    if table.is_sparse or table.n_columns < 2:
        return []
    schema, extents, found = table.schema, extents_of(table), []
    with np.errstate(over="ignore"):
        has_no_gap = extents.high - extents.low + 1 == len(table)
    for j, column in enumerate(schema.columns):
        name, n_known = column.name, extents.n_known[j]
        if column.is_free_text or column.kind == "date" or name in schema.conventions.vouched:
            continue
        is_named = names_an_id(name) or (has_no_gap[j] and may_name_a_counter(name))
        if n_known < (_FEWEST_NAMED if is_named else _FEWEST_UNNAMED):
            continue
        values = table.columns[j]
        if is_named or len(column.labels) >= _DISTINCT_SHARE * n_known:
            n_distinct = count_distinct(values[None])[0]
            is_id = are_whole(values) and n_distinct >= _DISTINCT_SHARE * n_known
        else:
            may_count = has_no_gap[j] and values[0] in (0, 1) and not names_a_time(name)
            is_id = may_count and schema.named and (np.diff(values) == 1).all()
        if is_id:
            found.append(j)
    return found
