"""The base of the filters that drop, move, copy or rename whole columns."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pukeko.core.arrays import Ints
from pukeko.core.data.schema import Column
from pukeko.core.filter import Filter
from pukeko.core.model.lineage import Lineage, in_equal_shares
from pukeko.core.stored import stored
from pukeko.core.table import NO_TARGET, Table
from pukeko.filters._places import TARGET, assembled, column_at, laid_out, values_at


class Arranger(Filter):
    """A subclass's `_fit` ends by calling `_arrange`."""

    _reads_labels = False

    _sources_of: Ints = stored("any")
    """For each predictor that it gives, the position that it comes from."""
    _new_target: Column | None = stored()
    _target_source: int = stored()
    _remade: Ints = stored("any")
    """The positions of those that are given under another name or on the target's other side."""

    def _arrange(
        self, table: Table, order: Sequence[int], names: Sequence[str] = (), target: int = TARGET
    ) -> None:
        """`order` is of the new file. The first of its columns that is `target` becomes that."""
        order, columns = list(order), [column_at(table, j) for j in order]
        for place, name in enumerate(names):
            if name != columns[place].name:
                columns[place] = replace(columns[place], name=name)
        place, self._new_target, self._target_source = len(order), None, target
        if target in order:
            place = order.index(target)
            self._new_target, _ = columns.pop(place), order.pop(place)
        self._sources_of = np.array(order, np.int64)
        self._schema_out = laid_out(columns, place, table.schema)
        pairs = zip(order, self._schema_out.columns)
        remade = [j for j, new in pairs if j != TARGET and new is not table.schema[j]]
        self._remade = np.array(remade, np.int64)

    def _transform(self, table: Table) -> Table:
        output = table.with_predictors(
            assembled(table, self._sources_of.tolist()), self._schema_out
        )
        old_names = (column_at(table, j).name for j in self._sources_of)
        pairs = zip(self._schema_out.names, old_names)
        output = output.with_notes(
            {new: table.notes[old] for new, old in pairs if old in table.notes}
        )
        if self._new_target is None:
            return output.with_target(np.full(len(table), np.nan), NO_TARGET)
        if self._target_source == TARGET and table.target is NO_TARGET:
            return output
        return output.with_target(values_at(table, self._target_source), self._new_target)

    def _labels_needed(self) -> Sequence[Column]:
        return [self._schema[j] for j in self._remade]

    def _lineage(self) -> Lineage:
        sources = [[] if j == TARGET else [j] for j in self._sources_of.tolist()]
        return in_equal_shares(sources, len(self._schema))

    def _is_sound(self) -> bool:
        positions = [*self._sources_of, *self._remade, self._target_source]
        if not np.isin(positions, np.arange(TARGET, len(self._schema))).all():
            return False
        n_labels = np.append(self._schema.n_labels, len(self._target.labels))
        return np.array_equal(n_labels[self._sources_of], self._schema_out.n_labels)
