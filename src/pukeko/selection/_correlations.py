"""How strongly each column goes with the target, and with each other column."""

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.memory import require_memory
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
        checkpoint()
        found = np.zeros(len(self._codes))
        n_values = self._sizes if self._missing_as_value else self._sizes - 1
        for j in np.flatnonzero(n_values > 1):
            counts = two_way(self._codes[j], self._sizes[j], codes, size)
            found[j] = uncertainty_of(counts if self._missing_as_value else spread(counts))
        return np.where(found < TOLERANCE, instead_of_zero, found)


class Pearsons(Correlations):
    """For numbers: Pearson's |ρ|. A nominal column's indicators are weighted by their frequency."""

    def __init__(self, table: Table, missing_as_value: bool) -> None:
        self._nominal, n_labels = table.schema.is_nominal, table.schema.n_labels
        widths: Ints = np.where(self._nominal, np.maximum(n_labels + missing_as_value, 1), 1)
        self._owner = np.repeat(np.arange(table.n_columns), widths)
        require_memory(32 * len(table) * widths.sum(), "Correlating labels", "Drop any id column.")
        fill = np.where(self._nominal & missing_as_value, n_labels, typical_values(table))
        values = np.where(np.isnan(table.columns), fill[:, None], table.columns)[self._owner]
        label = np.arange(widths.sum()) - (widths.cumsum() - widths)[self._owner]
        is_indicator = self._nominal[self._owner, None]
        self._present = np.where(is_indicator, values == label[:, None], 1.0)
        self._standard, deviations = standardised(np.where(is_indicator, self._present, values))
        shares = self._present.mean(axis=1)
        nominal_scales = np.sqrt(np.bincount(self._owner, shares**2 * (1 - shares)))
        scales = np.where(self._nominal, nominal_scales, np.bincount(self._owner, deviations))
        scales = np.where(scales > 0, scales, 1.0)
        self.scales = scales / scales.max()  # a merit does not depend on their unit
        target = standardised(table.y[None])[0][0]
        strengths = shares * np.abs(self._standard @ target)
        self.with_target = np.bincount(self._owner, strengths).astype(np.float64)

    def with_column(self, column: int) -> Floats:
        own, varies = self._owner == column, np.asarray(self._standard.any(axis=1))
        both_vary = np.outer(varies[own], varies)
        rho = np.where(both_vary, np.abs(self._standard[own] @ self._standard.T), 1.0)
        joint = self._present[own] @ self._present.T / self._present.shape[1]
        found = np.bincount(self._owner, (joint * rho).sum(axis=0))
        return np.where((found < 1e-15) & (self._nominal | self._nominal[column]), 1.0, found)


def standardised(lines: Floats) -> tuple[Floats, Floats]:
    """Each line centred and of length 1, or all zeros if it is constant; and its deviation."""
    spans = np.ptp(lines, axis=1, keepdims=True)
    centred = (lines - lines.mean(axis=1, keepdims=True)) / np.where(spans > 0, spans, np.inf)
    lengths = np.linalg.norm(centred, axis=1, keepdims=True)
    deviations = (spans * (lengths / np.sqrt(lines.shape[1]))).ravel()
    return centred / np.where(lengths > 0, lengths, 1), deviations
