"""The base of filters, which turn one Table into another."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from sklearn.base import TransformerMixin
from sklearn.utils import Tags

from pukeko.core.arrays import Labels
from pukeko.core.data.alignment import require_aligned
from pukeko.core.data.encoding import decode, encode, encode_weights
from pukeko.core.data.schema import Column, Schema
from pukeko.core.data.target import Task, decode_target, encode_examples, natural_task
from pukeko.core.errors import DataError, OptionError
from pukeko.core.model.estimator import Estimator, require_cells
from pukeko.core.model.lineage import Lineage, one_source_each
from pukeko.core.stored import storable, stored
from pukeko.core.table import NO_TARGET, Table

TARGET_AS_COLUMN = {
    "-unset-class-temporarily": "A filter never changes the target here. Leave the flag out."
}


class Filter(TransformerMixin, Estimator):
    """A filter writes `_fit` and `_transform`. Learners call `_train` and `_transform`."""

    _role = "filter"

    _supervised: ClassVar[bool] = False
    """Whether it must have a target."""
    _needs_classes: ClassVar[bool] = False
    _needs_labels: ClassVar[bool] = False
    """Whether it refuses a table whose columns are all numeric."""
    _holds_out: ClassVar[bool] = False
    """Whether a training row gets what it would if the filter had not seen its target."""
    _chooses_rows: ClassVar[bool] = False
    """Whether it only drops the rows that its user names, and so may define the problem."""
    _depends_on_row_order: ClassVar[bool] = False
    _rescales: ClassVar[bool] = False
    """Whether it leaves mere numbers in columns that it still declares as dates, as Weka does."""
    _writes_dense_rows: ClassVar[bool] = False
    """Whether, on Weka's command line, it does so even for a sparse file."""
    _ignores_class: ClassVar[bool] = False
    """Whether Weka's command line lets it change the class, as any other column."""

    _ignored_flags = {"-output-debug-info": False, "-do-not-check-capabilities": False}

    _schema_out: Schema = stored()

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Learn what to do from these rows."""
        self._train_on(X, y, sample_weight)
        return self

    def fit_apply(self, X: Any, y: Any = None, sample_weight: Any = None) -> tuple[Any, Any, Any]:
        """Fit, and give X, y and the weights as the next learner would get them for training.

        Unlike `fit_transform`, this shows what a filter does to the rows.
        """
        table = self._train_on(X, y, sample_weight)
        y = None if table.target is NO_TARGET else decode_target(table)
        return self._decode(table), y, table.weights.copy()

    def transform(self, X: Any) -> Any:
        """The filtered columns: a pandas frame, or a sparse matrix. An array gives an array."""
        return self._decode_like(self._transform(self._encode(X)), X)

    def fit_transform(self, X: Any, y: Any = None, sample_weight: Any = None) -> Any:
        """Fit, and give the filtered columns of all the rows, as a Pipeline trains on them."""
        table = self._train_on(X, y, sample_weight)
        if not _holds_out(self):
            return self.transform(X)
        if len(table) != len(self._encode(X)):
            raise DataError(
                f"{self._name} must give each training row its held-out values, but some rows were "
                "dropped or have a weight of 0. Use fit_apply, or FilteredClassifier."
            )
        return self._decode_like(table, X)

    def get_feature_names_out(self, input_features: Any = None) -> Labels:
        """The names of the columns that `transform` gives."""
        self._require_fitted()
        return np.array(self._schema_out.names, dtype=object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = self._supervised
        return tags

    @property
    def _carries_text(self) -> bool:
        return self._reads_text or not self._reads_labels

    def _sources(self) -> Iterable[tuple[Column, Column]]:
        """Pairs of a column, and one made of its labels, which it needs only for that one."""
        return ()

    def _fills(self) -> Iterable[tuple[Column, int]]:
        """The label that it puts in the place of a missing one, for each column."""
        return ()

    def _date_patterns(self) -> dict[str, str]:
        """For an ARFF file, those of the columns of dates that it adds."""
        return {}

    def _shifts_classes(self) -> bool:
        """Whether it changes the classes' shares of the training rows, and so probabilities."""
        return False

    def _lineage(self) -> Lineage:
        """What its columns were made from. Unless it says otherwise, each from its namesake."""
        places = {name: j for j, name in enumerate(self._schema.names)}
        if not all(name in places for name in self._schema_out.names):
            raise self._untraceable()
        return one_source_each([places[name] for name in self._schema_out.names], len(self._schema))

    def _untraceable(self) -> AttributeError:
        return AttributeError(
            f"It is unknown which columns {self._name} makes its own from, so there are no "
            "feature_importances_. Use pukeko.cross_validate(..., importance=True)."
        )

    def _transform(self, table: Table) -> Table:
        raise NotImplementedError

    def _second_batch(self, table: Table) -> Table:
        """On Weka's command line, where rows may be dropped. Rows to be predicted never are."""
        return self._transform(table)

    def _train(self, table: Table) -> Table:
        """Fit to a Table, and give it back filtered."""
        if self._supervised and table.target is NO_TARGET:
            raise DataError(f"{self._name} needs a target. Give y, or -c on Weka's command line.")
        if self._needs_classes and not table.target.is_nominal:
            raise DataError(
                f"{self._name} needs classes, but the target {table.target.name!r} is numeric. "
                "Use an unsupervised filter, or make the target categorical."
            )
        filtered = self._fit_and_filter(table)
        self._remember(table)
        self._schema_out = filtered.schema
        return filtered

    def _fit_and_filter(self, table: Table) -> Table:
        self._fit(table)
        return self._transform(table)

    def _task_for(self, y: Any) -> Task:
        needs = self._needs_classes or any(getattr(p, "_needs_classes", 0) for p in self._parts())
        return "classification" if needs else natural_task(y)

    def _train_on(self, X: Any, y: Any, sample_weight: Any) -> Table:
        self._forget()
        self._validate()
        if self._supervised or y is not None:
            table = encode_examples(X, y, sample_weight, self._task_for(y), self._name)
        else:
            require_aligned(X=X, sample_weight=sample_weight)
            table = encode(X)
            table = table.with_weights(encode_weights(sample_weight, len(table)))
        require_cells(table)
        if not table.weights.any():
            raise DataError("Every row has weight zero. Give some a positive weight.")
        return self._train(table.where(table.weights > 0))

    def _decode_like(self, table: Table, X: Any) -> Any:
        output = self._decode(table)
        if isinstance(output, pd.DataFrame) and isinstance(X, pd.DataFrame):
            output.index = X.index
        return output

    def _decode(self, table: Table) -> Any:
        if self._schema.all_numbers and not (self._schema.named or table.is_sparse):
            return table.matrix.copy()
        output = decode(table)
        if table.is_sparse and table.schema.named:
            output.feature_names = list(table.schema.names)
        return output


def require_same_target(step: Filter, table: Table, filtered: Table) -> None:
    """For a filter in front of a learner."""
    if filtered.target is NO_TARGET or filtered.target.texts != table.target.texts:
        raise OptionError(
            f"{step._name} changes the classes of {table.target.name!r}, or drops it, so "
            "predictions would mean something else. Apply it to the data beforehand, with "
            "`pukeko filter`, or choose other columns for it."
        )


def _holds_out(step: Any) -> bool:
    return isinstance(step, Filter) and (step._holds_out or any(map(_holds_out, step._parts())))


@storable()
class Chain:
    """Filters that are fitted and applied one after another, as a learner's preprocessing."""

    filters: tuple[Filter, ...]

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

    def reads(self, schema: Schema) -> bool:
        return not self.filters or self.filters[0]._schema.agrees(schema)

    def lineage(self, schema: Schema) -> Lineage:
        """What the columns that it ends with owe to those that it reads."""
        shares = one_source_each(np.arange(len(schema)), len(schema))
        for step in self.filters:
            shares = step._lineage() @ shares
        return shares

    def schema_after(self, schema: Schema) -> Schema:
        """The columns that it makes of those that it reads."""
        return self.filters[-1]._schema_out if self.filters else schema

    def _is_sound(self) -> bool:
        return all(a._schema_out.agrees(b._schema) for a, b in pairwise(self.filters))
