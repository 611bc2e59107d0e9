"""The base of filters that choose or reweight training rows."""

from pukeko.core.errors import DataError
from pukeko.core.filter import Filter
from pukeko.core.table import Table


class RowFilter(Filter):
    """It acts on the rows that it is fitted to, and lets all later ones through."""

    _reads_labels = False

    def _training_rows(self, table: Table) -> Table:
        raise NotImplementedError

    def _fit_and_filter(self, table: Table) -> Table:
        rows = self._training_rows(table.labelled() if self._supervised else table)
        if not len(rows):
            raise DataError(
                f"{self._name} leaves none of the rows (n_samples={len(table)}). "
                "Ask for a larger sample, or give more rows with a target."
            )
        return rows

    def _transform(self, table: Table) -> Table:
        return table
