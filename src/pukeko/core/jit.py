"""The one way in which pukeko compiles hot loops."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel_with(**options: Any) -> Callable[[Function], Function]:
    """Like `kernel`, with further Numba options."""
    return numba.njit(nogil=True, cache=True, error_model="numpy", **options)


def kernel(function: Function) -> Function:
    """Compile on first use and keep the result on disk.

    A kernel releases the GIL, checks no bounds, and divides by zero as NumPy does.
    """
    return kernel_with()(function)


def inline_kernel(function: Function) -> Function:
    """A small kernel that is pasted into its callers, which spares array reference counts."""
    return kernel_with(inline="always")(function)
