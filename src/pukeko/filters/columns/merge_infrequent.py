"""Making the rare labels one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.hashing import string_hash
from pukeko.core.compat.random import signed32
from pukeko.core.data.schema import Column
from pukeko.core.model.ranges import chosen_columns, column_range, inverted
from pukeko.core.options import integer, switch
from pukeko.core.table import Table
from pukeko.filters.columns._editing import LabelEditor, relabelled


class MergeInfrequentNominalValues(LabelEditor):
    """Merge the labels of a predictor that few rows have, if there are at least two such.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"sky": ["sun", "sun", "fog", "hail"]})
    >>> MergeInfrequentNominalValues("sky").fit_transform(X).iloc[:, 0].tolist()
    ['sun', 'sun', 'fog_or_hail', 'fog_or_hail']
    """

    _weka_name = "weka.filters.unsupervised.attribute.MergeInfrequentNominalValues"
    _writes_dense_rows = True

    columns: Any = column_range("The columns, if they are nominal.", default="", positional=True)
    invert: bool = inverted()
    min_count: int = integer("-N", "A label with fewer rows is rare.", default=2, at_least=0)
    short_name: bool = switch("-S", "Name the new label by a number, and not by all the old ones.")

    def _positions(self, table: Table) -> Sequence[int]:
        return chosen_columns(self.columns, table, self.invert).tolist()

    def _recoded(self, column: Column, codes: Floats) -> tuple[Column, Floats] | None:
        counts = np.bincount(codes[~np.isnan(codes)].astype(np.int64), minlength=len(column.labels))
        is_rare = (counts < self.min_count).tolist()
        if sum(is_rare) < 2:
            return None
        merged = "_or_".join(label for label, rare in zip(column.texts, is_rare) if rare)
        merged = str(signed32(string_hash(merged))) if self.short_name else merged
        texts = [merged if rare else label for label, rare in zip(column.texts, is_rare)]
        renamed = replace(column, name=f"{column.name}_merged_infrequent_values")
        return relabelled(renamed, texts, [merged, *texts])
