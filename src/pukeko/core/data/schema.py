"""What the columns of a table are called, and what they hold."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.compat.text import label_text
from pukeko.core.data.conventions import Conventions
from pukeko.core.stored import storable

Kind = Literal["numeric", "date", "nominal", "text"]

UNUSED_LABEL = ("(none)",)
"""Declared for a nominal predictor that has no label, so that learners may rely on having one."""


@storable()
@dataclass(frozen=True)
class Column:
    """One column. A nominal cell holds the position of its label; a date, milliseconds since 1970.

    A *text* column is a nominal one whose labels were found in the data, not declared.
    `dtype` is the NumPy type in which the labels are given back.
    """

    name: str
    kind: Kind = "numeric"
    labels: tuple[Any, ...] = ()
    dtype: str = "object"
    after_target: bool = False
    """Whether it stood to the right of the target in its file. Weka's ranges and seeds care."""
    relation: str = ""
    """For a target, the name of its table, by which Weka finds a cost file."""
    is_unordered: bool = False
    """For a target, whether its labels are listed in an order that nobody gave a meaning."""
    is_free_text: bool = False
    """Whether its texts are too varied to be labels. Its cells are all 0, its texts in notes."""
    is_withheld: bool = False
    """Whether a model file has only stand-ins for its labels, since nothing needs them."""

    @property
    def is_nominal(self) -> bool:
        return self.kind in ("nominal", "text")

    @property
    def has_order(self) -> bool:
        """Whether the order of its classes may carry meaning, such as a cost or a rank."""
        return self.kind == "nominal" and not self.is_unordered

    @property
    def lacks_labels(self) -> bool:
        """Whether only a Table's notes can say what its cells hold."""
        return self.is_free_text or self.is_withheld

    @property
    def holds_text(self) -> bool:
        """Whether a cell that is none of its labels is still worth reading."""
        return self.kind == "text" or self.is_prose or self.is_withheld

    def sorted_positions(self) -> list[int]:
        """The positions of its labels, sorted. Numbers come before text where it mixes them."""
        labels = self.labels
        return sorted(range(len(labels)), key=lambda k: (isinstance(labels[k], str), labels[k]))

    @cached_property
    def texts(self) -> tuple[str, ...]:
        """The labels as they are shown and matched."""
        return tuple(label_text(label) for label in self.labels)

    @cached_property
    def is_prose(self) -> bool:
        """Whether most of its labels have several words."""
        return 2 * sum(" " in text for text in self.texts) > len(self.labels)

    def derived(self, name: str, labels: tuple[Any, ...] | None = None) -> "Column":
        """A column that a filter puts in the place of this one: nominal if it has labels."""
        if labels is None:
            return Column(name, after_target=self.after_target)
        return Column(name, "nominal", labels or UNUSED_LABEL, after_target=self.after_target)

    def has_labels_at(self, positions: Ints) -> bool:
        """Whether these are the positions of some of its labels."""
        return len(positions) > 0 and bool(np.isin(positions, np.arange(len(self.labels))).all())

    def allows(self, cells: Floats) -> bool:
        """Whether each cell is missing or, in a nominal column, the position of a label."""
        known = cells[~np.isnan(cells)]
        return not self.is_nominal or bool(np.isin(known, np.arange(len(self.labels))).all())

    def _is_sound(self) -> bool:
        if any(isinstance(label, list | dict | np.ndarray) for label in self.labels):
            return False
        distinct = {label for label in self.labels if label == label and label is not None}
        dtype, longest = np.dtype(self.dtype), max(map(len, self.texts), default=0)
        return (
            (self.is_nominal or not self.labels)
            and len(distinct) == len(self.labels)
            and dtype.kind in "biufOU"
            and dtype.itemsize <= 2**16 + 4 * longest
        )


@storable()
@dataclass(frozen=True)
class Schema:
    """The predictor columns of a table. `named` is false for those of a bare array."""

    columns: tuple[Column, ...]
    named: bool = True
    conventions: Conventions = field(default=Conventions(), compare=False)
    ignored: tuple[tuple[int, str], ...] = ()
    """The places and names of the columns of free text that were given too, and left out."""

    @classmethod
    def of_array(cls, width: int) -> "Schema":
        return cls.of_numbers([f"x{position}" for position in range(width)], named=False)

    @classmethod
    def of_numbers(cls, names: list[str], named: bool = True) -> "Schema":
        """A sparse table may have more columns than rows, so they are made only on demand."""
        schema, none = cls((), named), np.zeros(len(names), np.bool_)
        vars(schema).update(names=names, all_numbers=True, is_nominal=none, is_free_text=none)
        vars(schema).update(n_labels=none.astype(np.int64))
        del vars(schema)["columns"]
        return schema

    if not TYPE_CHECKING:  # or any name would pass for an attribute

        def __getattr__(self, name: str) -> Any:
            if name != "columns" or "names" not in vars(self):
                raise AttributeError(f"'Schema' object has no attribute {name!r}")
            return vars(self).setdefault(name, tuple(map(Column, self.names)))

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, position: SupportsIndex) -> Column:
        return self.columns[position]

    @cached_property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @cached_property
    def given_names(self) -> list[str]:
        """Those of all the columns that were given, the ignored ones too."""
        names = list(self.names)
        for place, name in self.ignored:
            names.insert(place, name)
        return names

    @cached_property
    def given_places(self) -> Ints:
        """Where each column stood among those that were given."""
        places = np.arange(len(self) + len(self.ignored))
        return np.delete(places, [place for place, _ in self.ignored])

    def as_given(self, values: np.ndarray) -> np.ndarray:
        """From a value for each column to one for each that was given: 0 for an ignored one."""
        spread = np.zeros(len(self.given_names), values.dtype)
        spread[self.given_places] = values
        return spread

    @cached_property
    def is_free_text(self) -> Bools:
        return np.array([column.is_free_text for column in self.columns], dtype=np.bool_)

    def with_columns(self, columns: Iterable[Column]) -> "Schema":
        return Schema(tuple(columns), self.named)

    def without_free_text(self) -> "Schema":
        places = np.flatnonzero(self.is_free_text).tolist()
        columns = tuple(column for column in self.columns if not column.is_free_text)
        return replace(self, columns=columns, ignored=tuple((j, self[j].name) for j in places))

    @cached_property
    def is_nominal(self) -> Bools:
        return np.array([column.is_nominal for column in self.columns], dtype=np.bool_)

    @cached_property
    def n_labels(self) -> Ints:
        """The number of labels of each column; 0 for a numeric one."""
        return np.array([len(column.labels) for column in self.columns], dtype=np.int64)

    @cached_property
    def target_place(self) -> int:
        """Where the target stands among the columns."""
        return sum(not column.after_target for column in self.columns)

    @cached_property
    def all_numbers(self) -> bool:
        return all(column.kind == "numeric" for column in self.columns)

    def agrees(self, other: "Schema") -> bool:
        """Whether a model of the one can safely read a table of the other."""
        return self is other or np.array_equal(self.n_labels, other.n_labels)

    def allows_as_fill(self, row: Floats) -> bool:
        """Whether the row has a known value for each column, which for a nominal one is a label."""
        nominal = np.flatnonzero(self.is_nominal)
        return not np.isnan(row).any() and all(self[j].allows(row[[j]]) for j in nominal)

    def _is_sound(self) -> bool:
        has_labels = all(column.labels for column in self.columns if column.is_nominal)
        return has_labels and len(self.given_places) == len(self)
