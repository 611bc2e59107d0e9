"""The bases of the filters that change some columns where they stand, each by itself."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.schema import UNUSED_LABEL, Column
from pukeko.core.errors import DataError
from pukeko.core.filter import Filter
from pukeko.core.model.lineage import Lineage, one_source_each
from pukeko.core.stored import Sizes, stored
from pukeko.core.table import NO_TARGET, Table
from pukeko.filters._places import TARGET, assembled, column_at, laid_out, values_at


class ColumnEditor(Filter):
    """A subclass's `_fit` ends by calling `_edit_columns`."""

    _edited: Ints = stored("any")
    _new_target: Column | None = stored()

    def _new_values(self, number: int, values: Floats, table: Table) -> Floats:
        """For the edited column of that number."""
        raise NotImplementedError

    def _edit_columns(self, table: Table, new: dict[int, Column]) -> None:
        self._edited, self._new_target = np.array(list(new), np.int64), new.get(TARGET)
        columns = [new.get(j, column) for j, column in enumerate(table.schema.columns)]
        self._schema_out = laid_out(columns, table.schema.target_place, table.schema)

    def _transform(self, table: Table) -> Table:
        numbers = {position: number for number, position in enumerate(self._edited.tolist())}

        def edited(j: int) -> Floats:
            return self._new_values(numbers[j], values_at(table, j), table)

        parts = (edited(j) if j in numbers else j for j in range(table.n_columns))
        output = table.with_predictors(assembled(table, parts), self._schema_out)
        if TARGET in numbers and table.target is not NO_TARGET:
            return output.with_target(edited(TARGET), self._new_target)
        return output

    def _labels_needed(self) -> Sequence[Column]:
        return [self._schema[j] for j in self._edited if j != TARGET]

    def _lineage(self) -> Lineage:
        return one_source_each(np.arange(len(self._schema)), len(self._schema))

    def _known_sizes(self) -> Sizes:
        return {**super()._known_sizes(), "edited": len(self._edited)}

    def _is_sound(self) -> bool:
        if not np.isin(self._edited, np.arange(TARGET, len(self._schema))).all():
            return False
        others = np.setdiff1d(np.arange(len(self._schema)), self._edited)
        is_alike = np.array_equal(self._schema.n_labels[others], self._schema_out.n_labels[others])
        return is_alike and len(self._schema) == len(self._schema_out)


class NumberEditor(ColumnEditor):
    _reads_labels = False

    def _edit_numbers(self, table: Table, positions: Sequence[int]) -> None:
        """Those of the columns that hold numbers stay as they are declared."""
        columns = {j: column_at(table, j) for j in positions}
        self._edit_columns(table, {j: own for j, own in columns.items() if not own.is_nominal})

    def _is_sound(self) -> bool:
        edited = self._edited[self._edited != TARGET]
        return super()._is_sound() and not self._schema_out.is_nominal[edited].any()


class LabelEditor(ColumnEditor):
    """A subclass writes `_positions` and `_recoded`."""

    _values: list[Floats] = stored("edited, any")
    """For each edited column, the new value of each old label."""

    def _positions(self, table: Table) -> Sequence[int]:
        """Those that are chosen. Any without labels are passed over."""
        raise NotImplementedError

    def _recoded(self, column: Column, codes: Floats) -> tuple[Column, Floats] | None:
        """The new column and each old label's value in it, or None to leave the column."""
        raise NotImplementedError

    def _fit(self, table: Table) -> None:
        new, self._values = {}, []
        for j in dict.fromkeys(self._positions(table)):
            column = column_at(table, j)
            has_labels = column.is_nominal and not column.is_free_text
            if has_labels and (found := self._recoded(column, values_at(table, j))):
                new[j] = found[0]
                self._values.append(np.asarray(found[1], np.float64))
        self._edit_columns(table, new)

    def _new_values(self, number: int, values: Floats, table: Table) -> Floats:
        codes = np.nan_to_num(values, nan=-1).astype(np.int64)
        return np.append(self._values[number], np.nan)[codes]

    def _transform(self, table: Table) -> Table:
        stale = [table.schema[j].name for j in self._edited if j != TARGET]
        return super()._transform(table).without_notes(stale)

    def _refuse_target(self, position: int, table: Table) -> int:
        if position == TARGET:
            raise DataError(
                f"{self._name} cannot change the target, {table.target.name!r}. "
                "Choose another column with -C."
            )
        return position

    def _is_sound(self) -> bool:
        return super()._is_sound() and all(
            len(values) == len(self._schema[j].labels) and self._schema_out[j].allows(values)
            for j, values in zip(self._edited, self._values)
            if j != TARGET
        )


def relabelled(
    column: Column, new_texts: Sequence[str], order: Sequence[str]
) -> tuple[Column, Floats]:
    """The column in which each label has its new text, and the texts are declared in that order."""
    order = list(dict.fromkeys(order))
    kept = dict(zip(column.texts, column.labels)) if set(order) <= set(column.texts) else {}
    labels = tuple(kept.get(text, text) for text in order) or UNUSED_LABEL
    dtype = column.dtype if kept else "object"
    codes = {text: code for code, text in enumerate(order)}
    new = replace(column, kind="nominal", labels=labels, dtype=dtype, is_unordered=False)
    return new, np.array([codes.get(text, np.nan) for text in new_texts], np.float64)
