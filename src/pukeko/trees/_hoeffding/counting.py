"""What the nodes of a Hoeffding tree count. As in Weka, a counter starts at 1 when first needed."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.hashing import hash_slot
from pukeko.core.data.statistics import total
from pukeko.core.runtime.jit import borrowed, kernel
from pukeko.core.stored import storable

ABSENT = -1

WEIGHT, SUM, SQUARES, LOW, HIGH, LAST_DEVIATION = range(6)
"""The figures on a numeric column, for one class."""


@storable(weights="classes", arrivals="classes", hashes="classes")
class Counters(NamedTuple):
    """The weight of each class at a node."""

    weights: Floats
    arrivals: Ints
    """How many classes had come before it, or ABSENT."""
    hashes: Ints
    """Those of the labels, if ties go by Java's hash order, and otherwise zeros."""

    @classmethod
    def blank(cls, n_classes: int) -> "Counters":
        return cls(np.zeros(n_classes), np.full(n_classes, ABSENT), np.zeros(n_classes, np.int64))

    def of_branch(self, cells: Floats, hashes: Ints) -> "Counters":
        """From the weights that go down one of its branches, NaN for the classes that do not."""
        has, arrivals = cells == cells, np.full(len(cells), ABSENT)
        arrivals[has] = self.arrivals[has].argsort().argsort()
        return Counters(np.where(has, cells, 0.0), arrivals, hashes)

    def total(self) -> float:
        """Summed in Weka's order, since its last bit can decide when the grace is over."""
        return total(self.weights[listed(self)])

    def largest(self) -> int:
        classes = listed(self)
        return int(classes[self.weights[classes].argmax()]) if len(classes) else 0

    def shares(self) -> Floats:
        weights = np.where(self.arrivals == ABSENT, 1.0, self.weights)
        return weights / weights.sum()


@storable(moments="columns, classes, 6", labels="labels, classes", arrivals="labels")
class ColumnCounts(NamedTuple):
    """What a leaf knows of the rows that it has itself seen."""

    moments: Floats
    labels: Floats
    """Counters, for the labels of one nominal column after those of another."""
    arrivals: Ints
    """How many labels had come before it, or ABSENT."""

    @classmethod
    def blank(cls, n_labels: Ints, n_classes: int) -> "ColumnCounts":
        moments = np.zeros((len(n_labels), n_classes, 6))
        moments[..., LOW], moments[..., HIGH] = np.inf, -np.inf
        return cls(moments, np.zeros((n_labels.sum(), n_classes)), np.full(n_labels.sum(), ABSENT))


class Rows(NamedTuple):
    """A table, as kernels read it."""

    columns: Floats
    classes: Ints
    weights: Floats
    n_labels: Ints


@kernel
def count_classes(
    counters: Counters, data: Rows, rows: Ints, mark: float, grace: float
) -> tuple[int, float, float]:
    """Count rows until the total is more than `grace` above the mark.

    Returns how many it took, the total, and the weight of those that the largest class foretold.
    """
    weights, classes, foretold, overall = counters.weights, listed(counters), 0.0, 0.0
    for i in range(len(rows)):
        own, weight, leader, most = data.classes[rows[i]], data.weights[rows[i]], ABSENT, -1.0
        for k in classes:
            leader, most = k if weights[k] > most else leader, max(most, weights[k])
        foretold += weight * (own == leader)
        if counters.arrivals[own] == ABSENT:
            counters.arrivals[own], weights[own] = len(classes), 1.0
            classes = listed(counters)
        weights[own] += weight
        overall = 0.0
        for k in classes:
            overall += weights[k]
        if overall - mark > grace:
            return i + 1, overall, foretold
    return len(rows), overall, foretold


@kernel
def listed(counters: Counters) -> Ints:
    """The classes that have a counter, in the order in which Weka holds them."""
    arrivals, n_present = counters.arrivals, 0
    for k in range(len(arrivals)):
        n_present += arrivals[k] != ABSENT
    classes, keys, n_listed = np.empty(n_present, np.int64), np.empty(n_present, np.int64), 0
    for k in range(len(arrivals)):
        if arrivals[k] != ABSENT:
            key = hash_slot(counters.hashes[k], n_present) * len(arrivals) + arrivals[k]
            place, n_listed = n_listed, n_listed + 1
            while place and keys[place - 1] > key:
                classes[place], keys[place], place = classes[place - 1], keys[place - 1], place - 1
            classes[place], keys[place] = k, key
    return classes


@kernel
def count_columns(counts: ColumnCounts, data: Rows, rows: Ints) -> None:
    moments, labels, arrivals = borrowed(counts)
    start = 0
    for j in range(len(data.columns)):
        values, n_labels, n_seen = data.columns[j], data.n_labels[j], 0
        for label in range(start, start + n_labels):
            n_seen += arrivals[label] != ABSENT
        for row in rows:
            x, k, weight = values[row], data.classes[row], data.weights[row]
            if np.isnan(x):
                continue
            if n_labels:
                label = start + int(x)
                labels[label, k] = max(labels[label, k], 1.0) + weight
                if arrivals[label] == ABSENT:
                    arrivals[label], n_seen = n_seen, n_seen + 1
            elif weight > 0:
                moments[j, k, WEIGHT] += weight
                moments[j, k, SUM] += x * weight
                moments[j, k, SQUARES] += x * x * weight
                moments[j, k, LOW] = min(moments[j, k, LOW], x)
                moments[j, k, HIGH] = max(moments[j, k, HIGH], x)
        start += n_labels
