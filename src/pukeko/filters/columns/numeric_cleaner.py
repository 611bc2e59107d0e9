"""Bounding and rounding numbers."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.model.ranges import column_range, inverted
from pukeko.core.options import NumberOrMissing, declare, integer, real, switch
from pukeko.core.table import Table
from pukeko.filters._places import TARGET, chosen_in_file
from pukeko.filters.columns._editing import NumberEditor

_LARGEST = 1.7976931348623157e308


def _replacement(flag: str, default: float) -> Any:
    help = "What such a number becomes. None, or NaN in a scheme, is a missing value."
    return declare(NumberOrMissing(default=default, flag=flag, help=help, whole=False))


class NumericCleaner(NumberEditor):
    """Replace numbers that are too small, too large or nearly some value, and then round them.

    Examples
    --------
    >>> cleaner = NumericCleaner(low=0, below=None, decimals=1)
    >>> cleaner.fit_transform([[-999], [36.66]]).ravel().tolist()
    [nan, 36.7]
    """

    _weka_name = "weka.filters.unsupervised.attribute.NumericCleaner"

    columns: Any = column_range("The columns, if they are numeric.", positional=True)
    invert: bool = inverted()
    include_target: bool = switch("-include-class", "Clean the target too, if it is chosen.")
    low: float = real("-min", "A number below this is replaced.", default=-_LARGEST)
    below: float | None = _replacement("-min-default", -_LARGEST)
    high: float = real("-max", "A number above this is replaced.", default=_LARGEST)
    above: float | None = _replacement("-max-default", _LARGEST)
    close_to: float = real("-closeto", "A number that is nearly this is replaced.", default=0.0)
    close: float | None = _replacement("-closeto-default", 0.0)
    tolerance: float = real("-closeto-tolerance", "How nearly.", default=1e-6, at_least=0)
    decimals: int | None = integer(
        "-decimals", "Round to so many.", default=None, at_least=0, at_most=300, none=-1
    )

    def _fit(self, table: Table) -> None:
        chosen = chosen_in_file(self.columns, table, self.invert)
        self._edit_numbers(table, [j for j in chosen if j != TARGET or self.include_target])

    def _new_values(self, number: int, values: Floats, table: Table) -> Floats:
        replacements = np.array([self.below, self.above, self.close], np.float64)
        with np.errstate(over="ignore", invalid="ignore"):
            gaps = np.abs(values - self.close_to)
            rules = [values < self.low, values > self.high, (gaps > 0) & (gaps < self.tolerance)]
            cleaned = np.select(rules, list(replacements), values)
            if self.decimals is None:
                return cleaned
            rounded = np.floor(cleaned * 10.0**self.decimals + 0.5) / 10.0**self.decimals
        return np.where(np.isinf(rounded), cleaned, rounded)
