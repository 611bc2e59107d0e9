"""Looking at part of a table, which keeps findings cheap however large it is."""

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.table import Table


def some_of(rows: Ints, most: int) -> Ints:
    """In a random order that is the same each time, so that a sorted file breaks no ties."""
    return np.random.default_rng(0).choice(rows, min(most, len(rows)), replace=False)


def cells_at(table: Table, columns: Ints, rows: Ints) -> Floats:
    """Columns by rows, dense."""
    if table.is_sparse:
        return table.matrix[rows][:, columns].toarray().T
    return table.columns[np.ix_(columns, rows)]


def fullest_columns(table: Table, most: int) -> Ints:
    """All but free text or, of a sparse table, those with the fewest zeros."""
    if not table.is_sparse:
        return np.flatnonzero(~table.schema.is_free_text)
    n_stored = np.bincount(table.matrix.indices, minlength=table.n_columns)
    return np.sort(np.argsort(-n_stored, kind="stable")[:most])


def codes_of(values: np.ndarray) -> Ints:
    """Equal values get equal codes, from 0. Missing ones count as one value."""
    return np.unique(values, return_inverse=True)[1]
