"""RIPPER's random draws: the order of the classes, and stratified shuffles of rows."""

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.random import JavaRandom, shuffle_in_place
from pukeko.core.compat.sampling import data_dependent_random
from pukeko.core.compat.sorting import index_sort
from pukeko.core.runtime.jit import kernel
from pukeko.core.table import Table


class Dealer:
    def __init__(self, table: Table, class_weights: Floats, n_folds: int, seed: int) -> None:
        self._random, self._n_folds = data_dependent_random(table, seed), n_folds
        shuffled = JavaRandom(self._random.next_int()).permutation(table.n_classes)
        self.class_order = shuffled[index_sort(class_weights[shuffled])]
        """From the rarest to the commonest. Chance settles only ties."""
        self._places = self.class_order.argsort()[table.classes]

    def deal(self, rows: Ints) -> Ints:
        """The rows in a random order in which each fold has its share of every class."""
        n_classes = len(self.class_order)
        return _dealt(rows, self._places, n_classes, int(self._n_folds), self._random.state)

    def cut(self, dealt: Ints) -> tuple[Ints, Ints]:
        """The rows to grow a rule on, and those to prune it by."""
        n_growing = len(dealt) * (self._n_folds - 1) // self._n_folds
        return dealt[:n_growing].copy(), dealt[n_growing:]


@kernel
def _dealt(rows: Ints, classes: Ints, n_classes: int, n_folds: int, state: Ints) -> Ints:
    ends, gathered = np.zeros(n_classes + 1, np.int64), np.empty(len(rows), np.int64)
    for row in rows:
        ends[classes[row] + 1] += 1
    for k in range(n_classes):
        ends[k + 1] += ends[k]
    for row in rows:  # each class's end moves up from its start
        gathered[ends[classes[row]]] = row
        ends[classes[row]] += 1
    for k in range(n_classes):
        shuffle_in_place(state, gathered[ends[k - 1] if k else 0 : ends[k]])
    dealt, length = np.empty(len(rows), np.int64), 0
    for fold in range(min(n_folds, len(rows))):
        for i in range(fold, len(rows), n_folds):
            dealt[length] = gathered[i]
            length += 1
    return dealt
