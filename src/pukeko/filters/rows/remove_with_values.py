"""Dropping rows by one column."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.arrays import Ints
from pukeko.core.data.schema import Column
from pukeko.core.options import real, switch
from pukeko.core.stored import stored
from pukeko.core.table import NO_TARGET, Table
from pukeko.filters._places import (
    TARGET,
    assembled,
    chosen_labels,
    column_at,
    label_range,
    one_column,
    the_column,
    values_at,
)
from pukeko.filters.columns._editing import relabelled
from pukeko.filters.rows._base import RowSampler


class RemoveWithValues(RowSampler):
    """Drop the training rows whose number is below a point, or whose label is among some.

    Examples
    --------
    >>> RemoveWithValues("1", point=2).fit_resample([[1], [2], [3]], list("abc"))[1].tolist()
    ['b', 'c']
    """

    _weka_name = "weka.filters.unsupervised.instance.RemoveWithValues"
    _chooses_rows = True
    _example_flags = "-C 1 -S -1"

    column: str = one_column("The column.")
    point: float = real("-S", "For a numeric column.", default=0.0)
    labels: Any = label_range("-L", "For a nominal one.", default="first-last")
    invert: bool = switch("-V", "Drop the rows with the other known values instead.")
    drop_missing: bool = switch("-M", "Drop the rows that lack a value too.")
    drop_labels: bool = switch("-H", "Delete the dropped labels from the declaration.")
    second_batch: bool = switch(
        "-F", "On Weka's command line, drop from the second batch too.", default=True
    )

    _position: int = stored()
    _kept: Ints | None = stored("any")
    """The labels that stay, if the column has any."""
    _narrowed: Column | None = stored()

    def _training_rows(self, table: Table) -> Table:
        self._position = the_column(self.column, table)
        self._kept, self._narrowed, self._schema_out = None, None, table.schema
        if (column := column_at(table, self._position)).is_nominal:
            listed = np.array(chosen_labels(self.labels, column), np.int64)
            self._kept = listed if self.invert else np.setdiff1d(range(len(column.labels)), listed)
            if self.drop_labels:
                self._narrowed, _ = relabelled(column, (), [column.texts[k] for k in self._kept])
        if self._narrowed is not None and self._position != TARGET:
            columns = list(table.schema.columns)
            columns[self._position] = self._narrowed
            self._schema_out = replace(table.schema, columns=tuple(columns))
        return self._transform(self._without_matches(table))

    def _second_batch(self, table: Table) -> Table:
        return self._transform(self._without_matches(table) if self.second_batch else table)

    def _without_matches(self, table: Table) -> Table:
        values = values_at(table, self._position)
        if self._kept is None:
            stays = (values < self.point) == self.invert
        else:
            stays = np.isin(values, self._kept)
        return table.where(np.where(np.isnan(values), not self.drop_missing, stays))

    def _transform(self, table: Table) -> Table:
        if self._narrowed is None or (self._position == TARGET and table.target is NO_TARGET):
            return table
        codes = pd.Index(self._kept).get_indexer(values_at(table, self._position))
        values = np.where(codes < 0, np.nan, codes)
        if self._position == TARGET:
            return table.with_target(values, self._narrowed)
        parts = (values if j == self._position else j for j in range(table.n_columns))
        return table.with_predictors(assembled(table, parts), self._schema_out)

    def _labels_needed(self) -> Sequence[Column]:
        is_recoded = self._narrowed is not None and self._position != TARGET
        return [self._schema[self._position]] if is_recoded else []

    def _is_sound(self) -> bool:
        n_labels = self._schema.n_labels.copy()
        if self._narrowed is not None and self._kept is not None and self._position != TARGET:
            n_labels[self._position] = max(len(self._kept), 1)
        is_whole = self._narrowed is None or self._kept is not None
        return is_whole and np.array_equal(n_labels, self._schema_out.n_labels)
