"""The rows of each class that are nearest to a probe, as ReliefF measures nearness."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.compat.sorting import sort_together
from pukeko.core.data.overflow import LARGEST_SUMMED, require_cells_within
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import inline_kernel, kernel
from pukeko.core.runtime.threads import run_each, thread_count
from pukeko.core.table import Table

EMPTY = -1
"""A slot that no row has filled, or the group of a row that is nobody's neighbour."""

_CELLS_PER_JOB = 20_000_000
_SLOTS_PER_JOB = 500_000
_JOBS_PER_THREAD = 8
_PROBES_AT_ONCE, _ROWS_AT_ONCE = 8, 256  # their distances stay in the processor's nearest cache


class Space(NamedTuple):
    """The cells in both layouts, numbers being scaled to [0, 1]."""

    columns: Floats
    by_row: Floats
    has_missing: Bools
    unknown: Floats
    """For a nominal column, the chance that two labels differ. NaN for a numeric one."""


def space_of(table: Table) -> Space:
    require_cells_within(LARGEST_SUMMED, table)
    nominal = table.schema.is_nominal
    columns = np.array(table.columns, order="C")
    columns[~nominal] = to_unit_range(columns[~nominal])
    unknown = np.where(nominal, 1 - 1 / np.maximum(table.schema.n_labels, 1), np.nan)
    return Space(columns, columns.T.copy(), table.has_missing.copy(), unknown)


def to_unit_range(lines: Floats) -> Floats:
    low = np.fmin.reduce(lines, axis=1, keepdims=True)
    width = np.fmax.reduce(lines, axis=1, keepdims=True) - low
    return (lines - low) / np.where(width >= TOLERANCE, width, np.inf)


@inline_kernel
def difference(a: float, b: float, unknown: float) -> float:
    """From 0 to 1. A missing number is taken to be as far away as it can be."""
    gap = abs(a - b)
    if not np.isnan(gap):
        return _at_most_one(gap)
    if not np.isnan(unknown):
        return unknown
    known = b if np.isnan(a) else a
    return 1.0 if np.isnan(known) else max(known, 1 - known)


@inline_kernel
def _at_most_one(gap: float) -> float:
    """The codes of two labels are at least 1 apart, and scaled numbers at most."""
    return gap if gap < 1.0 else 1.0


def neighbours_of(
    space: Space, probes: Ints, groups: Ints, n_slots: int, nearest_first: bool
) -> Iterator[tuple[Ints, Ints]]:
    """Batches of probes, in order, each with its rows by probe, group and slot."""
    n_groups = int(groups.max()) + 1
    size = min(_CELLS_PER_JOB // space.columns.size, _SLOTS_PER_JOB // (n_groups * n_slots)) + 1
    batches = [probes[start : start + size] for start in range(0, len(probes), size)]

    def search(batch: Ints) -> Ints:
        return _nearest(space, batch, groups, n_groups, n_slots, nearest_first)

    at_once = _JOBS_PER_THREAD * thread_count()
    for start in range(0, len(batches), at_once):
        some = batches[start : start + at_once]
        yield from zip(some, run_each(search, some))


@kernel
def _nearest(
    space: Space, probes: Ints, groups: Ints, n_groups: int, n_slots: int, nearest_first: bool
) -> Ints:
    near = np.full((len(probes), n_groups, n_slots), EMPTY, np.int64)
    distances = np.empty((_PROBES_AT_ONCE, len(groups)))
    for first in range(0, len(probes), _PROBES_AT_ONCE):
        some = probes[first : first + _PROBES_AT_ONCE]
        _measure(space, some, distances)
        for i, probe in enumerate(some):
            distances[i, probe] = np.inf
            _fill_slots(distances[i], groups, near[first + i], nearest_first)
    return near


@kernel
def _measure(space: Space, probes: Ints, distances: Floats) -> None:
    """The sum of the differences, column by column, from each probe to every row."""
    distances.fill(0.0)
    for start in range(0, distances.shape[1], _ROWS_AT_ONCE):
        stop = start + _ROWS_AT_ONCE
        for j, unknown in enumerate(space.unknown):
            values = space.columns[j][start:stop]
            for i, probe in enumerate(probes):
                own, sums = space.by_row[probe, j], distances[i][start:stop]
                if space.has_missing[j]:
                    for row in range(len(values)):
                        sums[row] += difference(own, values[row], unknown)
                else:
                    for row in range(len(values)):
                        sums[row] += _at_most_one(abs(own - values[row]))


@kernel
def _fill_slots(distances: Floats, groups: Ints, slots: Ints, nearest_first: bool) -> None:
    """A row that is strictly nearer than the farthest of its group takes that one's slot."""
    n_groups, n_slots = slots.shape
    held = np.full(slots.shape, np.inf)
    farthest, limits = np.zeros(n_groups, np.int64), np.full(n_groups, np.inf)
    for row, group in enumerate(groups):
        if group != EMPTY and distances[row] < limits[group]:
            slots[group, farthest[group]], held[group, farthest[group]] = row, distances[row]
            worst = 0
            for slot in range(1, n_slots):
                if held[group, slot] > held[group, worst]:
                    worst = slot
            farthest[group], limits[group] = worst, held[group, worst]
    if nearest_first:
        for group in range(n_groups):
            n_filled = farthest[group] if np.isinf(limits[group]) else n_slots
            sort_together(held[group][:n_filled], slots[group][:n_filled])
