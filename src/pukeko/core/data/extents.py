"""How far each column reaches, and how much of it is filled in."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Indices, Ints
from pukeko.core.runtime.jit import kernel, unsigned
from pukeko.core.stored import storable
from pukeko.core.table import Table


@storable(low="columns", high="columns", n_known="columns")
class Extents(NamedTuple):
    """`low` and `high` are NaN for a column without a known value."""

    low: Floats
    high: Floats
    n_known: Ints
    n_rows: int

    @property
    def shape(self) -> tuple[int, ...]:
        """For a model file's check that they are those of its columns."""
        return self.low.shape

    def joined(self, other: "Extents") -> "Extents":
        """Those of the rows of both."""
        low, high = np.fmin(self.low, other.low), np.fmax(self.high, other.high)
        return Extents(low, high, self.n_known + other.n_known, self.n_rows + other.n_rows)

    def only(self, kept: Bools) -> "Extents":
        """As if the other columns were empty."""
        low, high = (np.where(kept, ends, np.nan) for ends in (self.low, self.high))
        return Extents(low, high, self.n_known * kept, self.n_rows)

    def _is_sound(self) -> bool:
        return bool(((self.n_known >= 0) & (self.n_known <= self.n_rows)).all())


def extents_of(table: Table) -> Extents:
    n_rows = len(table)
    n_known = np.full(table.n_columns, n_rows, np.int64)
    if table.is_sparse:
        low, high = np.full(table.n_columns, np.inf), np.full(table.n_columns, -np.inf)
        n_zeros = np.full(table.n_columns, n_rows, np.int64)
        _widen(table.matrix.indices, table.matrix.data, low, high, n_known, n_zeros)
        zeros = np.where(n_zeros > 0, 0.0, np.nan)
        low, high = np.fmin(low, zeros), np.fmax(high, zeros)
        low[n_known == 0] = high[n_known == 0] = np.nan
    else:
        low = np.fmin.reduce(table.columns, axis=1, initial=np.nan)
        high = np.fmax.reduce(table.columns, axis=1, initial=np.nan)
        for j in np.flatnonzero(table.has_missing):
            n_known[j] -= np.count_nonzero(np.isnan(table.columns[j]))
    return Extents(low, high, n_known, n_rows)


@kernel
def _widen(
    places: Indices, values: Floats, low: Floats, high: Floats, n_known: Ints, n_zeros: Ints
) -> None:
    """Take in the cells that a sparse matrix stores."""
    for i in range(len(values)):
        j, value = unsigned(places[i]), values[i]
        n_zeros[j] -= 1
        if np.isnan(value):
            n_known[j] -= 1
        else:
            low[j], high[j] = min(low[j], value), max(high[j], value)
