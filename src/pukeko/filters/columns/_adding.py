"""The base of the filters that add columns."""

from collections.abc import Sequence

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.schema import Column
from pukeko.core.errors import OptionError
from pukeko.core.filter import Filter
from pukeko.core.model.ranges import expand_range
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters._places import TARGET, assembled, file_order, laid_out


class ColumnAdder(Filter):
    """A subclass's `_fit` ends by calling `_add_columns`."""

    _reads_labels = False

    _place: int = stored()
    """Among the predictors."""

    def _added_values(self, table: Table) -> Sequence[Floats]:
        raise NotImplementedError

    def _add_columns(self, table: Table, added: Sequence[Column], at: str = "last") -> None:
        """`at` counts the target, and the last place is after it."""
        order = file_order(table)
        if len(places := expand_range(at, len(order) + 1)) != 1:
            raise OptionError(f"{self._name}'s -C is one place: a number from 1, first or last.")
        is_after_target = TARGET in order[: places[0]]
        self._place = places[0] - is_after_target
        columns = list(table.schema.columns)
        columns[self._place : self._place] = added
        target_place = table.schema.target_place + (0 if is_after_target else len(added))
        self._schema_out = laid_out(columns, target_place, table.schema)

    def _transform(self, table: Table) -> Table:
        parts: list[int | Floats] = list(range(table.n_columns))
        parts[self._place : self._place] = self._added_values(table)
        return table.with_predictors(assembled(table, parts), self._schema_out)

    @property
    def _added(self) -> Sequence[Column]:
        n_added = len(self._schema_out) - len(self._schema)
        return self._schema_out.columns[self._place : self._place + n_added]

    def _is_sound(self) -> bool:
        if not 0 <= self._place <= len(self._schema) <= len(self._schema_out):
            return False
        added = np.arange(self._place, self._place + len(self._added))
        return np.array_equal(np.delete(self._schema_out.n_labels, added), self._schema.n_labels)
