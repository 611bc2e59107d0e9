"""Making two labels one."""

from collections.abc import Sequence
from typing import Any

from pukeko.core.arrays import Floats
from pukeko.core.data.schema import Column
from pukeko.core.table import Table
from pukeko.filters._places import label_range, one_column, the_label, the_nominal_column
from pukeko.filters.columns._editing import LabelEditor, relabelled


class MergeTwoValues(LabelEditor):
    """Merge two labels of a predictor into one, named after both.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"sky": ["sun", "fog", "mist"]})
    >>> MergeTwoValues("sky", first="fog", second="mist").fit_transform(X)["sky"].tolist()
    ['sun', 'fog_mist', 'fog_mist']
    """

    _weka_name = "weka.filters.unsupervised.attribute.MergeTwoValues"
    _example_flags = "-C 3"
    _needs_labels = True

    column: str = one_column("The column.")
    first: Any = label_range("-F", "One label.", default="first")
    second: Any = label_range("-S", "The other.", default="last")

    def _positions(self, table: Table) -> Sequence[int]:
        return [self._refuse_target(the_nominal_column(self.column, table, self._name), table)]

    def _recoded(self, column: Column, codes: Floats) -> tuple[Column, Floats]:
        one, other = sorted([the_label(self.first, column), the_label(self.second, column)])
        texts = list(column.texts)
        if one != other:
            texts[one] = texts[other] = f"{texts[one]}_{texts[other]}"
        return relabelled(column, texts, texts)
