"""Rows that are copies of others, in one table or across a training set and a test set.

A table of a few labels or small counts has equal rows by nature. It then also has many rows that
differ in just one column, and a table whose rows were copied has not.
"""

import math

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.statistics import column_values
from pukeko.core.table import Table
from pukeko.evaluation.finding import Finding
from pukeko.experiment.inspection.sampling import fullest_columns

Hashes = NDArray[np.uint64]

_FEWEST_COPIES, _LEAST_SHARE = 5, 0.02
_ODD = 0x9E3779B97F4A7C15  # 2⁶⁴ over the golden ratio, which scatters bits well
_FEWEST_SHARED = 3
_MOST_COLUMNS_TRIED = 24


def duplicates(table: Table, groups: Ints | None) -> Finding | None:
    """Copies that lie in one group do no harm."""
    fewest = max(_FEWEST_COPIES, _LEAST_SHARE * len(table))
    if not table.is_sparse and len(table) - _count(_first_hashes(table)) < fewest:
        return None
    hashes, n_apart = row_hashes(table), len(table)
    if groups is not None:
        n_apart = _count(np.add(hashes, _hashed(groups.astype(np.float64), -2)))
    n_copies = n_apart - _count(hashes)
    if n_copies < fewest or _is_natural(table, hashes):
        return None
    sentence = (
        f"{n_copies:,} of the {len(table):,} rows are exact copies of other rows. "
        "A model that is tested on a copy of a training row looks better than it is."
    )
    return Finding("duplicates", (), sentence, "Unless each is a case of its own, remove them")


def overlap(train: Table, test: Table) -> Finding | None:
    """Whether more test rows are training rows than the training rows' own repeats explain."""
    hashes = row_hashes(train)
    n_shared = int(pd.Series(row_hashes(test)).isin(hashes).sum())
    if n_shared < min(_FEWEST_SHARED, len(test)):
        return None
    is_natural = duplicates(train, None) is None
    chance = pd.Series(hashes).duplicated(keep=False).mean() if is_natural else 0
    spread = math.sqrt(chance * (1 - chance) * (1 / len(test) + 2 / len(train)))
    if n_shared / len(test) <= chance + 3 * spread:
        return None
    sentence = (
        f"{n_shared:,} of the {len(test):,} test rows are also training rows, "
        "so the test flatters the model."
    )
    return Finding("overlap", (), sentence, "Remove them from one of the two tables")


def row_hashes(table: Table) -> Hashes:
    """Equal for equal rows, target included. Each is a sum over its cells, in which zeros add 0."""
    hashes = _hashed(table.y, -1)
    if table.is_sparse:
        matrix = table.matrix
        sums = np.cumsum(np.append(np.uint64(0), _hashed(matrix.data, matrix.indices)))
        return hashes + np.diff(sums[matrix.indptr])
    for j, column in enumerate(table.schema.columns):
        if column.is_free_text:
            hashes += pd.util.hash_array(table.notes[column.name])
        else:
            hashes += _hashed(table.columns[j], j)
    return hashes


def _first_hashes(table: Table) -> Hashes:
    """Of a few columns, which in most tables already tell nearly all rows apart."""
    hashes = np.zeros(len(table), np.uint64)
    for j in np.argsort(table.schema.is_nominal, kind="stable")[:3].tolist():
        hashes += _hashed(table.columns[j], j)
    return hashes


def _is_natural(table: Table, hashes: Hashes) -> bool:
    sizes = np.unique(hashes, return_counts=True)[1]
    n_copied, n_near = (sizes > 1).sum(), 0
    for j in fullest_columns(table, _MOST_COLUMNS_TRIED)[:_MOST_COLUMNS_TRIED]:
        n_left = _count(hashes - _hashed(column_values(table, j), j))
        n_near += len(sizes) - n_left
        is_crowded = 4 * n_left <= 3 * len(sizes)  # it has much of all that it could have
        if is_crowded or n_near >= 2 * n_copied:
            return True
    return False


def _hashed(values: Floats, places: int | Ints) -> Hashes:
    bits = (values + 0.0).view(np.uint64)  # adding makes -0.0 into 0.0
    bits[np.isnan(values)] = 1  # NaN has many spellings
    bits ^= bits >> np.uint64(32)
    bits *= (2 * np.atleast_1d(places).astype(np.uint64) + np.uint64(5)) * np.uint64(_ODD)
    bits ^= bits >> np.uint64(29)
    bits *= np.uint64(_ODD)
    return bits ^ (bits >> np.uint64(32))


def _count(hashes: Hashes) -> int:
    return int(np.count_nonzero(np.diff(np.sort(hashes)))) + min(len(hashes), 1)
