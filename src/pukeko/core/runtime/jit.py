"""The one way in which pukeko compiles hot loops."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba
import numpy as np
from numba.extending import intrinsic, register_jitable

from pukeko.core.runtime.compiler import Kernel

Function = TypeVar("Function", bound=Callable[..., Any])

_SHARED_OPTIONS = {"error_model": "numpy"}

unsigned: Any = np.uint64
"""In a kernel, an unsigned index spares the test for a negative one."""


def kernel_with(**options: Any) -> Callable[[Function], Function]:
    """Like `kernel`, with further Numba options."""
    options.setdefault("fastmath", False)  # or it would be that of whichever caller came first
    return lambda function: Kernel(function, _SHARED_OPTIONS | options)


def kernel(function: Function) -> Function:
    """Compile on first use and keep the result on disk.

    A kernel releases the GIL, checks no bounds, and divides by zero as NumPy does.

    To Python it may return numbers, or one array that it has made. Numba runs Python code to wrap
    up an array or a named tuple, and with any other result a Ctrl-C that lands there ends as a
    crash or a SystemError.
    """
    return kernel_with()(function)


def inline_kernel(function: Function) -> Function:
    """A small kernel that is pasted into its callers, which spares array reference counts."""
    return kernel_with(forceinline=True)(function)


def glue(function: Function) -> Function:
    """Plain Python when Python calls it, and compiled in a kernel. It may return anything."""
    vars(function)["targetoptions"] = _SHARED_OPTIONS  # for fingerprints, as a kernel has them
    return register_jitable(**_SHARED_OPTIONS)(function)


@intrinsic
def borrowed(typing_context: Any, kind: Any) -> Any:
    """Inside a kernel: the same array, or tuple of arrays, without a count of references.

    Only a kernel that makes or returns an array counts at all (see `references`), so only that has
    a use for this. The original must outlive the result, as any argument from Python does.
    """

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def uncounted(kind: Any, value: Any) -> Any:
            if isinstance(kind, numba.types.Array):
                place = context.data_model_manager[kind].get_field_position("meminfo")
                return builder.insert_value(value, value.type.elements[place](None), place)
            if isinstance(kind, numba.types.BaseTuple):
                for place, inner in enumerate(kind):
                    part = uncounted(inner, builder.extract_value(value, place))
                    value = builder.insert_value(value, part, place)
            return value

        return uncounted(kind, arguments[0])

    return kind(kind), build
