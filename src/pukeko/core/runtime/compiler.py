"""Numba's compiler, spared the work that kernels do not need.

Left alone, Numba gives every function wrappers for Python and C, optimises it, and turns it into
machine code, and then does it all again inside each caller. Here a kernel that is called by another
is only translated, and the outermost is optimised once, with all that it calls.
"""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher

from pukeko.core.runtime.cache import KernelCache
from pukeko.core.runtime.references import Pipeline


class Kernel(CPUDispatcher):
    """A function as Python calls it."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        options = {"nopython": True, "nogil": True, "no_cfunc_wrapper": True, **options}
        super().__init__(function, {}, options, Pipeline)
        self._cache = KernelCache(self)  # where `cache=True` would put Numba's own

    def compile(self, signature: Any) -> Any:
        with global_compiler_lock, _libraries_of_ours(self.targetctx.codegen()), _no_collecting():
            return super().compile(signature)

    @property
    def _numba_type_(self) -> Any:
        """What another kernel finds under this one's name."""
        return types.Dispatcher(self._callee)

    @cached_property
    def _callee(self) -> "_Callee":
        return _Callee(
            self.py_func, {}, self.targetoptions | {"no_cpython_wrapper": True}, Pipeline
        )


class _Callee(CPUDispatcher):
    def get_call_template(self, arguments: Any, named: Any) -> Any:
        """Numba would compile it again for each constant that is passed, such as a 0."""
        return super().get_call_template(tuple(map(types.unliteral, arguments)), named)


class _Library(JITCodeLibrary):
    """The code of one function. If Python cannot call it, it is kept only to be pasted."""

    @cached_property
    def _is_callee(self) -> bool:
        names = [function.name for function in self.get_defined_functions()]
        is_from_python = any(name.startswith("_ZN") for name in names)  # unlike Numba's run time
        return is_from_python and not any(name.startswith("_ZN7cpython") for name in names)

    def _optimize_final_module(self) -> None:
        if not self._is_callee:
            super()._optimize_final_module()

    def _finalize_final_module(self) -> None:
        if self._is_callee:
            self._finalized, self._codegen = True, _NoMachineCode()
        else:
            super()._finalize_final_module()

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0 if self._is_callee else super().get_pointer_to_function(name)


class _NoMachineCode:
    def set_env(self, name: str, environment: Any) -> None:
        """Numba would write into the machine code where its Python objects are."""


@contextmanager
def _libraries_of_ours(generator: Any) -> Iterator[None]:
    """Only while a kernel compiles, so that a user's own Numba code is compiled as ever."""
    before, generator._library_class = generator._library_class, _Library
    try:
        yield
    finally:
        generator._library_class = before


@contextmanager
def _no_collecting() -> Iterator[None]:
    """The compiler makes millions of objects, and each search for garbage visits them all."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
