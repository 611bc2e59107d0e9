"""Refusing work that cannot fit in memory, before it starts."""

import psutil

from pukeko.core.errors import DataError

_ALWAYS_FITS = 2**27


def require_memory(n_bytes: float, what: str, remedy: str) -> None:
    if n_bytes > _ALWAYS_FITS and n_bytes > (free := psutil.virtual_memory().available):
        raise DataError(
            f"{what} needs {n_bytes / 1e9:,.1f} GB of memory, and {free / 1e9:,.1f} GB is free. "
            f"{remedy}"
        )
