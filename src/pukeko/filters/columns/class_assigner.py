"""Choosing another target."""

from pukeko.core.table import Table
from pukeko.filters._places import TARGET, file_order, one_column, the_column
from pukeko.filters.columns._arranging import Arranger


class ClassAssigner(Arranger):
    """Make a column the target for the later filters of a MultiFilter, and the old one a predictor.

    Examples
    --------
    >>> import pandas as pd
    >>> X, y, _ = ClassAssigner("age").fit_apply(pd.DataFrame({"age": [31], "size": [2]}))
    >>> list(X), y.tolist()
    (['size'], [31.0])
    """

    _weka_name = "weka.filters.unsupervised.attribute.ClassAssigner"

    column: str = one_column("The new target, or 0 for none.")

    def _fit(self, table: Table) -> None:
        no_column = table.n_columns
        target = no_column if self.column == "0" else the_column(self.column, table)
        self._arrange(table, file_order(table), target=target)
        if self.column == "0":
            self._target_source = TARGET
