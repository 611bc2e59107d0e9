"""From a fitted model to JSON values and the bytes of its arrays."""

import dataclasses
import datetime
import math
from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from os import PathLike, fspath
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from pukeko.core.compat.text import label_text
from pukeko.core.data.schema import Column
from pukeko.core.errors import OptionError
from pukeko.core.model.component import Component, role_of
from pukeko.core.options import Nested
from pukeko.core.stored import is_own
from pukeko.store.checks import declared_fields
from pukeko.store.foreign import pack_foreign

_LABEL_TYPES = {
    *(str, bytes, bool, int, float, Decimal),
    *(datetime.date, datetime.time, datetime.datetime),
    *(pd.Timestamp, pd.Timedelta, pd.Period, pd.Interval),
}


class Packer:
    """A value that JSON lacks becomes `{kind: details}`. Objects are listed once, parts first."""

    def __init__(self, stand_ins: Mapping[int, Any] = {}) -> None:
        self._stand_ins = stand_ins
        """What is stored in the place of an object, by its `id`."""
        self.objects: list[dict[str, Any]] = []
        self.parts: list[Any] = []
        """What `objects` describes, in the same order."""
        self._entries: dict[str, bytearray] = defaultdict(bytearray)
        self._clones: dict[int, Any] = {}
        self._seen: dict[int, tuple[int, Any]] = {}

    def entries(self) -> dict[str, Any]:
        return dict(self._entries)

    def pack(self, value: Any) -> Any:
        match value:
            case np.bool_() | np.integer() | np.floating() | np.str_():
                return self.pack(value.item())
            case float() if not math.isfinite(value):
                return {"float": repr(value)}
            case None | bool() | int() | float() | str():
                return value
            case _ if _is_listed(value):
                return {"object": self._listed(value)}
            case list():
                return [self.pack(item) for item in value]
            case tuple() | range():
                return {"tuple": self.pack(list(value))}
            case dict():
                return {"dict": self.pack([list(pair) for pair in value.items()])}
            case np.ndarray() if value.dtype.kind in "biuf":
                return {"array": self._array(value)}
            case np.ndarray() if value.dtype.kind in "OU":
                return {"labels": self.pack([list(value.shape), value.ravel().tolist()])}
            case sparse.csr_array():
                parts = [value.data, value.indices, value.indptr, list(value.shape)]
                return {"sparse": self.pack(parts)}
            case pd.DataFrame():
                parts = [value.to_numpy(), value.index.tolist(), value.columns.tolist()]
                return {"frame": self.pack(parts)}
            case pd.Interval():
                return {"interval": self.pack([value.left, value.right, value.closed])}
            case datetime.date():
                return {
                    "time" if isinstance(value, datetime.datetime) else "date": value.isoformat()
                }
            case datetime.time():
                return {"clock": value.isoformat()}
            case pd.Timedelta():
                return {"duration": [int(value.asm8.view("i8")), value.unit]}
            case pd.Period():
                return {"period": [value.ordinal, value.freqstr]}
            case Decimal():
                return {"decimal": str(value)}
            case bytes():
                return {"bytes": value.hex()}
            case PathLike():
                return fspath(value)
            case _ if type(value) is Pipeline:
                return {"pipeline": self.pack(value.steps)}
        return {"foreign": self._foreign(value)}

    def _listed(self, value: Any) -> int:
        if id(value) not in self._seen:
            stored = _fields(self._stand_ins.get(id(value), value))
            for name, option in getattr(value, "_options", {}).items():
                if isinstance(option, Nested) or name == "estimator":
                    stored[name] = self._unfitted(stored[name])
            fields = {name: self.pack(field) for name, field in stored.items()}
            kind = type(value)
            home = {} if is_own(kind) else {"module": kind.__module__}
            self.objects.append({"class": kind.__name__, **home, "fields": fields})
            self._seen[id(value)] = len(self.objects) - 1, value
            self.parts.append(value)
        return self._seen[id(value)][0]

    def _unfitted(self, part: Any) -> Any:
        """A member that was given as an option may have been fitted before, to other data."""
        if type(part) in (list, tuple):
            return type(part)(map(self._unfitted, part))
        if role_of(part) is None or (isinstance(part, Component) and not declared_fields(part)):
            return part
        if id(part) not in self._clones:
            self._clones[id(part)] = clone(part)
        return self._clones[id(part)]

    def _array(self, array: np.ndarray) -> list[Any]:
        order: Any = "F" if np.isfortran(array) else "C"
        pool = self._entries[f"arrays/{array.dtype.name}"]
        start = len(pool) // array.itemsize
        pool += array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes(order)
        return [array.dtype.name, start, list(array.shape), order]

    def _foreign(self, value: Any) -> str:
        if id(value) not in self._seen:
            self._seen[id(value)] = len(self._seen), value
            self._entries[f"foreign/{len(self._seen) - 1}.skops"] += pack_foreign(value)
        return f"foreign/{self._seen[id(value)][0]}.skops"


def _is_listed(value: Any) -> bool:
    """Whether it is stored as an object with fields."""
    kind = type(value)
    if hasattr(kind, "_stored"):
        return True
    is_named_tuple = isinstance(value, tuple) and hasattr(kind, "_fields")
    if is_named_tuple and is_own(kind):
        raise OptionError(f"{kind.__name__} is no part of model files. Declare it @storable.")
    return is_named_tuple


def _plain_label(label: Any) -> Any:
    """Labels are matched by their text, so that serves for one of a type that files lack."""
    if type(label) in _LABEL_TYPES:
        return label
    if type(label) is tuple and all(_plain_label(item) is item for item in label):
        return label
    text = label_text(label)
    if isinstance(label, np.generic) and type(plain := label.item()) in _LABEL_TYPES:
        return plain if label_text(plain) == text else text
    return int(label) if isinstance(label, int) and str(int(label)) == text else text


def _fields(value: Any) -> dict[str, Any]:
    if isinstance(value, Column) and value.labels:
        value = dataclasses.replace(value, labels=tuple(map(_plain_label, value.labels)))
    if isinstance(value, tuple):
        return dict(zip(value._fields, value))  # type: ignore[attr-defined]
    declared = {
        own.key or name: getattr(value, name) for name, own in declared_fields(value).items()
    }
    if isinstance(value, Component):
        # Besides its options, these are what scikit-learn or a user has put on it.
        others = {name: own for name, own in vars(value).items() if name not in value._stored}
        return others | declared
    if dataclasses.is_dataclass(value):
        defaults = {field.name: field.default for field in dataclasses.fields(value)}
        return {name: own for name, own in declared.items() if own != defaults[name]}
    return declared
