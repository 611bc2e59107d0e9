"""A formula for each number."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.overflow import LARGEST_SQUARED, require_cells_within
from pukeko.core.data.statistics import summarise, with_zeros_for_missing
from pukeko.core.filter import TARGET_AS_COLUMN
from pukeko.core.model.ranges import chosen_columns, column_range
from pukeko.core.options import switch
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters._expressions.evaluation import NUMBER, Value
from pukeko.filters._expressions.reader import ExpressionReader
from pukeko.filters._expressions.syntax import expression
from pukeko.filters.columns._editing import NumberEditor

_FIGURES = ("MIN", "MAX", "MEAN", "SD", "COUNT", "SUM", "SUMSQUARED")


class MathExpression(ExpressionReader, NumberEditor):
    """Replace each number by a formula of it, A, and of its column's training figures.

    Those are MIN, MAX, MEAN, SD, COUNT, SUM and SUMSQUARED. What has no finite result is missing.

    Examples
    --------
    >>> MathExpression("(A - MEAN)^2").fit_transform([[1], [2], [6]]).ravel().tolist()
    [4.0, 1.0, 9.0]
    """

    _weka_name = "weka.filters.unsupervised.attribute.MathExpression"
    _refused_flags = TARGET_AS_COLUMN

    expression: str = expression("The formula.", default="(A-MIN)/(MAX-MIN)")
    spared: Any = column_range("The columns to leave as they are.", default="")
    invert: bool = switch("-V", "Change just those columns instead.")

    _figures: Floats = stored(f"edited, {len(_FIGURES)}")

    def _fit(self, table: Table) -> None:
        self._bind(self.expression, table, dict.fromkeys(["A", *_FIGURES]))
        chosen = np.sort(chosen_columns(self.spared, table, not self.invert))
        self._edit_numbers(table, chosen.tolist())
        numbers = table.select(self._edited)
        require_cells_within(LARGEST_SQUARED, numbers)
        count, mean, deviation, low, high = summarise(numbers)
        cells = with_zeros_for_missing(numbers)
        sums, squares = table.weights @ cells, table.weights @ (cells * cells)
        self._figures = np.column_stack([low, high, mean, deviation, count, sums, squares])

    def _new_values(self, number: int, values: Floats, table: Table) -> Floats:
        figures = dict(zip(_FIGURES, self._figures[number].tolist()))
        is_missing = np.isnan(values)
        own = {name: Value(np.full(len(table), x), is_missing) for name, x in figures.items()}
        results = self._evaluate(
            self.expression, table, NUMBER, own | {"A": Value(values, is_missing)}
        )
        is_known = np.isfinite(results.cells) & ~(results.read_missing | is_missing)
        return np.where(is_known, results.cells, np.nan)
