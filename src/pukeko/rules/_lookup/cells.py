"""The cells of a decision table: the groups of rows that agree on some columns."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.runtime.jit import kernel, unsigned
from pukeko.core.table import Table

_PAIRS_PER_ROW = 32  # a direct index of more possible pairs than this is slower than a sort

SUM, WEIGHT = 0, 1
"""What a cell keeps of a numeric target: Σy·w and Σw."""


class Cells(NamedTuple):
    numbers: Ints
    """Each row's cell."""
    size: int
    """A bound on the numbers."""


def codes_of(table: Table) -> Ints:
    """Columns by rows: each label's position, with a missing value as one more label."""
    missing = table.schema.n_labels[:, None]
    return np.where(np.isnan(table.columns), missing, table.columns).astype(np.int64, order="C")


def by_each_column(codes: Ints, n_labels: Ints) -> list[Cells]:
    return [Cells(numbers, size + 1) for numbers, size in zip(codes, n_labels.tolist())]


def by_all(parts: Iterable[Cells], n_rows: int) -> Cells:
    """With no part, all rows are in one cell."""
    return reduce(crossed, parts, Cells(np.zeros(n_rows, np.int64), 1))


def crossed(a: Cells, b: Cells) -> Cells:
    """A cell for each pair of cells that has a row."""
    if a.size * b.size > _PAIRS_PER_ROW * len(a.numbers):
        pairs, numbers = np.unique(a.numbers * b.size + b.numbers, return_inverse=True)
        return Cells(numbers, len(pairs))
    numbers = np.empty_like(a.numbers)
    return Cells(numbers, _number_pairs(a.numbers, a.size, b.numbers, b.size, numbers))


def tallies_of(cells: Cells, table: Table) -> Floats:
    """For each cell, its SUM and WEIGHT, or its smoothed class weights."""
    if table.target.is_nominal:
        return _class_tallies(cells.numbers, cells.size, table.y, table.weights, table.n_classes)
    amounts = table.y * table.weights, table.weights
    return np.column_stack([np.bincount(cells.numbers, own, cells.size) for own in amounts])


@kernel
def _number_pairs(a: Ints, a_size: int, b: Ints, b_size: int, numbers: Ints) -> int:
    """Number them as they first appear, and return how many there are."""
    seen, count = np.zeros(a_size * b_size, np.int32), 0
    for i in range(len(a)):
        pair = unsigned(a[i] * b_size + b[i])
        is_new = seen[pair] == 0
        count += is_new
        seen[pair] += is_new * count  # no jump to guess
        numbers[i] = seen[pair] - 1
    return count


@kernel
def _class_tallies(cells: Ints, n_cells: int, y: Floats, weights: Floats, n_classes: int) -> Floats:
    """Each class starts at 1 but, as in Weka, not that of the cell's first row."""
    tallies, is_begun = np.ones((n_cells, n_classes)), np.zeros(n_cells, np.bool_)
    for i in range(len(cells)):
        cell, k = unsigned(cells[i]), unsigned(y[i])
        tallies[cell, k] = tallies[cell, k] * is_begun[cell] + weights[i]
        is_begun[cell] = True
    return tallies
