"""Weka's cache of merits, which decides how many subsets a search is said to have evaluated."""

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.table import Table
from pukeko.selection._base import Merits, flipped


def key_of(subset: Bools) -> bytes:
    return np.packbits(subset).tobytes()


class MeritCache(dict[bytes, float]):
    """It holds nothing until a search gives it a capacity."""

    def __init__(self) -> None:
        self.capacity: int | None = None
        self.n_evaluated = self._n_stored = 0

    def start(self, subset: Bools, merit: float) -> None:
        self.n_evaluated += bool(subset.any())
        if self.capacity is not None:
            self[key_of(subset)] = merit

    def store(self, key: bytes, merit: float) -> None:
        """A cache that is over its capacity is emptied first."""
        self.n_evaluated += 1
        if self.capacity is None:
            return
        if self._n_stored > self.capacity:
            self.clear()
            self._n_stored = 0
        self[key] = merit
        self._n_stored += 1


class WatchedMerits(Merits):
    """Hands on merits, and notes how a search went. It serves that search as its evaluator, too."""

    def __init__(self, merits: Merits) -> None:
        self._watched, self.cache, self.of_result = merits, MeritCache(), np.nan

    def _merits(self, table: Table) -> Merits:
        return self

    def limit_cache(self, capacity: int) -> None:
        self.cache.capacity = capacity

    def of(self, subset: Bools) -> float:
        merit = self._watched.of(subset)
        self.cache.start(subset, merit)
        return merit

    def of_neighbours(self, subset: Bools, columns: Ints) -> Floats:
        merits = self._watched.of_neighbours(subset, columns)
        for column, merit in zip(columns.tolist(), merits.tolist()):
            if (key := key_of(flipped(subset, column))) not in self.cache:
                self.cache.store(key, merit)
        return merits

    def completed(self, chosen: Ints, merit: float) -> Ints:
        self.of_result = float(merit)
        return self._watched.completed(chosen, merit)
