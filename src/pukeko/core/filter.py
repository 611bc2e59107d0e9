"""The base of filters, which turn one Table into another."""

from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from sklearn.base import TransformerMixin
from sklearn.utils import Tags

from pukeko.core.arrays import Labels
from pukeko.core.encoding import decode, encode, encode_weights
from pukeko.core.errors import DataError
from pukeko.core.estimator import Estimator, require_cells
from pukeko.core.table import Table
from pukeko.core.target import encode_examples, natural_task


class Filter(TransformerMixin, Estimator):
    """A filter writes `_fit` and `_transform`. Learners call `_train` and `_transform`."""

    _role = "filter"

    _supervised: ClassVar[bool] = False
    _needs_classes: ClassVar[bool] = False
    _ignored_flags = {"-output-debug-info": False, "-do-not-check-capabilities": False}

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Learn what to do from these rows."""
        self._forget()
        self._validate()
        if self._supervised:
            task = "classification" if self._needs_classes else natural_task(y)
            table = encode_examples(X, y, sample_weight, task, self._name)
        else:
            table = encode(X)
            table = table.with_weights(encode_weights(sample_weight, len(table)))
        require_cells(table)
        if not table.weights.any():
            raise DataError("Every row has weight zero. Give some a positive weight.")
        self._train(table.where(table.weights > 0))
        return self

    def transform(self, X: Any) -> Any:
        """The filtered rows: a pandas frame, an array or a sparse matrix, like X."""
        output = decode(self._transform(self._encode(X)))
        if isinstance(output, pd.DataFrame) and isinstance(X, pd.DataFrame):
            output.index = X.index
        return output

    def get_feature_names_out(self, input_features: Any = None) -> Labels:
        """The names of the columns that `transform` gives."""
        self._require_fitted()
        return np.array(self._schema_out.names, dtype=object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = self._supervised
        return tags

    def _transform(self, table: Table) -> Table:
        raise NotImplementedError

    def _train(self, table: Table) -> Table:
        """Fit to a Table, and give it back filtered."""
        if self._needs_classes and not table.target.is_nominal:
            raise DataError(
                f"{self._name} needs classes, but the target {table.target.name!r} is numeric. "
                "Use the unsupervised filter."
            )
        self._fit(table)
        self._remember(table)
        filtered = self._transform(table)
        self._schema_out = filtered.schema
        return filtered


class Chain:
    """Filters that are fitted and applied one after another, as a learner's preprocessing."""

    def __init__(self, *filters: Filter) -> None:
        self.filters = filters

    def train(self, table: Table) -> Table:
        for step in self.filters:
            table = step._train(table)
        return table

    def transform(self, table: Table) -> Table:
        for step in self.filters:
            table = step._transform(table)
        return table
