"""Nominal columns as columns of 0 and 1."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from pukeko.core.arrays import Floats, Ints
from pukeko.core.filter import Filter
from pukeko.core.memory import require_memory
from pukeko.core.options import switch
from pukeko.core.schema import Column, Schema
from pukeko.core.statistics import column_values
from pukeko.core.table import Table


class Recoding(NamedTuple):
    """How one nominal column is replaced: new column k is 1 if low[k] ≤ rank[label] ≤ high[k]."""

    position: int
    columns: list[Column]
    rank: Ints
    low: Ints
    high: Ints

    def apply(self, codes: Floats) -> Floats:
        ranks = np.append(self.rank, -1)[np.nan_to_num(codes, nan=-1).astype(np.int64)]
        inside = (self.low[:, None] <= ranks) & (ranks <= self.high[:, None])
        return np.where(ranks < 0, np.nan, inside)


class IndicatorFilter(Filter):
    """Replaces nominal columns where they stand. A missing label makes all its columns missing."""

    def _recoding(self, table: Table, position: int) -> Recoding:
        raise NotImplementedError

    def _fit(self, table: Table) -> None:
        nominal = np.flatnonzero(table.schema.is_nominal).tolist()
        self._recodings = [self._recoding(table, position) for position in nominal]
        columns = list(table.schema.columns)
        for recoding in reversed(self._recodings):
            columns[recoding.position : recoding.position + 1] = recoding.columns
        self._schema_out = Schema(tuple(columns), table.schema.named)

    def _transform(self, table: Table) -> Table:
        if not self._recodings:
            return table
        width = sum(len(recoding.columns) for recoding in self._recodings)
        widest = max(self._recodings, key=lambda recoding: len(recoding.columns))
        require_memory(
            3 * 8 * len(table) * width,
            f"Making {width:,} indicator columns for {len(table):,} rows",
            f"Drop column {table.schema[widest.position].name!r}, or merge its labels.",
        )
        matrix = _splice(table, self._recodings)
        return Table(matrix, self._schema_out, table.target, table.y, table.weights)


class NominalToBinary(IndicatorFilter):
    """Give each label of a nominal column an indicator; two labels need only one.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"sky": ["sun", "rain", "fog"], "windy": ["no", "yes", "no"]})
    >>> NominalToBinary().fit(X).get_feature_names_out().tolist()
    ['sky=sun', 'sky=rain', 'sky=fog', 'windy=yes']
    """

    _weka_name = "weka.filters.unsupervised.attribute.NominalToBinary"

    all_labels: bool = switch("-A", "Make two indicators for a column with two labels.")

    def _recoding(self, table: Table, position: int) -> Recoding:
        return indicators(table.schema[position], position, self.all_labels)


def indicators(column: Column, position: int, all_labels: bool) -> Recoding:
    codes = np.arange(len(column.labels))
    if len(codes) > 2 or all_labels:
        shown, names = codes, [f"{column.name}={text}" for text in column.texts]
    else:
        shown, names = np.array([1]), ["=".join([column.name, *column.texts[1:]])]
    return Recoding(position, [Column(name) for name in names], codes, shown, shown)


def _splice(table: Table, recodings: Sequence[Recoding]) -> Floats:
    blocks, start = [], 0
    for recoding in recodings:
        codes = column_values(table, recoding.position)
        blocks += [table.matrix[:, start : recoding.position], recoding.apply(codes).T]
        start = recoding.position + 1
    blocks.append(table.matrix[:, start:])
    if table.is_sparse:
        return sparse.hstack([sparse.csr_array(block) for block in blocks], format="csr")
    return np.concatenate([block.T for block in blocks]).T
