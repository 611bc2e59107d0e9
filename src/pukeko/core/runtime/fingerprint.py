"""A digest of everything that goes into a kernel's machine code.

Numba pastes callees, constants and the layout of named tuples into a kernel, from whichever file.
They are read from the running program, since its files may have changed after it imported them.
"""

import hashlib
import sys
from collections.abc import Iterator, Sequence
from enum import EnumMeta
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from numba import types

_LIBRARIES = {"llvmlite", "numba", "numpy", "scipy", *sys.stdlib_module_names}


def fingerprint(*values: Any) -> str:
    """Equal in any process that would compile the same code. Comments and lines do not count."""
    words = "\0".join(_Reader().describe(values, ()))
    return hashlib.sha256(words.encode(errors="backslashreplace")).hexdigest()


class _Reader:
    def __init__(self) -> None:
        self._seen: set[Any] = set()

    def describe(self, value: Any, names: Sequence[str]) -> Iterator[str]:
        """`names` are those that the code at hand uses, and so might look up in a module."""
        if isinstance(value, types.BaseTuple):
            kind = getattr(value, "instance_class", tuple)
            yield from self.describe((kind, *value.types), names)
        elif isinstance(value, tuple | list):
            yield from self._class(type(value))
            for item in value:
                yield from self.describe(item, names)
            yield "end"
        elif isinstance(value, dict):
            yield from self.describe(sorted(value.items(), key=lambda item: repr(item[0])), names)
        elif isinstance(value, set | frozenset):
            yield repr(sorted(map(repr, value)))
        elif isinstance(value, np.ndarray | np.generic):
            yield f"{value.dtype} {value.shape} {hashlib.sha256(value.tobytes()).hexdigest()}"
        elif isinstance(value, ModuleType):
            yield from self._module(value, names)
        elif isinstance(value, type):
            yield from self._class(value)
        elif isinstance(value, CodeType):
            yield f"{value.co_code.hex()} {value.co_exceptiontable.hex()} {value.co_argcount}"
            yield repr((value.co_names, value.co_varnames))
            yield from self.describe(value.co_consts, names)
        elif callable(value) and hasattr(value, "__qualname__"):
            yield from self._function(value)
        else:
            yield repr(value)

    def _module(self, module: ModuleType, names: Sequence[str]) -> Iterator[str]:
        yield module.__name__
        if not _is_library(module.__name__) and self._is_new((module, *names)):
            yield from self.describe(_look_up(names, vars(module)), names)

    def _class(self, kind: type) -> Iterator[str]:
        yield f"{kind.__module__}.{kind.__qualname__} {getattr(kind, '_fields', '')}"
        if isinstance(kind, EnumMeta):
            yield repr(kind.__members__)
        if defaults := getattr(kind, "_field_defaults", None):
            yield from self.describe(defaults, ())

    def _function(self, wrapper: Any) -> Iterator[str]:
        function = getattr(wrapper, "__wrapped__", wrapper)  # inside a kernel or an intrinsic
        module = getattr(function, "__module__", None) or ""
        yield f"{module}.{function.__qualname__}"
        if isinstance(function, FunctionType) and not _is_library(module) and self._is_new(wrapper):
            names = _names_in(function.__code__)
            parts = (
                getattr(wrapper, "targetoptions", None),
                function.__code__,
                function.__defaults__,
                [cell.cell_contents for cell in function.__closure__ or ()],
                _look_up(names, function.__globals__),
            )
            yield from self.describe(parts, names)

    def _is_new(self, key: Any) -> bool:
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES


def _names_in(code: CodeType) -> list[str]:
    inner = (_names_in(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return sorted(set(code.co_names).union(*inner))


def _look_up(names: Sequence[str], scope: dict[str, Any]) -> dict[str, Any]:
    return {name: scope[name] for name in names if name in scope}
