"""What REPTree and RandomTree need to try a test on one column, whatever they measure it by."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Indices, Records
from pukeko.core.compat.impurity import tally_width
from pukeko.core.compat.sorting import index_sort
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import inline_kernel
from pukeko.core.table import Table
from pukeko.trees._growing.ordering import Ordered, blank_tally, in_root_order, sorted_again
from pukeko.trees._growing.ranks import Predictors

ANY_ORDER, ROOT_ORDER, SORTED_AGAIN = range(3)
"""How rows of equal value are ordered. `ordering.py` has a function for each."""

LEFT, RIGHT = 0, 1


class Branches(NamedTuple):
    """What a test makes of a node's rows."""

    tally: Floats
    shares: Floats
    """Each branch's part of the weight whose value is known."""

    @classmethod
    def for_table(cls, table: Table) -> "Branches":
        tally = blank_tally(table)
        return cls(tally, np.empty(len(tally)))


class Work(NamedTuple):
    """How to order a node's rows, and space to do it in."""

    order: int
    places: Indices
    """For ROOT_ORDER, each row's position in each column's order."""
    ordered: Ordered
    whole: Floats
    """A tally of one line, for the rows before they are split."""

    @classmethod
    def for_table(cls, table: Table, order: int) -> "Work":
        places = _places(table) if order == ROOT_ORDER else np.empty((0, 0), np.int32)
        return cls(
            order, places, Ordered.for_table(table), np.zeros((1, tally_width(table.target)))
        )


def _places(table: Table) -> Indices:
    places = np.empty((table.n_columns, len(table)), np.int32)
    for j in np.flatnonzero(~table.schema.is_nominal):
        places[j, index_sort(table.whole.columns[j, table.rows])] = np.arange(len(table))
    return places


@inline_kernel
def count_branches(data: Predictors, j: int) -> int:
    return data.n_ranks[j] if data.is_nominal[j] else 2


@inline_kernel
def in_wekas_order(rows: Records, data: Predictors, j: int, numeric: bool, work: Work) -> int:
    if work.order == ROOT_ORDER:
        return in_root_order(rows, data, j, numeric, work.ordered, work.places)
    return sorted_again(rows, data, j, numeric, work.ordered)


@inline_kernel
def all_right(whole: Floats, width: int, tally: Floats) -> None:
    for k in range(width):
        tally[LEFT, k], tally[RIGHT, k] = 0.0, whole[0, k]


@inline_kernel
def threshold(values: Floats, n_left: int) -> float:
    """A point that just the first `n_left` of the ascending values lie below."""
    if n_left == 0:
        return -np.inf
    middle = values[n_left - 1] / 2 + values[n_left] / 2
    return middle if middle > values[n_left - 1] else values[n_left]


@inline_kernel
def to_shares(weights: Floats, n_branches: int) -> None:
    known = 0.0
    for branch in range(n_branches):
        known += weights[branch]
    for branch in range(n_branches):
        weights[branch] = weights[branch] / known if known >= TOLERANCE else 1 / n_branches
