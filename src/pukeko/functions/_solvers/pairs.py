"""Splitting a problem with many classes into one for each pair of them."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.errors import DataError
from pukeko.core.table import Table

MOST_CLASSES = 500


class ClassPairs(NamedTuple):
    """The pairs in the order (0, 1), (0, 2), …, (1, 2), …."""

    first: Ints
    second: Ints
    n_classes: int

    @classmethod
    def of(cls, n_classes: int) -> "ClassPairs":
        if n_classes > MOST_CLASSES:
            raise DataError(
                f"The target has {n_classes:,} classes, and a model for each pair of more than "
                f"{MOST_CLASSES} would take too long. Merge classes, or check the target."
            )
        first, second = np.triu_indices(n_classes, 1)
        return cls(first.copy(), second.copy(), n_classes)

    def position(self, first: Ints, second: Ints) -> Ints:
        return first * (2 * self.n_classes - first - 3) // 2 + second - 1

    def rows(self, classes: Ints) -> list[Ints]:
        """For each pair, the rows of its first class and then those of its second."""
        own = [np.flatnonzero(classes == k) for k in range(self.n_classes)]
        return [np.concatenate([own[a], own[b]]) for a, b in zip(self.first, self.second)]

    def narrowed(self, table: Table, pair: int) -> Table:
        """Rows of one pair, with a target that declares those two classes alone."""
        a, b = self.first[pair], self.second[pair]
        target = replace(table.target, labels=(table.target.labels[a], table.target.labels[b]))
        return table.with_target((table.y == b).astype(np.float64), target)

    def votes(self, first_wins: Bools, voting: Bools) -> Floats:
        """For each row, the votes of each class, from a column for each pair."""
        votes, rows = np.zeros((len(first_wins), self.n_classes)), np.arange(len(first_wins))
        for pair in np.flatnonzero(voting):
            votes[rows, np.where(first_wins[:, pair], self.first[pair], self.second[pair])] += 1
        return votes

    def incidence(self) -> Floats:
        """Pairs by classes: −1 for a pair's first class, and 1 for its second."""
        pairs = np.arange(len(self.first))
        signs = np.zeros((len(pairs), self.n_classes))
        signs[pairs, self.first] = -1
        signs[pairs, self.second] = 1
        return signs
