"""Filling gaps with given values."""

from dataclasses import replace
from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.text import format_number
from pukeko.core.data.schema import Column
from pukeko.core.errors import OptionError
from pukeko.core.model.ranges import chosen_columns, column_range
from pukeko.core.options import real, text
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.filters.columns._editing import ColumnEditor
from pukeko.io.arff.dates import DEFAULT_PATTERN, DatePattern


class ReplaceMissingWithUserConstant(ColumnEditor):
    """Replace missing values by a number, a date or a label of your own.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"debt": [250, None], "sky": [None, "sun"]})
    >>> ReplaceMissingWithUserConstant(label="unknown").fit_transform(X).to_numpy().tolist()
    [[250.0, 'unknown'], [0.0, 'sun']]
    """

    _weka_name = "weka.filters.unsupervised.attribute.ReplaceMissingWithUserConstant"

    columns: Any = column_range("The columns to fill.", flag="-A", positional=True)
    number: float = real("-R", "For numeric columns.", default=0.0)
    label: str = text("-N", "For the others; by default the number.", default="")
    date: str = text("-D", "For dates.", default="")
    date_format: str = text("-F", "Java's pattern of that date.", default=DEFAULT_PATTERN)

    _fills_and_shifts: Floats = stored("edited, 2")
    """What a missing value becomes, and how far a new first label moves the others."""

    def _fit(self, table: Table) -> None:
        new, found = {}, []
        label = self.label or format_number(self.number)
        for j in chosen_columns(self.columns, table).tolist():
            if (column := table.schema[j]).is_free_text:
                continue
            new[j] = column
            if not column.is_nominal:
                found.append((self._moment(column) if column.kind == "date" else self.number, 0))
            elif label in column.texts:
                found.append((column.texts.index(label), 0))
            else:
                new[j] = replace(column, labels=(label, *column.texts), dtype="object")
                found.append((0, 1))
        self._fills_and_shifts = np.array(found, np.float64).reshape(len(new), 2)
        self._edit_columns(table, new)

    def _moment(self, column: Column) -> float:
        if (moment := DatePattern(self.date_format).milliseconds(self.date)) is None:
            raise OptionError(
                f"{column.name!r} holds dates, so give one with -D, as in {self.date_format}."
            )
        return moment

    def _new_values(self, number: int, values: Floats, table: Table) -> Floats:
        fill, shift = self._fills_and_shifts[number]
        return np.where(np.isnan(values), fill, values + shift)

    def _is_sound(self) -> bool:
        return super()._is_sound() and all(
            self._schema_out[j].allows(np.append(np.arange(self._schema.n_labels[j]) + shift, fill))
            for j, (fill, shift) in zip(self._edited, self._fills_and_shifts)
        )
