"""From JSON values and bytes back to objects. Any error here means that the file is damaged."""

import datetime
import inspect
import math
from collections.abc import Collection, Mapping
from decimal import Decimal
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.pipeline import Pipeline

from pukeko.core.data.schema import Column, Schema
from pukeko.core.model.component import Component
from pukeko.store.catalogue import class_of
from pukeko.store.foreign import Trusted, unpack_foreign

MOST_PARTS = 10_000_000
"""Counting a shared part each time that it is used, since so does predicting."""
_MOST_DEPTH = 100
_DTYPES = {np.dtype(code).name for code in "?bBhHiIqQefd"}


class Unpacker:
    def __init__(self, entries: Mapping[str, bytes], trusted: Collection[Trusted]) -> None:
        self.objects: list[Any] = []
        self._entries, self._trusted = entries, trusted
        self._bytes_left = sum(map(len, entries.values()))
        self._foreign: dict[str, Any] = {}
        self._extents: list[tuple[int, int]] = []
        self._n_parts = self._depth = 0

    def add_object(self, listed: Mapping[str, Any]) -> None:
        kind = class_of(listed, self._trusted)
        self._n_parts = self._depth = 0
        fields = {name: self.unpack(field) for name, field in listed["fields"].items()}
        self.objects.append(_build(kind, fields))
        is_plain = kind in (Column, Schema)
        self._extents.append((0, 0) if is_plain else (self._n_parts + 1, self._depth + 1))

    def unpack(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self.unpack(item) for item in value]
        if not isinstance(value, dict):
            return value
        ((kind, details),) = value.items()
        match kind, self.unpack(details):
            case "object", int(position) if position >= 0:
                return self._object(position)
            case "array", [str(dtype), int(start), list(shape), "C" | "F" as order]:
                return self._array(dtype, start, shape, order)
            case "tuple", list(items):
                return tuple(items)
            case "dict", list(pairs):
                return dict(pairs)
            case "float", "nan" | "inf" | "-inf" as text:
                return float(text)
            case "labels", [list(shape), list(items)]:
                return np.fromiter(items, object).reshape(shape)
            case "sparse", [data, indices, starts, [int(n_rows), int(n_columns)]]:
                matrix = sparse.csr_array((data, indices, starts), (n_rows, n_columns), float)
                matrix.check_format(full_check=True)
                return matrix
            case "frame", [np.ndarray() as cells, list(index), list(columns)]:
                return pd.DataFrame(cells, index, columns)
            case "interval", [left, right, str(closed)]:
                return pd.Interval(left, right, closed)
            case "time", str(text):
                return pd.Timestamp(text)
            case "date", str(text):
                return datetime.date.fromisoformat(text)
            case "clock", str(text):
                return datetime.time.fromisoformat(text)
            case "duration", [int(count), str(unit)]:
                return pd.Timedelta(np.array(count, f"timedelta64[{unit}]")[()])
            case "period", [int(ordinal), str(frequency)]:
                return pd.Period(ordinal=ordinal, freq=frequency)
            case "decimal", str(text):
                return Decimal(text)
            case "bytes", str(text):
                return bytes.fromhex(text)
            case "pipeline", list(steps):
                return Pipeline(steps)
            case "foreign", str(name) if name.startswith("foreign/"):
                if name not in self._foreign:
                    self._foreign[name] = unpack_foreign(self._entries[name], self._trusted)
                return self._foreign[name]
        raise ValueError(f"a value of kind {kind!r} is malformed")

    def _object(self, position: int) -> Any:
        n_parts, depth = self._extents[position]
        self._n_parts, self._depth = self._n_parts + n_parts, max(self._depth, depth)
        if self._n_parts > MOST_PARTS or depth > _MOST_DEPTH:
            raise ValueError(f"it has over {MOST_PARTS:,} parts, or {_MOST_DEPTH} levels of them")
        return self.objects[position]

    def _array(self, name: str, start: int, shape: list[int], order: Any) -> np.ndarray:
        if name not in _DTYPES or not all(type(n) is int and 0 <= n < 2**40 for n in shape):
            raise ValueError("an array has a bad type or shape")
        dtype, size = np.dtype(name), math.prod(shape)
        self._bytes_left -= size * dtype.itemsize
        if self._bytes_left < 0:
            raise ValueError("the arrays are larger than the file")
        pool = self._entries[f"arrays/{name}"]
        flat = np.frombuffer(pool, dtype.newbyteorder("<"), size, start * dtype.itemsize)
        native = flat.view(np.uint8) != 0 if name == "bool" else flat.astype(dtype)
        return native.reshape(shape, order=order)


def _build(kind: Any, fields: dict[str, Any]) -> Any:
    declared = getattr(kind, "_stored", {})
    if issubclass(kind, Component):
        names = {own.key: name for name, own in declared.items() if own.key}
        fields = {names.get(key, key): value for key, value in fields.items()}
        built = kind()  # an option that a later version adds keeps its default
    elif declared.keys() <= _parameters(kind):
        return kind(**fields)
    else:
        built = object.__new__(kind)
    options = getattr(kind, "_options", {})
    if hidden := [name for name in fields if hasattr(kind, name) and name not in options]:
        raise ValueError(f"{kind.__name__} cannot have a field {hidden[0]!r}")
    vars(built).update(fields)
    return built


@cache
def _parameters(kind: type) -> set[str]:
    """What its constructor takes by name."""
    parameters = inspect.signature(kind).parameters.values()
    return {own.name for own in parameters if own.kind != own.VAR_POSITIONAL}
