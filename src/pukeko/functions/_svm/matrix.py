"""The kernel matrix K of the training rows, which is too large to be kept whole."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.runtime.lanes import aligned_empty
from pukeko.core.runtime.threads import checkpoint
from pukeko.functions._svm.points import Points
from pukeko.functions._svm.polynomials import Polynomial, short_formula
from pukeko.functions._svm.rows import LazyRows
from pukeko.functions._svm.sums import add_rows
from pukeko.functions.kernels import Kernel

# Kernel values are computed in blocks of at most this shape, which fit the processor's cache.
_BLOCK_ROWS = 64
_BLOCK_COLUMNS = 2048

_FEW_COLUMNS = 64  # with more, products in blocks are quicker than single rows


class KernelMatrix:
    """The two things that the solver asks of K: a small square of it, and a product with it.

    Products need whole rows of K. The latest are kept, in at most `cache_bytes` or else one row.
    """

    def __init__(self, kernel: Kernel, points: Points, cache_bytes: float) -> None:
        self.kernel = kernel
        self.points = points
        self.cache_bytes = cache_bytes
        self._extra_diagonal = kernel._extra_diagonal(points)
        self._short_formula = short_formula(kernel, points)

    @cached_property
    def _cache(self) -> "RowCache":
        # Shrunken problems take a quarter of the budget, and a quarter of that, and so on.
        return RowCache(self.kernel, self.points, self.cache_bytes * 3 / 4)

    def lazy_rows(self) -> LazyRows | None:
        """All of K, row by row on demand, if that fits and is quicker than products in blocks."""
        rows, formula = self.points.rows, self.kernel._formula(self.points)
        if formula is None or not isinstance(rows, np.ndarray) or rows.shape[1] > _FEW_COLUMNS:
            return None
        fits = 8 * len(rows) ** 2 <= self.cache_bytes
        return LazyRows.of(self.points, formula) if fits else None

    def take(self, rows: Ints) -> "KernelMatrix":
        """The kernel matrix of some of the rows."""
        return KernelMatrix(self.kernel, self.points.take(rows), self.cache_bytes / 4)

    def square(self, rows: Ints) -> Floats:
        """K[rows, rows]."""
        points = self.points.take(rows)
        gram = self.kernel._gram(points, points)
        if self._extra_diagonal is not None:
            gram[np.diag_indices(rows.size)] += self._extra_diagonal[rows]
        return gram

    def product(self, rows: Ints, factors: Floats, keep: Bools) -> Floats:
        """factors @ K[rows, :]. `keep` marks the rows that are likely to be asked for again."""
        if self.kernel._is_linear:  # Σ fᵢ(xᵢ·x) = (Σ fᵢxᵢ)·x, so no row of K is needed
            return self.points.project(self.points.take(rows).combine(factors))
        if self._short_formula is not None:
            return Polynomial.of(self._short_formula, self.points.take(rows), factors).at(
                self.points
            )
        total = self._cache.product(rows, factors, keep)
        if self._extra_diagonal is not None:
            total[rows] += factors * self._extra_diagonal[rows]
        return total


class _Strip(NamedTuple):
    """Some neighbouring columns of K: their points, and their part of each cached row."""

    columns: slice
    points: Points
    values: Floats


class RowCache:
    """Rows of K in a ring of slots, where each new row replaces the oldest."""

    def __init__(self, kernel: Kernel, points: Points, most_bytes: float) -> None:
        self.kernel = kernel
        self.points = points
        n_slots = int(max(1, min(points.size, most_bytes / (8 * points.size))))
        self._row_in_slot = np.full(n_slots, -1)
        self._slot_of_row = np.zeros(points.size, np.int32)  # stale if the slot holds another row
        self._next_slot = 0
        self._strips = []
        for start in range(0, points.size, _BLOCK_COLUMNS):
            columns = slice(start, start + _BLOCK_COLUMNS)
            part = points.take(columns).by_column()
            self._strips.append(_Strip(columns, part, aligned_empty(n_slots, part.size)))

    def product(self, rows: Ints, factors: Floats, keep: Bools) -> Floats:
        """factors @ K[rows, :]. Rows that must be computed are cached if `keep` says so."""
        total = np.zeros(self.points.size)
        slots = self._slot_of_row[rows]
        cached = self._row_in_slot[slots] == rows
        slots, cached_factors = slots[cached], factors[cached]
        for strip in self._strips:
            add_rows(strip.values, slots, 0, cached_factors, total[strip.columns])

        wanted = (~cached & keep).nonzero()[0]
        while wanted.size:
            claimed = self._claim_slots(rows[wanted[:_BLOCK_ROWS]])
            batch, wanted = wanted[: claimed.size], wanted[claimed.size :]
            self._compute(rows[batch], factors[batch], claimed[0], total)

        passing = (~cached & ~keep).nonzero()[0]
        for start in range(0, passing.size, _BLOCK_ROWS):
            batch = passing[start : start + _BLOCK_ROWS]
            self._compute(rows[batch], factors[batch], None, total)
        return total

    def _compute(self, rows: Ints, factors: Floats, first_slot: int | None, total: Floats) -> None:
        """total += factors @ K[rows, :], leaving those rows in the slots from `first_slot` on."""
        checkpoint()
        points = self.points.take(rows)
        in_order = np.arange(rows.size, dtype=np.int32)
        for strip in self._strips:
            if first_slot is None:
                block = aligned_empty(rows.size, strip.points.size)
            else:
                block = strip.values[first_slot : first_slot + rows.size]
            self.kernel._fill(points, strip.points, block)
            add_rows(block, in_order, 0, factors, total[strip.columns])

    def _claim_slots(self, rows: Ints) -> Ints:
        """Give the next slots to as many of the rows as fit before the ring wraps round."""
        n_slots = self._row_in_slot.size
        stop = min(self._next_slot + rows.size, n_slots)
        slots = np.arange(self._next_slot, stop)
        self._row_in_slot[slots] = rows[: slots.size]
        self._slot_of_row[rows[: slots.size]] = slots
        self._next_slot = stop % n_slots
        return slots
