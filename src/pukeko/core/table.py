"""The Table: data encoded once, and cheap views of it."""

import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any, TypeVar

import numpy as np
from scipy import sparse

from pukeko.core.arrays import Bools, Floats, Ints, Matrix
from pukeko.core.data.schema import Column, Schema
from pukeko.core.runtime.memory import require_memory
from pukeko.core.stored import Sizes, storable

Result = TypeVar("Result")

NO_TARGET = Column("class")
GROUPS, TIMES = ("groups",), ("times",)
"""The keys, in a Table's `notes`, of each row's group and time. No column's name equals them."""


class _Memo:
    """What has been computed from one set of rows, whatever their weights or target."""

    def __init__(self) -> None:
        self.results: dict[Callable[..., Any], Any] = {}
        self.lock = threading.RLock()

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return _Memo, ()


def shared(compute: Callable[["Table"], Result]) -> Callable[["Table"], Result]:
    """Compute a function of a table's predictors once, for all views of the same rows."""

    @wraps(compute)
    def lookup(table: "Table") -> Result:
        memo = table._memo
        if compute not in memo.results:
            with memo.lock:
                if compute not in memo.results:
                    memo.results[compute] = compute(table)
        return memo.results[compute]

    return lookup


@storable(matrix="rows, columns", y="rows", weights="rows")
class Table:
    """Predictors as numbers, with a schema, a target and row weights.

    A missing value is NaN, and a label is its position in the column's declaration. Tables are
    never changed in place, so views and threads share their arrays freely.

    `notes` holds what travels with the rows without being a predictor: their groups, their times
    and, under a column's name, the text of the cells that its labels do not cover.
    """

    def __init__(
        self,
        matrix: Matrix,
        schema: Schema,
        target: Column = NO_TARGET,
        y: Floats | None = None,
        weights: Floats | None = None,
    ) -> None:
        n_rows = matrix.shape[0]
        self.schema = schema
        self.target = target
        self.y = np.full(n_rows, np.nan) if y is None else y
        self.weights = np.ones(n_rows) if weights is None else weights
        self.notes: dict[Hashable, np.ndarray] = {}
        self.is_sparse: bool = sparse.issparse(matrix)
        self.was_sparse = False
        """Whether scaling has filled in sparse rows. Weka's stay sparse, which sways its seeds."""
        self._cells = matrix if self.is_sparse else np.asfortranarray(matrix)
        self._whole: Table | None = None
        self._rows: Ints | None = None
        self._memo = _Memo()

    def __len__(self) -> int:
        return len(self.y)

    # The predictors

    @property
    def n_columns(self) -> int:
        return len(self.schema)

    @property
    @shared
    def matrix(self) -> Matrix:
        """Rows by columns: a CSR array if the table is sparse, else column-major and dense."""
        if self._rows is None:
            return self._cells
        if self.is_sparse:
            return self._cells[self._rows]
        return self._cells.T.take(self._rows, axis=1).T

    @property
    @shared
    def columns(self) -> Floats:
        """Columns by rows, dense, so that `columns[j]` is contiguous."""
        if not self.is_sparse:
            return self.matrix.T
        require_memory(
            8 * len(self) * self.n_columns,
            f"A dense copy of {len(self):,} rows and {self.n_columns:,} columns",
            "Use a learner that keeps sparse data sparse, such as SMO or Logistic.",
        )
        return self.matrix.toarray(order="F").T

    @property
    @shared
    def by_row(self) -> Floats:
        """Rows by columns, dense, so that `by_row[i]` is contiguous."""
        return np.ascontiguousarray(self.columns.T)

    @property
    @shared
    def has_missing(self) -> Bools:
        """Which columns have a missing value."""
        if not self.is_sparse:
            return np.isnan(self.columns.min(axis=1, initial=0))
        holes = self.matrix.indices[np.isnan(self.matrix.data)]
        return np.bincount(holes, minlength=self.n_columns) > 0

    @property
    def whole(self) -> "Table":
        """The table that these rows were taken from. What is `shared` there serves every fold."""
        return self if self._whole is None else self._whole

    @property
    def rows(self) -> Ints:
        """Where each row stands in `whole`."""
        return np.arange(len(self)) if self._rows is None else self._rows

    # The target

    @property
    def n_classes(self) -> int:
        """The number of declared classes; 0 for a numeric target."""
        return len(self.target.labels)

    @property
    def classes(self) -> Ints:
        """Each row's class, for a table whose rows all have one."""
        return self.y.astype(np.int64)

    def class_weights(self) -> Floats:
        """The total weight of each declared class."""
        known = self.labelled()
        return np.bincount(known.classes, known.weights, self.n_classes).astype(np.float64)

    def commonest_classes(self, most: int) -> Ints:
        """The heaviest first, and of equal ones the first declared."""
        return np.argsort(-self.class_weights(), kind="stable")[:most]

    def has_even_weights(self) -> bool:
        return bool((self.weights == self.weights[:1]).all())

    # Views

    def take(self, rows: Ints) -> "Table":
        """The given rows, in the given order. Predictors are gathered only when asked for."""
        return self._but(
            y=self.y[rows],
            weights=self.weights[rows],
            notes={key: cells[rows] for key, cells in self.notes.items()},
            _whole=self.whole,
            _rows=rows if self._rows is None else self._rows[rows],
            _memo=_Memo(),
        )

    def where(self, keep: Bools) -> "Table":
        return self if np.count_nonzero(keep) == len(keep) else self.take(np.flatnonzero(keep))

    def thinned(self, most: int) -> "Table":
        """At most so many rows, evenly spaced."""
        return self.take(np.arange(0, len(self), 1 + len(self) // most))

    def labelled(self) -> "Table":
        """The rows that have a target."""
        return self.where(self.y == self.y)

    def with_weights(self, weights: Floats) -> "Table":
        return self._but(weights=weights)

    def with_target(self, y: Floats, target: Column | None = None) -> "Table":
        return self._but(y=y, target=target or self.target)

    def with_notes(self, notes: Mapping[Any, np.ndarray]) -> "Table":
        return self._but(notes={**self.notes, **notes})

    def without_notes(self, keys: Sequence[Hashable]) -> "Table":
        return self._but(notes={key: own for key, own in self.notes.items() if key not in keys})

    def with_predictors(
        self, matrix: Matrix, columns: Schema | Sequence[Column] | None = None
    ) -> "Table":
        """The same rows, described by other values and, if given, other columns."""
        schema = self.schema if columns is None else columns
        if not isinstance(schema, Schema):
            # The places of the ignored columns mean nothing among fewer or more.
            ignored = self.schema.ignored if len(schema) == self.n_columns else ()
            schema = replace(self.schema, columns=tuple(schema), ignored=ignored)
        table = Table(matrix, schema, self.target, self.y, self.weights)
        table.notes, table.was_sparse = self.notes, self.was_sparse
        return table

    def marked_sparse(self, was_sparse: bool) -> "Table":
        return self._but(was_sparse=was_sparse)

    def select(self, positions: Ints) -> "Table":
        """The given columns, in the given order."""
        if np.array_equal(positions, np.arange(self.n_columns)):
            return self
        matrix = self.matrix[:, positions] if self.is_sparse else self.columns[positions].T
        return self.with_predictors(matrix, [self.schema[j] for j in positions])

    def with_target_at(self, place: int) -> "Table":
        """With the target after so many columns, which ranges and some seeds depend on."""
        columns = self.schema.columns
        if all(column.after_target == (j >= place) for j, column in enumerate(columns)):
            return self
        placed = (replace(column, after_target=j >= place) for j, column in enumerate(columns))
        return self._but(schema=replace(self.schema, columns=tuple(placed)))

    def without_free_text(self) -> "Table":
        kept = self.select(np.flatnonzero(~self.schema.is_free_text))
        return kept._but(schema=self.schema.without_free_text())

    def _but(self, **changes: Any) -> "Table":
        view = object.__new__(Table)
        view.__dict__ = self.__dict__ | changes
        return view

    # Model files

    def _known_sizes(self) -> Sizes:
        return {"columns": self.n_columns}

    def _is_sound(self) -> bool:
        nominal = np.flatnonzero(self.schema.is_nominal)
        return (
            self.matrix.dtype == np.float64
            and bool((self.weights >= 0).all())
            and self.target.allows(self.y)
            and all(self.schema[j].allows(self.columns[j]) for j in nominal)
        )


def stacked(tables: Sequence[Table]) -> Table:
    """The rows of tables that have the same columns, copied into one."""
    if all(table.is_sparse for table in tables):
        matrix = sparse.vstack([table.matrix for table in tables], format="csr")
    else:
        matrix = np.hstack([table.columns for table in tables]).T
    y, weights = (np.concatenate(parts) for parts in zip(*((t.y, t.weights) for t in tables)))
    notes: dict[Hashable, np.ndarray] = {
        name: np.concatenate([own.notes.get(name, np.full(len(own), np.nan)) for own in tables])
        for name in tables[0].schema.names
        if any(name in own.notes for own in tables)
    }
    for key in (GROUPS, TIMES):
        if all(key in own.notes for own in tables):
            notes[key] = np.concatenate([own.notes[key] for own in tables])
    return Table(matrix, tables[0].schema, tables[0].target, y, weights).with_notes(notes)
