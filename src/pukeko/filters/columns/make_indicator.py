"""One column that says whether a label is among some."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.data.schema import Column
from pukeko.core.options import switch
from pukeko.core.table import Table
from pukeko.filters._places import chosen_labels, label_range, one_column, the_nominal_column
from pukeko.filters.columns._editing import LabelEditor


class MakeIndicator(LabelEditor):
    """Replace a column of labels by 1 for the chosen ones, and 0 for the others.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"sky": ["sun", "fog", "rain"]})
    >>> MakeIndicator("sky", labels="fog,rain").fit_transform(X)["sky"].tolist()
    [0.0, 1.0, 1.0]
    """

    _weka_name = "weka.filters.unsupervised.attribute.MakeIndicator"
    _needs_labels = True

    column: str = one_column("The column.")
    labels: Any = label_range("-V", "The labels that give 1.", default="last")
    as_labels: bool = switch("-N", "Give the labels neg_… and pos_… in place of numbers.")

    def _positions(self, table: Table) -> Sequence[int]:
        return [the_nominal_column(self.column, table, self._name)]

    def _recoded(self, column: Column, codes: Floats) -> tuple[Column, Floats]:
        chosen = chosen_labels(self.labels, column)
        ending = "_".join(column.texts[code] for code in chosen)
        if len(chosen) > 1 and isinstance(self.labels, str):
            ending = self.labels.replace(",", "_")
        new = column.derived(
            column.name, (f"neg_{ending}", f"pos_{ending}") if self.as_labels else None
        )
        return new, np.isin(np.arange(len(column.labels)), chosen).astype(np.float64)
