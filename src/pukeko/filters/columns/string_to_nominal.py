"""Taking text as labels."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats
from pukeko.core.data.encoding import texts_of
from pukeko.core.data.schema import UNUSED_LABEL, Column
from pukeko.core.model.ranges import column_range, inverted
from pukeko.core.table import Table
from pukeko.filters._places import TARGET, chosen_in_file, column_at
from pukeko.filters.columns._editing import ColumnEditor


class StringToNominal(ColumnEditor):
    """Declare the texts of a column as its labels. One that was not seen in `fit` becomes missing.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"town": ["Oslo", "Lima", "Oslo"]})
    >>> StringToNominal().fit_transform(X)["town"].cat.categories.tolist()
    ['Oslo', 'Lima']
    """

    _weka_name = "weka.filters.unsupervised.attribute.StringToNominal"

    columns: Any = column_range("The columns, if they hold text.", default="last", positional=True)
    invert: bool = inverted()

    @property
    def _reads_text(self) -> bool:
        return True

    @classmethod
    def _flat_flags(cls, words: list[str]) -> list[str]:
        """Weka's -V must be followed by a word, which means nothing."""
        before = ["", *words]
        return [word for last, word in zip(before, words) if last != "-V" or word.startswith("-")]

    @classmethod
    def _wekas_flags(cls, words: list[str]) -> list[str]:
        return [own for word in words for own in ([word, "true"] if word == "-V" else [word])]

    def _fit(self, table: Table) -> None:
        new = {}
        for j in chosen_in_file(self.columns, table, self.invert):
            if (column := column_at(table, j)).kind == "text":
                texts = column.texts if j == TARGET else pd.Series(texts_of(table, j)).dropna()
                labels = column.labels if j == TARGET else tuple(dict.fromkeys(texts))
                new[j] = replace(
                    column, kind="nominal", labels=labels or UNUSED_LABEL, is_free_text=False
                )
        self._edit_columns(table, new)

    def _new_values(self, number: int, values: Floats, table: Table) -> Floats:
        if (j := self._edited[number]) == TARGET:
            return values
        codes = pd.Index(self._schema_out[j].texts, dtype=object).get_indexer(texts_of(table, j))
        return np.where(codes < 0, np.nan, codes)

    def _labels_needed(self) -> Sequence[Column]:
        edited = [self._schema_out[j] for j in self._edited if j != TARGET]
        return [*super()._labels_needed(), *edited]
