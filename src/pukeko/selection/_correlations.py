"""How strongly each column goes with the target, and with each other column."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table
from pukeko.filters.columns.replace_missing import typical_values
from pukeko.selection._counts import as_labels, spread, two_way, uncertainty_of


class Correlations:
    with_target: Floats
    scales: Floats
    """The weight of each column in a subset's merit."""

    def with_column(self, column: int) -> Floats:
        raise NotImplementedError


class Uncertainties(Correlations):
    """For classes: the symmetrical uncertainty."""

    def __init__(self, table: Table, missing_as_value: bool) -> None:
        self._codes, self._sizes = as_labels(table)
        self._missing_as_value = missing_as_value
        self.scales = np.ones(table.n_columns)
        self.with_target = self._with(table.classes, table.n_classes + 1, 0.0)

    def with_column(self, column: int) -> Floats:
        return self._with(self._codes[column], self._sizes[column], 1.0)

    def _with(self, codes: Ints, size: int, instead_of_zero: float) -> Floats:
        found = np.zeros(len(self._codes))
        n_values = self._sizes if self._missing_as_value else self._sizes - 1
        for j in np.flatnonzero(n_values > 1):
            checkpoint()
            counts = two_way(self._codes[j], self._sizes[j], codes, size)
            found[j] = uncertainty_of(counts if self._missing_as_value else spread(counts))
        return np.where(found < TOLERANCE, instead_of_zero, found)


class Pearsons(Correlations):
    """For numbers: Pearson's |ρ|. A nominal column's indicators are weighted by their frequency.

    The indicators are never made, since sums by label give the same.
    """

    def __init__(self, table: Table, missing_as_value: bool) -> None:
        self._nominal, n_labels = table.schema.is_nominal, table.schema.n_labels
        fill = np.where(self._nominal & missing_as_value, n_labels, typical_values(table))
        values = np.where(np.isnan(table.columns), fill[:, None], table.columns)
        self._standard, deviations = standardised(values[~self._nominal])
        self._places = np.cumsum(~self._nominal) - 1
        self._labels = {j: Labels.of(values[j]) for j in np.flatnonzero(self._nominal).tolist()}
        scales = np.zeros(table.n_columns)
        scales[~self._nominal] = deviations
        for j, labels in self._labels.items():
            scales[j] = np.sqrt((labels.shares**2 * (1 - labels.shares)).sum())
        scales = np.where(scales > 0, scales, 1.0)
        self.scales = scales / scales.max()  # a merit does not depend on their unit
        self.with_target = self._with_numbers(standardised(table.y[None])[0][0], 0.0)

    def with_column(self, column: int) -> Floats:
        if column in self._labels:
            found = self._with_labels(self._labels[column])
        else:
            found = self._with_numbers(self._standard[self._places[column]], 1.0)
        return np.where((found < 1e-15) & (self._nominal | self._nominal[column]), 1.0, found)

    def _with_numbers(self, line: Floats, if_constant: float) -> Floats:
        found = np.full(len(self._nominal), if_constant)
        if line.any():
            varies = self._standard.any(axis=1)
            found[~self._nominal] = np.where(varies, np.abs(self._standard @ line), if_constant)
            for j, labels in self._labels.items():
                found[j] = labels.with_numbers(line, if_constant)
        return found

    def _with_labels(self, labels: "Labels") -> Floats:
        found = np.empty(len(self._nominal))
        found[~self._nominal] = [labels.with_numbers(line, 1.0) for line in self._standard]
        for j, others in self._labels.items():
            found[j] = labels.with_labels(others)
        return found


class Labels(NamedTuple):
    """A nominal column without missing values, with only the labels that occur."""

    codes: Ints
    shares: Floats

    @classmethod
    def of(cls, values: Floats) -> "Labels":
        _, codes, counts = np.unique(values, return_inverse=True, return_counts=True)
        return cls(codes, counts / len(values))

    @property
    def deviations(self) -> Floats:
        """Those of its indicators."""
        return np.sqrt(self.shares * (1 - self.shares))

    def with_numbers(self, standard: Floats, if_constant: float) -> float:
        """The indicators' mean |ρ| with a line that is `standardised`."""
        checkpoint()
        if len(self.shares) == 1 or not standard.any():
            return if_constant
        rho = np.bincount(self.codes, standard) / (self.deviations * np.sqrt(len(standard)))
        return float(self.shares @ np.abs(rho))

    def with_labels(self, other: "Labels") -> float:
        """The mean |ρ| of the pairs of indicators, each weighted by how often it occurs."""
        checkpoint()
        if len(self.shares) == 1 or len(other.shares) == 1:
            return 1.0
        pairs, counts = np.unique(self.codes * len(other.shares) + other.codes, return_counts=True)
        (a, b), joint = np.divmod(pairs, len(other.shares)), counts / len(self.codes)
        covariances = joint - self.shares[a] * other.shares[b]
        return float(joint @ np.abs(covariances / (self.deviations[a] * other.deviations[b])))


def standardised(lines: Floats) -> tuple[Floats, Floats]:
    """Each line centred and of length 1, or all zeros if it is constant; and its deviation."""
    spans = np.ptp(lines, axis=1, keepdims=True)
    centred = (lines - lines.mean(axis=1, keepdims=True)) / np.where(spans > 0, spans, np.inf)
    lengths = np.linalg.norm(centred, axis=1, keepdims=True)
    deviations = (spans * (lengths / np.sqrt(lines.shape[1]))).ravel()
    return centred / np.where(lengths > 0, lengths, 1), deviations
