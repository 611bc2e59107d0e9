"""The base of the evaluators that score a column by its table of counts against the class."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.options import switch
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table
from pukeko.selection._base import ColumnEvaluator
from pukeko.selection._counts import as_labels, spread, two_way

BINARIZED = "Numeric attributes are just binarized"


class ContingencyEvaluator(ColumnEvaluator):
    _needs_classes = True

    missing_as_value: bool = switch("-M", "Count missing as a value, instead of sharing it out.")

    def _tables(self, table: Table, by_complete_rows: bool) -> Iterator[Floats]:
        classes = table.classes
        for codes, size in zip(*as_labels(table)):
            checkpoint()
            counts = two_way(codes, size, classes, table.n_classes + 1, table.weights)
            yield counts if self.missing_as_value else spread(counts, by_complete_rows)

    def _on_missing(self, word: str = "separate") -> list[str]:
        return [f"Missing values treated as {word}"] if self.missing_as_value else []


def binarize_option() -> Any:
    return switch("-B", "Take a number as zero or not, instead of cutting it into bins.")


def zero_or_not(table: Table) -> Table:
    values = np.where(
        table.schema.is_nominal[:, None], table.columns, np.abs(np.sign(table.columns))
    )
    columns = [c if c.is_nominal else c.derived(c.name, ("0", "1")) for c in table.schema.columns]
    return table.with_predictors(values.T, columns)
