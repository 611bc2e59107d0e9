"""Weighted summaries of columns that skip missing values, for dense and sparse tables alike."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Matrix
from pukeko.core.data.overflow import LARGEST_SUMMED, require_cells_within
from pukeko.core.runtime.jit import kernel
from pukeko.core.table import Table

TOLERANCE = 1e-6
"""Where Weka compares tolerantly, numbers closer than this are equal."""


class Summary(NamedTuple):
    """One entry for each column. All are 0 for a column without a known value."""

    weight: Floats
    mean: Floats
    deviation: Floats
    """With divisor Σw − 1; 0 for a constant column, and when Σw ≤ 1."""
    low: Floats
    high: Floats


@kernel
def total(values: Floats) -> float:
    """Add from left to right, as Weka does; NumPy adds in pairs and rounds otherwise."""
    result = 0.0
    for value in values:
        result += value
    return result


def summarise(table: Table) -> Summary:
    require_cells_within(LARGEST_SUMMED, table)
    figures = np.zeros((table.n_columns, len(Summary._fields)))
    if table.is_sparse:
        stored = table.matrix.tocsc()
        starts = stored.indptr.astype(np.int64)
        _summarise_sparse(
            stored.data, table.weights[stored.indices], starts, table.weights, figures
        )
    else:
        for j, values in enumerate(table.columns):
            _summarise(values, table.weights, figures[j])
    return Summary(*figures.T.copy())


def summarise_target(table: Table) -> Summary:
    """The summary of a table whose one column is the target."""
    figures = np.zeros((len(Summary._fields), 1))
    _summarise(table.y, table.weights, figures.ravel())
    return Summary(*figures)


def label_weights(table: Table, position: int) -> Floats:
    """The total weight of each label of a nominal column."""
    codes = column_values(table, position)
    known = codes == codes
    n_labels = table.schema.n_labels[position]
    return np.bincount(codes[known].astype(np.int64), table.weights[known], n_labels).astype(float)


def column_values(table: Table, position: int) -> Floats:
    """One column, without making the rest of a sparse table dense."""
    if table.is_sparse:
        return table.matrix[:, [position]].toarray().ravel()
    return table.columns[position]


@kernel
def _summarise(values: Floats, weights: Floats, out: Floats) -> None:
    weight, moment, low, high = 0.0, 0.0, np.inf, -np.inf
    for i, value in enumerate(values):
        if not np.isnan(value):
            weight += weights[i]
            moment += weights[i] * value
            low, high = min(low, value), max(high, value)
    if not weight > 0:
        return
    mean = min(max(moment / weight, low), high)
    deviation = 0.0
    if low < high and weight > 1:
        # In units of the range, so that squares neither overflow nor vanish.
        unit, squares = max(high - mean, mean - low), 0.0
        for i, value in enumerate(values):
            if not np.isnan(value):
                squares += weights[i] * ((value - mean) / unit) ** 2
        deviation = unit * np.sqrt(squares / (weight - 1))
    out[0], out[1], out[2], out[3], out[4] = weight, mean, deviation, low, high


@kernel
def _summarise_sparse(
    values: Floats, weights: Floats, starts: np.ndarray, row_weights: Floats, out: Floats
) -> None:
    """The zeros that a column omits count as one more entry, with their total weight."""
    weight = total(row_weights)
    for j in range(len(out)):
        stored, stored_weights = (
            values[starts[j] : starts[j + 1]],
            weights[starts[j] : starts[j + 1]],
        )
        if len(stored) < len(row_weights):
            stored = np.append(stored, 0.0)
            stored_weights = np.append(stored_weights, max(weight - total(stored_weights), 0.0))
        _summarise(stored, stored_weights, out[j])


def with_zeros_for_missing(table: Table) -> Matrix:
    if not table.has_missing.any():
        return table.matrix
    matrix = table.matrix.copy()
    np.nan_to_num(matrix.data if table.is_sparse else matrix, copy=False)
    return matrix
