"""The bases of filters that choose, change or reweight training rows."""

from typing import Any, ClassVar

import pandas as pd

from pukeko.core.errors import DataError
from pukeko.core.filter import Filter
from pukeko.core.table import Table


class RowFilter(Filter):
    """It acts on the rows that it is fitted to, and lets all later ones through."""

    _reads_labels = False

    _drops_unlabelled: ClassVar[bool] = True
    """Whether, if it is supervised, it gets only the rows that have a target."""

    def _training_rows(self, table: Table) -> Table:
        raise NotImplementedError

    def _fit_and_filter(self, table: Table) -> Table:
        drops = self._supervised and self._drops_unlabelled
        rows = self._training_rows(table.labelled() if drops else table)
        if not len(rows):
            raise DataError(
                f"{self._name} leaves none of the rows (n_samples={len(table)}). "
                "Ask it to keep more, or give more rows with a target."
            )
        return rows

    def _transform(self, table: Table) -> Table:
        return table


class Resampling(RowFilter):
    def fit_resample(self, X: Any, y: Any = None) -> tuple[Any, Any]:
        """Fit, and give the new X and y, as the samplers of imbalanced-learn do."""
        new_X, new_y, _ = self.fit_apply(X, y)
        if isinstance(y, pd.Series) and new_y is not None:
            has_same_labels = y.dtype == "category" and set(new_y) <= {*y.cat.categories}
            new_y = pd.Series(new_y, dtype=y.dtype if has_same_labels else None, name=y.name)
            new_y.attrs = y.attrs
        return new_X, new_y


class RowSampler(Resampling, auto_wrap_output_keys=None):
    """It has no `transform`, with which it would do nothing in a scikit-learn Pipeline."""

    _drops_unlabelled = False

    @property
    def transform(self) -> Any:
        raise AttributeError(
            f"{self._name} acts on training rows. Call fit_resample, or put it in a "
            "FilteredClassifier or in a Pipeline of imbalanced-learn."
        )

    fit_transform = transform
