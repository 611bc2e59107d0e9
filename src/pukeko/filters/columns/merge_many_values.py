"""Making several labels one."""

from collections.abc import Sequence
from typing import Any

from pukeko.core.arrays import Floats
from pukeko.core.data.schema import Column
from pukeko.core.options import text
from pukeko.core.table import Table
from pukeko.filters._places import chosen_labels, label_range, one_column, the_nominal_column
from pukeko.filters.columns._editing import LabelEditor, relabelled


class MergeManyValues(LabelEditor):
    """Merge some labels of a predictor into a new one, which is declared last.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"sky": ["sun", "fog", "rain"]})
    >>> MergeManyValues("sky", labels="fog,rain", name="wet").fit_transform(X)["sky"].tolist()
    ['sun', 'wet', 'wet']
    """

    _weka_name = "weka.filters.unsupervised.attribute.MergeManyValues"
    _example_flags = "-C 3"
    _needs_labels = True

    column: str = one_column("The column.")
    labels: Any = label_range("-R", "The labels to merge.", default="1,2")
    name: str = text("-L", "The new label.", default="merged")

    def _positions(self, table: Table) -> Sequence[int]:
        return [self._refuse_target(the_nominal_column(self.column, table, self._name), table)]

    def _recoded(self, column: Column, codes: Floats) -> tuple[Column, Floats]:
        chosen = chosen_labels(self.labels, column)
        texts = [
            self.name if code in chosen or label.lower() == self.name.lower() else label
            for code, label in enumerate(column.texts)
        ]
        return relabelled(column, texts, [*(own for own in texts if own != self.name), self.name])
