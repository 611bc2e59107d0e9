"""Correlation-based selection: columns that go with the target, but not with each other."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.options import switch
from pukeko.core.table import Table
from pukeko.selection._base import Evaluator, Merits, SubsetEvaluator
from pukeko.selection._correlations import Correlations, Pearsons, Uncertainties

_DECIMALS = 12  # so that a subset has one merit, from whichever neighbour it is reached


class CfsSubsetEval(SubsetEvaluator):
    """A subset's merit is its correlation with the target, over the correlation within it.

    For columns of equal weight that is Σ r(i, target) / √(Σᵢ Σⱼ r(i, j)).

    References
    ----------
    .. [1] M. Hall, "Correlation-based feature selection for machine learning", PhD thesis,
       University of Waikato, 1999.

    Examples
    --------
    >>> CfsSubsetEval(locally_predictive=False)
    CfsSubsetEval(locally_predictive=False)
    """

    _weka_name = "weka.attributeSelection.CfsSubsetEval"
    _ignored_flags = {**Evaluator._ignored_flags, "-Z": False, "-D": False, "-P": True, "-E": True}

    missing_as_value: bool = switch("-M", "Count missing as a value, instead of sharing it out.")
    locally_predictive: bool = switch(
        "-L", "Then add columns that go more with the target than with any chosen.", default=True
    )

    def _merits(self, table: Table) -> Merits:
        kind = Uncertainties if table.target.is_nominal else Pearsons
        return _CfsMerits(kind(table, bool(self.missing_as_value)), self.locally_predictive)

    def _summary(self, table: Table) -> list[str]:
        lines = ["CFS Subset Evaluator"]
        if self.missing_as_value:
            lines.append("Treating missing values as a separate value")
        if self.locally_predictive:
            lines.append("Including locally predictive attributes")
        return lines


class _CfsMerits(Merits):
    def __init__(self, correlations: Correlations, locally_predictive: bool) -> None:
        self._correlations, self._locally_predictive = correlations, locally_predictive
        self._scales, self._with_target = correlations.scales, _rounded(correlations.with_target)
        self._lines: dict[int, Floats] = {}

    def of(self, subset: Bools) -> float:
        relevance, redundancy, _ = self._sums(subset)
        return np.round(relevance / np.sqrt(redundancy), _DECIMALS) if redundancy > 0 else 0.0

    def of_neighbours(self, subset: Bools, columns: Ints) -> Floats:
        relevance, redundancy, overlap = self._sums(subset)
        signs, scales = np.where(subset[columns], -1.0, 1.0), self._scales[columns]
        relevances = relevance + signs * scales * self._with_target[columns]
        redundancies = redundancy + signs * scales * (scales + 2 * overlap[columns])
        is_empty = (subset.sum() + signs == 0) | (redundancies <= 0)
        merits = np.abs(relevances) / np.sqrt(np.where(is_empty, np.inf, redundancies))
        return merits.round(_DECIMALS)

    def completed(self, chosen: Ints, merit: float) -> Ints:
        members = chosen.tolist()
        if self._locally_predictive:
            for j in np.argsort(-self._with_target, kind="stable").tolist():
                if j not in members and all(
                    self._line(m)[j] <= self._with_target[j] for m in members
                ):
                    members.append(j)
        return np.array(members, np.int64)

    def _sums(self, subset: Bools) -> tuple[Any, Any, Floats]:
        """The merit's numerator, its squared denominator, and each column's tie to the subset."""
        overlap, scales = np.zeros(len(subset)), self._scales[subset]
        for member in np.flatnonzero(subset).tolist():
            overlap += self._scales[member] * self._line(member)
        return scales @ self._with_target[subset], scales @ (scales + overlap[subset]), overlap

    def _line(self, column: int) -> Floats:
        if column not in self._lines:
            self._lines[column] = _rounded(self._correlations.with_column(column))
            self._lines[column][column] = 0
        return self._lines[column]


def _rounded(correlations: Floats) -> Floats:
    """To single precision, as in Weka, which makes ties of values that differ only by rounding."""
    return correlations.astype(np.float32).astype(np.float64)
