"""Taking numbers as labels."""

from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.text import format_number
from pukeko.core.filter import Filter
from pukeko.core.model.ranges import chosen_columns, column_range, inverted
from pukeko.core.stored import stored
from pukeko.core.table import Table


class NumericToNominal(Filter):
    """Make each distinct number of a column a label. A number not seen in `fit` becomes missing.

    Examples
    --------
    >>> import pandas as pd
    >>> NumericToNominal().fit_transform(pd.DataFrame({"zone": [20, 3]}))["zone"].tolist()
    ['20', '3']
    """

    _weka_name = "weka.filters.unsupervised.attribute.NumericToNominal"
    _ignores_class = True
    _reads_labels = False

    columns: Any = column_range("The columns to convert, if they are numeric.", positional=True)
    invert: bool = inverted()

    _converted: Ints = stored("any")

    def _fit(self, table: Table) -> None:
        chosen, columns = chosen_columns(self.columns, table, self.invert), [*table.schema.columns]
        self._converted = chosen[~table.schema.is_nominal[chosen]]
        for j in self._converted.tolist():
            distinct = np.unique(table.columns[j])
            labels = dict.fromkeys(_texts(distinct[~np.isnan(distinct)]))
            columns[j] = columns[j].derived(columns[j].name, tuple(labels))
        self._schema_out = table.schema.with_columns(columns)

    def _transform(self, table: Table) -> Table:
        columns = table.columns.copy()
        for j in self._converted.tolist():
            distinct, ranks = np.unique(columns[j], return_inverse=True)
            codes = pd.Index(self._schema_out[j].labels, dtype=object).get_indexer(_texts(distinct))
            columns[j] = np.where(codes < 0, np.nan, codes)[ranks]
        return table.with_predictors(columns.T, self._schema_out)

    def _is_sound(self) -> bool:
        changed = np.flatnonzero(self._schema.n_labels != self._schema_out.n_labels)
        return np.array_equal(np.unique(self._converted), changed)


def _texts(numbers: Floats) -> list[str]:
    return [format_number(number + 0.0) for number in numbers.tolist()]
