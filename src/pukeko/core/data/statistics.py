"""Weighted summaries of columns that skip missing values, for dense and sparse tables alike."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints, Matrix
from pukeko.core.data.overflow import LARGEST_SUMMED, require_cells_within
from pukeko.core.distributions import add_classes
from pukeko.core.runtime.jit import glue, kernel
from pukeko.core.runtime.threads import SMALL_JOB, run_each
from pukeko.core.table import Table, shared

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


def summarise(table: Table, deviations: bool = True) -> Summary:
    """The deviations cost a second pass over the table, and may be left at 0 if not wanted."""
    require_cells_within(LARGEST_SUMMED, table)
    if table.is_sparse:
        figures = np.zeros((table.n_columns, len(Summary._fields)))
        stored = table.matrix.tocsc()
        starts = stored.indptr.astype(np.int64)
        _summarise_sparse(
            stored.data, table.weights[stored.indices], starts, table.weights, figures
        )
        return Summary(*figures.T.copy())
    figures = _unweighted_locations(table).copy() if (table.weights == 1).all() else _located(table)
    if deviations:
        _for_each_column(_add_deviation, table, figures)
    return Summary(*figures.T.copy())


def _located(table: Table) -> Floats:
    figures = np.zeros((table.n_columns, len(Summary._fields)))
    _for_each_column(_locate, table, figures)
    return figures


_unweighted_locations = shared(_located)
"""Several filters in a row ask for them."""


def _for_each_column(
    fill: Callable[[Floats, Floats, Floats], None], table: Table, figures: Floats
) -> None:
    columns, weights = table.columns, table.weights
    if len(table) < SMALL_JOB:
        for values, out in zip(columns, figures):
            fill(values, weights, out)
    else:
        run_each(lambda j: fill(columns[j], weights, figures[j]), range(len(columns)))


def summarise_target(table: Table) -> Summary:
    """The summary of a table whose one column is the target."""
    figures = np.zeros((len(Summary._fields), 1))
    _summarise(table.y, table.weights, figures.ravel())
    return Summary(*figures)


def label_weights(table: Table, position: int) -> Floats:
    """The total weight of each label of a nominal column."""
    weights = np.zeros(table.schema.n_labels[position])
    add_classes(weights, column_values(table, position), table.weights)
    return weights


def column_values(table: Table, position: int) -> Floats:
    """One column, without making the rest of a sparse table dense."""
    if table.is_sparse:
        return table.matrix[:, [position]].toarray().ravel()
    return table.columns[position]


@glue
def _summarise(values: Floats, weights: Floats, out: Floats) -> None:
    _locate(values, weights, out)
    _add_deviation(values, weights, out)


@kernel
def _locate(values: Floats, weights: Floats, out: Floats) -> None:
    """Fill in all of a column's Summary but the deviation."""
    weight, moment, low, high = 0.0, 0.0, np.inf, -np.inf
    for i in range(len(values)):
        value = values[i]
        if not np.isnan(value):
            weight += weights[i]
            moment += weights[i] * value
            if value < low or value > high:  # seldom, so that no row waits for the one before
                low, high = min(low, value), max(high, value)
    if weight > 0:
        out[0], out[1], out[3], out[4] = weight, min(max(moment / weight, low), high), low, high


@kernel
def _add_deviation(values: Floats, weights: Floats, out: Floats) -> None:
    weight, mean, low, high = out[0], out[1], out[3], out[4]
    if low < high and weight > 1:
        # In units of the range, so that squares neither overflow nor vanish.
        unit, squares = max(high - mean, mean - low), 0.0
        for i in range(len(values)):
            if not np.isnan(values[i]):
                squares += weights[i] * ((values[i] - mean) / unit) ** 2
        out[2] = unit * np.sqrt(squares / (weight - 1))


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


def count_distinct(cells: Floats) -> Ints:
    """The number of different known values in each line."""
    ordered = np.sort(cells, axis=1)
    return (ordered[:, 1:] > ordered[:, :-1]).sum(axis=1) + ~np.isnan(ordered).all(axis=1)


def are_whole(values: Floats) -> bool:
    return not (np.floor(values) < values).any()
