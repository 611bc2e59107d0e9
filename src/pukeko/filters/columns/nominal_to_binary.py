"""Nominal columns as columns of 0 and 1."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.sorting import index_sort
from pukeko.core.data.schema import Column, Schema
from pukeko.core.data.statistics import TOLERANCE, column_values, label_weights, total
from pukeko.core.filter import Filter
from pukeko.core.model.lineage import Lineage, one_source_each
from pukeko.core.model.ranges import chosen_columns, column_range, inverted
from pukeko.core.options import switch
from pukeko.core.runtime.memory import require_memory
from pukeko.core.stored import storable, stored
from pukeko.core.table import Table

_MOST_LABELS_NAMED = 50
_MOST_DENSE_LABELS = 250
_MOST_DENSE_CELLS = 2**23


@storable(columns="new", rank="labels", low="new", high="new")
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

    all_labels: bool = switch("-A", "Make two indicators for a column with two labels.")
    as_labels: bool = switch("-N", "Declare the indicators nominal, with labels f and t.")

    _recodings: list[Recoding] = stored()

    def _recoding(self, table: Table, position: int) -> Recoding:
        column = table.schema[position]
        codes = np.arange(len(column.labels))
        if len(codes) > 2 or self.all_labels:
            shown, names = codes, [f"{column.name}={text}" for text in column.texts]
        else:
            shown, names = np.array([1]), ["=".join([column.name, *column.texts[1:]])]
        return Recoding(position, self._indicators(column, names), codes, shown, shown)

    def _indicators(self, source: Column, names: Iterable[str]) -> list[Column]:
        return [source.derived(name, ("f", "t") if self.as_labels else None) for name in names]

    def _candidates(self, table: Table) -> Ints:
        return np.arange(table.n_columns)

    def _fit(self, table: Table) -> None:
        wanted = table.schema.is_nominal
        if self.as_labels and not self.all_labels:
            wanted = table.schema.n_labels > 2
        wanted = wanted & ~table.schema.is_free_text
        positions = np.sort(self._candidates(table)) if wanted.any() else np.arange(0)
        self._recodings = [self._recoding(table, j) for j in positions[wanted[positions]].tolist()]
        self._schema_out = table.schema
        if not self._recodings:
            return
        columns = list(table.schema.columns)
        for recoding in reversed(self._recodings):
            columns[recoding.position : recoding.position + 1] = recoding.columns
        self._schema_out = table.schema.with_columns(columns)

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
        return table.with_predictors(matrix, self._schema_out)

    def _labels_needed(self) -> Sequence[Column]:
        return ()  # only those of `_sources` whose indicators are used

    def _sources(self) -> Iterable[tuple[Column, Column]]:
        return ((self._schema[own.position], new) for own in self._recodings for new in own.columns)

    def _lineage(self) -> Lineage:
        widths = self._widths(self._schema)
        return one_source_each(np.repeat(np.arange(len(widths)), widths), len(widths))

    def _widths(self, schema: Schema) -> Ints:
        """How many columns each becomes."""
        widths = np.ones(len(schema), np.int64)
        for recoding in self._recodings:
            widths[recoding.position] = len(recoding.columns)
        return widths

    def _is_sound(self) -> bool:
        n_labels = self._schema.n_labels.tolist()
        for recoding in reversed(self._recodings):
            j, new = recoding.position, [len(column.labels) for column in recoding.columns]
            if j < 0 or n_labels[j] != len(recoding.rank) or 1 in new:
                return False
            n_labels[j : j + 1] = new
        return n_labels == self._schema_out.n_labels.tolist()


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

    columns: Any = column_range("The columns to replace.")
    invert: bool = inverted()

    def _candidates(self, table: Table) -> Ints:
        return chosen_columns(self.columns, table, self.invert)


class SparseIndicators(NominalToBinary):
    """For a learner of sparse rows: each label takes one cell, however many others there are."""

    def _transform(self, table: Table) -> Table:
        has_gaps = table.has_missing[table.schema.is_nominal].any()
        if table.is_sparse or has_gaps or not self._recodings:
            return super()._transform(table)
        widths = self._widths(table.schema)
        cells, is_spread = np.array(table.matrix, order="C"), widths > 1
        kind = np.int32 if max(cells.size, widths.sum()) < 2**31 else np.int64
        places = np.tile((np.cumsum(widths) - widths).astype(kind), (len(table), 1))
        places[:, is_spread] += cells[:, is_spread].astype(kind)
        cells[:, is_spread] = 1.0
        starts = np.arange(0, cells.size + 1, len(widths), dtype=kind)
        shape = len(table), len(self._schema_out)
        matrix = sparse.csr_array((cells.ravel(), places.ravel(), starts), shape)
        return table.with_predictors(matrix, self._schema_out)

    def _is_sound(self) -> bool:
        """SciPy would not check the places."""
        fits = (len(own.columns) in (1, len(own.rank)) for own in self._recodings)
        return super()._is_sound() and all(fits)


def indicators_for(table: Table) -> NominalToBinary:
    """Sparse ones, where nearly all cells would be 0."""
    n_labels = table.schema.n_labels.sum()
    is_wide = n_labels > max(_MOST_DENSE_LABELS, 2 * table.n_columns)
    return SparseIndicators() if is_wide else NominalToBinary()


def has_bulky_indicators(table: Table) -> bool:
    """Whether dense ones would take so much memory that even a kernel is better off without."""
    n_labels = table.schema.n_labels.sum()
    return bool(n_labels > 10 * table.n_columns and n_labels * len(table) > _MOST_DENSE_CELLS)


class SupervisedNominalToBinary(IndicatorFilter):
    """For a numeric target, order the labels by their mean target and mark each step up.

    A column of v labels becomes v − 1 columns. With classes, this is NominalToBinary.

    References
    ----------
    .. [1] L. Breiman, J. Friedman, R. Olshen and C. Stone, "Classification and Regression
       Trees", Wadsworth, 1984.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"sky": ["sun", "rain", "fog"]})
    >>> SupervisedNominalToBinary().fit(X, [9.0, 1.0, 4.0]).get_feature_names_out().tolist()
    ['sky=fog,sun', 'sky=sun']
    """

    _weka_name = "weka.filters.supervised.attribute.NominalToBinary"
    _supervised = True

    def _recoding(self, table: Table, position: int) -> Recoding:
        if table.target.is_nominal:
            return super()._recoding(table, position)
        column, table = table.schema[position], table.labelled()
        weights = label_weights(table, position)
        sums = label_weights(table.with_weights(table.weights * table.y), position)
        overall = total(sums) / total(weights) if weights.any() else 0.0
        means = np.divide(sums, weights, np.full(len(sums), overall), where=weights > TOLERANCE)
        order, steps = index_sort(means), np.arange(1, len(means))
        texts = [column.texts[code] for code in order]
        names = (f"{column.name}={_listed(texts, step)}" for step in steps.tolist())
        columns = self._indicators(column, names)
        return Recoding(position, columns, order.argsort(), steps, np.full(len(steps), len(order)))


def _listed(texts: list[str], start: int) -> str:
    if len(texts) - start <= _MOST_LABELS_NAMED:
        return ",".join(texts[start:])
    return f"{texts[start]},...,{texts[-1]}"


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
