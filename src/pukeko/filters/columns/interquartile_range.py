"""Marking outliers."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.data.overflow import LARGEST_SUMMED, require_cells_within
from pukeko.core.data.schema import Column
from pukeko.core.data.statistics import column_values
from pukeko.core.errors import OptionError
from pukeko.core.model.ranges import chosen_columns, column_range
from pukeko.core.options import real, switch
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns._adding import ColumnAdder

_NO_YES = ("no", "yes")


class InterquartileRange(ColumnAdder):
    """Add columns that say whether a row has a number far outside its column's quartiles.

    With I the distance between the quartiles, an outlier lies over 3·I beyond one, and an extreme
    value over 6·I. RemoveWithValues can then drop such rows. As in Weka, missing values count as
    the highest, which moves the quartiles up: where there are many, fill them in first.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"age": [30, 31, 32, 33, 34, 35, 99]})
    >>> InterquartileRange().fit_transform(X).iloc[-1, 1:].to_dict()
    {'Outlier': 'no', 'ExtremeValue': 'yes'}
    """

    _weka_name = "weka.filters.unsupervised.attribute.InterquartileRange"
    _writes_dense_rows = True
    _example_flags = "-O 0.25"
    _weights_unlike_copies = "quartiles count rows"
    _takes_weights = False

    columns: Any = column_range("The columns, if they are numeric.", positional=True)
    outlier_factor: float = real("-O", "How many times I, for an outlier.", default=3.0, at_least=0)
    extreme_factor: float | None = real(
        "-E", "For an extreme value; by default twice that.", default=None, above=0, none=-1
    )
    extremes_are_outliers: bool = switch("-E-as-O", "Count an extreme value as an outlier too.")
    per_column: bool = switch("-P", "Add the two for each column, and not for the row.")
    offsets: bool = switch("-M", "Likewise, and add (x − median) / I too.")

    _watched: Ints = stored("watched")
    quartiles_: Floats = stored("watched, 3")

    def _check_options(self) -> None:
        if self.extreme_factor is not None and self.extreme_factor <= self.outlier_factor:
            raise OptionError("The factor for extreme values (-E) must be above that of -O.")

    def _fit(self, table: Table) -> None:
        require_cells_within(LARGEST_SUMMED, table)
        chosen = chosen_columns(self.columns, table)
        self._watched = chosen[~table.schema.is_nominal[chosen]]
        quartiles = [_quartiles(column_values(table, j)) for j in self._watched]
        self.quartiles_ = np.array(quartiles).reshape(len(self._watched), 3)
        self._add_columns(table, self._flags([table.schema[j].name for j in self._watched]))

    def _flags(self, names: Sequence[str]) -> list[Column]:
        columns = []
        for prefix in [f"{name}_" for name in names] if self.per_column or self.offsets else [""]:
            columns += [
                Column(prefix + own, "nominal", _NO_YES) for own in ("Outlier", "ExtremeValue")
            ]
            columns += [Column(f"{prefix}Offset")] if self.offsets else []
        return columns

    def _added_values(self, table: Table) -> Sequence[Floats]:
        values, (low, median, high) = table.select(self._watched).by_row, self.quartiles_.T

        def is_beyond(factor: float) -> Bools:
            return (values < low - factor * (high - low)) | (values > high + factor * (high - low))

        extreme = is_beyond(self.extreme_factor or 2 * self.outlier_factor)
        outlying = is_beyond(self.outlier_factor) & (self.extremes_are_outliers | ~extreme)
        if not (self.per_column or self.offsets):
            return [np.asarray(own.any(axis=1), np.float64) for own in (outlying, extreme)]
        parts = [1.0 * outlying.T, 1.0 * extreme.T]
        if self.offsets:
            with np.errstate(all="ignore"):
                offsets = (values - median) / (high - low)
            parts.append(np.where(np.isfinite(offsets), offsets, np.nan).T)
        return [line for lines in zip(*parts) for line in lines]

    def _is_sound(self) -> bool:
        expected = [len(own.labels) for own in self._flags([""] * len(self._watched))]
        return super()._is_sound() and expected == [len(own.labels) for own in self._added]


def _quartiles(values: Floats) -> tuple[float, float, float]:
    """As in Weka, an averaged first quartile or median lies one place too high."""
    ordered = np.sort(values)

    def at(place: int, is_averaged: bool) -> float:
        return float(ordered[place : place + 1 + is_averaged].mean())

    half = len(ordered) // 2
    quarter, is_even = half // 2, half % 2 == 0
    median = at(half, len(ordered) % 2 == 0)
    return at(quarter, is_even), median, at(len(ordered) - 1 - quarter, is_even)
