"""How likely a column's value is in each class: the three estimators of NaiveBayes.

Each learns from batches of rows, and adds its log-likelihoods to an array of classes by rows.
Numbers are rounded to the column's *precision*, and handled in units of it.
"""

import math
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.schema import Column
from pukeko.core.data.statistics import total
from pukeko.core.runtime.jit import inline_kernel, kernel
from pukeko.core.runtime.threads import run_each
from pukeko.core.stored import storable
from pukeko.core.table import Table

_WIDEST = 1e30  # a wider unit would press the densities of all classes down to the least
LEAST_LIKELIHOOD = 1e-75
_LEAST_DEVIATION = 1 / 6  # so that three deviations each way span one unit
_FARTHEST = 1e150
_TERMS_PER_JOB = 5 * 10**6

Lines = list[tuple[str, Floats]]


@storable(counts="classes, labels")
class LabelCounts(NamedTuple):
    counts: Floats
    """Classes by labels, starting from 1."""

    def updated(self, values: Floats, table: Table) -> "LabelCounts":
        known, counts = values == values, self.counts.copy()
        np.add.at(counts, (table.classes[known], values[known].astype(int)), table.weights[known])
        return LabelCounts(counts)

    def add_logs(self, values: Floats, logs: Floats) -> None:
        shares = np.log(self.counts / self.counts.sum(axis=1, keepdims=True))
        codes = np.nan_to_num(values, nan=-1).astype(np.int64)
        logs += np.hstack([shares, np.zeros((len(shares), 1))])[:, codes]

    def lines(self, column: Column) -> Lines:
        return [*zip(column.texts, self.counts.T), ("[total]", self.counts.sum(axis=1))]

    def fits(self, column: Column, n_classes: int) -> bool:
        return column.is_nominal and self.counts.shape == (n_classes, len(column.labels))


@storable(sums="classes, 3")
class Normal(NamedTuple):
    precision: float
    origin: float
    """A typical value, in units. Sums are taken from there, so that they lose no digits."""
    sums: Floats
    """For each class: Σw, Σw·x and Σw·x²."""

    def updated(self, values: Floats, table: Table) -> "Normal":
        sums = self.sums.copy()
        _add_moments(values, self.precision, self.origin, table.y, table.weights, sums)
        return self._replace(sums=sums)

    def add_logs(self, values: Floats, logs: Floats) -> None:
        means, deviations = _bells(self.sums, self.origin)
        _add_normal_logs(values, self.precision, means, deviations, logs)

    def lines(self, column: Column) -> Lines:
        means, deviations = _bells(self.sums, self.origin)
        figures = (means * self.precision, deviations * self.precision, self.sums[:, 0])
        names = ("mean", "std. dev.", "weight sum", "precision")
        return list(zip(names, [*figures, np.full(len(means), self.precision)]))

    def fits(self, column: Column, n_classes: int) -> bool:
        return not column.is_nominal and len(self.sums) == n_classes


@storable(centres="classes, 2, any")
class Kernels(NamedTuple):
    precision: float
    centres: list[Floats]
    """For each class, a line of its distinct values, ascending, and one of their weights."""

    def updated(self, values: Floats, table: Table) -> "Kernels":
        merged = []
        for k, (centres, weights) in enumerate(self.centres):
            own = (values == values) & (table.y == k) & (table.weights > 0)
            centres = np.append(centres, np.rint(values[own] / self.precision))
            centres, ranks = np.unique(centres, return_inverse=True)
            merged.append(
                np.array([centres, np.bincount(ranks, np.append(weights, table.weights[own]))])
            )
        return self._replace(centres=merged)

    def add_logs(self, values: Floats, logs: Floats) -> None:
        deviations, n_centres = self._deviations(), sum(own.shape[1] for own in self.centres)
        step = 1 + _TERMS_PER_JOB // (1 + n_centres)

        def add_from(start: int) -> None:
            rows = slice(start, start + step)
            for (centres, weights), deviation, own in zip(self.centres, deviations, logs):
                _add_kernel_logs(
                    values[rows], self.precision, centres, weights, deviation, own[rows]
                )

        run_each(add_from, range(0, len(values), step))

    def lines(self, column: Column) -> Lines:
        counts = np.array([len(centres) for centres, _ in self.centres])
        figures = (
            counts,
            self._deviations() * self.precision,
            np.full(len(counts), self.precision),
        )
        return list(zip(("[# kernels]", "[std. dev]", "[precision]"), figures))

    def fits(self, column: Column, n_classes: int) -> bool:
        return not column.is_nominal and len(self.centres) == n_classes

    def _deviations(self) -> Floats:
        widths = [np.ptp(c) / math.sqrt(w.sum()) if len(c) else 0.0 for c, w in self.centres]
        return np.maximum(widths, _LEAST_DEVIATION)


Density = LabelCounts | Normal | Kernels


def blank_density(column: Column, values: Floats, n_classes: int, use_kernels: bool) -> Density:
    if column.is_nominal:
        return LabelCounts(np.ones((n_classes, len(column.labels))))
    precision, middle = _precision(np.sort(values))
    if use_kernels:
        return Kernels(max(precision, 1e-6), [np.empty((2, 0))] * n_classes)
    return Normal(precision, float(np.rint(middle / precision)), np.zeros((n_classes, 3)))


@kernel
def _precision(ascending: Floats) -> tuple[float, float]:
    """The mean gap between distinct values, added up as Weka does, and the middle value."""
    span, n_gaps, n_known = 0.0, 0, 0
    for i in range(len(ascending)):
        n_known += not np.isnan(ascending[i])
        if i and ascending[i] > ascending[i - 1]:
            span, n_gaps = span + (ascending[i] - ascending[i - 1]), n_gaps + 1
    return span / n_gaps if n_gaps else 0.01, ascending[n_known // 2] if n_known else 0.0


@kernel
def _add_moments(
    values: Floats, precision: float, origin: float, y: Floats, weights: Floats, sums: Floats
) -> None:
    for i in range(len(values)):
        if not np.isnan(values[i]):
            add_moment(sums, int(y[i]), np.rint(values[i] / precision) - origin, weights[i])


@inline_kernel
def add_moment(sums: Floats, k: int, units: float, weight: float) -> None:
    x = min(max(units, -_FARTHEST), _FARTHEST)
    sums[k, 0] += weight
    sums[k, 1] += weight * x
    sums[k, 2] += weight * x * x


@kernel
def _bells(sums: Floats, origin: float) -> Floats:
    """A line of the classes' means, and one of their deviations."""
    bells = np.empty((2, len(sums)))
    for k in range(len(sums)):
        bells[0, k], bells[1, k] = bell(sums, k, origin)
    return bells


@inline_kernel
def bell(sums: Floats, k: int, origin: float) -> tuple[float, float]:
    """A class's mean and deviation."""
    if not sums[k, 0] > 0:
        return 0.0, _LEAST_DEVIATION
    mean = sums[k, 1] / sums[k, 0]
    deviation = math.sqrt(abs(sums[k, 2] - mean * sums[k, 1]) / sums[k, 0])
    return origin + mean, max(deviation, _LEAST_DEVIATION)


@kernel
def normal_likelihood(distance: float, deviation: float, precision: float) -> float:
    """For a value that lies so many units above the mean."""
    return max(LEAST_LIKELIHOOD, _unit_mass(distance, deviation) / min(precision, _WIDEST))


@kernel
def _add_normal_logs(
    values: Floats, precision: float, means: Floats, deviations: Floats, logs: Floats
) -> None:
    # Most columns have few distinct values, so each result is remembered for a while.
    seen, remembered = np.full(256, np.nan), np.empty((256, len(means)))
    for i in range(len(values)):
        x = np.rint(values[i] / precision)
        if np.isnan(x):
            continue
        slot = int(min(max(x, -1e18), 1e18)) & 255
        if seen[slot] != x:
            seen[slot] = x
            for k in range(len(means)):
                likelihood = normal_likelihood(x - means[k], deviations[k], precision)
                remembered[slot, k] = math.log(likelihood)
        for k in range(len(means)):
            logs[k, i] += remembered[slot, k]


@kernel
def _add_kernel_logs(
    values: Floats,
    precision: float,
    centres: Floats,
    weights: Floats,
    deviation: float,
    logs: Floats,
) -> None:
    """Sum outwards from each value, until the centres that are left could add only 1%."""
    weight = total(weights)
    for i in range(len(values)):
        x = np.rint(values[i] / precision)
        if np.isnan(x):
            continue
        above, mass, visited = np.searchsorted(centres, x), 0.0, 0.0
        for start, stop, step in ((above, len(centres), 1), (above - 1, -1, -1)):
            for c in range(start, stop, step):
                term = _unit_mass(centres[c] - x, deviation)
                mass, visited = mass + term * weights[c], visited + weights[c]
                if term * (weight - visited) < 0.01 * mass:
                    break
        width = min(precision, _WIDEST)
        likelihood = mass / (weight * width) if len(centres) else _unit_mass(x, deviation)
        logs[i] += math.log(max(LEAST_LIKELIHOOD, likelihood))


@kernel
def _unit_mass(distance: float, deviation: float) -> float:
    """A bell's mass within half a unit of a point. As in Weka, it is 0 far up the upper tail."""
    return normal_below((distance + 0.5) / deviation) - normal_below((distance - 0.5) / deviation)


@kernel
def normal_below(z: float) -> float:
    tail = math.erfc(abs(z) / math.sqrt(2)) / 2
    return tail if z < 0 else 1 - tail
