"""The base of the filters that have an expression."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pukeko.core.arrays import Ints
from pukeko.core.data.schema import Column
from pukeko.core.filter import Filter
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters._expressions.evaluation import Value, cells_of, columns_read, evaluate
from pukeko.filters._places import TARGET


class ExpressionReader(Filter):
    """Variables are bound in `fit`, since later rows may come without their target."""

    _variables: list[str] = stored("variables")
    _read: Ints = stored("variables")

    def _bind(self, text: str, table: Table, others: Mapping[str, Any] = {}) -> None:
        found = columns_read(text, table, others)
        self._variables, self._read = list(found), np.array(list(found.values()), np.int64)
        self._target = table.target

    def _evaluate(
        self, text: str, table: Table, wanted: str, others: Mapping[str, Value] = {}
    ) -> Value:
        cells = (cells_of(table, j, self._target.texts) for j in self._read.tolist())
        return evaluate(text, {**dict(zip(self._variables, cells)), **others}, len(table), wanted)

    def _labels_needed(self) -> Sequence[Column]:
        return [self._schema[j] for j in self._read if j != TARGET]

    def _is_sound(self) -> bool:
        is_within = np.isin(self._read, np.arange(TARGET, len(self._schema))).all()
        return super()._is_sound() and bool(is_within)
