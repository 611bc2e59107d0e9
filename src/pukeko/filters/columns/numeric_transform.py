"""A function of each number."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.filter import Filter
from pukeko.core.model.ranges import column_range, inverted
from pukeko.core.options import choice
from pukeko.core.table import Table
from pukeko.filters._places import chosen_in_file
from pukeko.filters.columns._editing import NumberEditor

_FUNCTIONS: dict[str, Callable[[Floats], Any]] = {
    **{name: getattr(np, name) for name in ("abs", "sqrt", "cbrt", "floor", "ceil", "rint")},
    **{name: getattr(np, name) for name in ("log", "log10", "log1p", "exp", "expm1")},
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{"asin": np.arcsin, "acos": np.arccos, "atan": np.arctan, "signum": np.sign},
    **{"toDegrees": np.degrees, "toRadians": np.radians},
}


class NumericTransform(NumberEditor):
    """Apply a function of Java's Math to numeric columns. What has no finite result is missing.

    Examples
    --------
    >>> NumericTransform("1", function="log10").fit_transform([[100], [0]]).ravel().tolist()
    [2.0, nan]
    """

    _weka_name = "weka.filters.unsupervised.attribute.NumericTransform"
    _ignored_flags = {
        **Filter._ignored_flags,
        **dict.fromkeys(["-C java.lang.Math", "-C java.lang.StrictMath"], True),
    }

    columns: Any = column_range("The columns, if they are numeric.", default="", positional=True)
    invert: bool = inverted()
    function: str = choice("-M", "The function.", default="abs", words=list(_FUNCTIONS))

    def _fit(self, table: Table) -> None:
        self._edit_numbers(table, chosen_in_file(self.columns, table, self.invert))

    def _new_values(self, number: int, values: Floats, table: Table) -> Floats:
        with np.errstate(all="ignore"):
            results = _FUNCTIONS[self.function](values)
        return np.where(np.isfinite(results), results, np.nan)
