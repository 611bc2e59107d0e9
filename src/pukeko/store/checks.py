"""Holding a loaded object to what its class declares. See `pukeko.core.stored`."""

from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

import numpy as np
from scipy import sparse

from pukeko.core.arrays import Bools, Floats, Indices, Ints, Labels, Singles
from pukeko.core.filter import Filter
from pukeko.core.learner import Learner
from pukeko.core.model.estimator import Estimator
from pukeko.core.stored import Sizes, Stored
from pukeko.core.table import Table

_DTYPES: dict[Any, type] = {
    Floats: np.float64,
    Singles: np.float32,
    Ints: np.int64,
    Indices: np.int32,
    Bools: np.bool_,
    Labels: np.object_,
}


def declared_fields(part: Any) -> dict[str, Stored]:
    """Those that it should have now: none before `fit`, and none whose option is off."""
    if isinstance(part, Estimator) and not part.__sklearn_is_fitted__():
        return {}
    return {
        name: field
        for name, field in getattr(part, "_stored", {}).items()
        if field.when is None or (getattr(part, field.when) and hasattr(part, name))
        if not field.is_optional or hasattr(part, name)
    }


def require_sound(part: Any) -> None:
    """Its own parts must have passed already."""
    if not (fields := declared_fields(part)):
        return
    title = type(part).__name__
    for name, field in fields.items():
        if not (hasattr(part, name) and _has_type(getattr(part, name), field.annotation)):
            raise ValueError(f"the {name} of a {title} is absent, or of the wrong type")
    sizes = part._known_sizes() if hasattr(part, "_known_sizes") else {}
    for name, field in fields.items():
        if not _has_shape(getattr(part, name), _dimensions(field.shape, sizes), sizes):
            raise ValueError(f"the arrays of a {title} do not fit together, such as {name}")
    if hasattr(part, "_is_sound") and not part._is_sound():
        raise ValueError(f"the parts of a {title} do not fit together")
    if isinstance(part, Learner | Filter) and not _answers_as_declared(part):
        raise ValueError(f"a {title} does not fit the parts around it")


def _has_type(value: Any, annotation: Any) -> bool:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if isinstance(value, Estimator) and not value.__sklearn_is_fitted__():
        return annotation is Any
    if annotation in _DTYPES:
        return type(value) is np.ndarray and value.dtype == _DTYPES[annotation]
    if origin in (Union, UnionType):
        return any(_has_type(value, argument) for argument in arguments)
    if origin is Literal:
        return isinstance(value, str) and value in arguments
    if origin is list or (origin is tuple and arguments[-1] is ...):
        return type(value) is origin and all(_has_type(item, arguments[0]) for item in value)
    if origin is tuple:
        is_as_long = type(value) is tuple and len(value) == len(arguments)
        return is_as_long and all(map(_has_type, value, arguments))
    if annotation is int:
        return type(value) is int and abs(value) < 2**63
    if annotation is float:
        return type(value) in (int, float)
    return annotation is Any or isinstance(value, origin or annotation)


def _dimensions(shape: str, sizes: Sizes) -> list[str]:
    """A name that stands for a whole shape is replaced by its numbers."""
    dimensions: list[str] = []
    for name in filter(None, map(str.strip, shape.split(","))):
        size = sizes.get(name)
        dimensions += map(str, size) if isinstance(size, tuple) else [name]
    return dimensions


def _has_shape(value: Any, dimensions: list[str], sizes: Sizes) -> bool:
    if type(value) in (list, tuple):
        if dimensions and not _has_size(len(value), dimensions[0], sizes):
            return False
        return all(_has_shape(item, dimensions[1:], sizes) for item in value)
    is_array = isinstance(value, np.ndarray) or sparse.issparse(value)
    if value is None or not (is_array or dimensions):
        return True
    if len(value.shape) != len(dimensions):
        return False
    return all(_has_size(size, name, sizes) for size, name in zip(value.shape, dimensions))


def _has_size(size: int, dimension: str, sizes: Sizes) -> bool:
    name, _, offset = dimension.partition(" ")
    if name == "any":
        return True
    if name.isdigit():
        return size == int(name)
    size -= int(offset.replace(" ", "") or 0)
    return size == sizes.setdefault(name, size)


def _answers_as_declared(part: Learner | Filter) -> bool:
    """What it gives for a table of no rows, which is safe to try, has the shape that it claims."""
    no_rows = Table(np.empty((0, len(part._schema))), part._schema)
    if isinstance(part, Learner):
        outputs = part._predict(no_rows)
        return outputs.shape == (0, *part._answer_shape()) and outputs.dtype == np.float64
    output = part._transform(no_rows)
    return output.matrix.shape == (0, output.n_columns) and output.schema.agrees(part._schema_out)
