"""Compiled kernels on disk. Whatever is wrong with a file or its folder, the kernel is compiled.

Numba's own cache looks only at the kernel's file, and trusts what it reads. It also writes its
index before the code, so after a full disk the index points at the code of an earlier version.
"""

import hashlib
import pickle
import sys
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.caching import CompileResultCacheImpl, NullCache
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from pukeko.core.runtime.fingerprint import fingerprint

_SEAL_BYTES = hashlib.sha256().digest_size
_SETTINGS = ("BOUNDSCHECK", "OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE", "DEBUGINFO_DEFAULT")


class KernelCache(NullCache):
    """A file for each signature: the code, and a seal over that and the kernel's fingerprint."""

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)  # Numba's own cache imports the whole compiler, in 0.2 s
        with suppress(Exception):
            path = self._path(signature, context.codegen())
            content = path.read_bytes()
            seal, code = content[:_SEAL_BYTES], content[_SEAL_BYTES:]
            if seal == self._seal(path, signature, code):
                return self._numba.rebuild(context, pickle.loads(code))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            path = self._path(signature, compiled.codegen)
            if self._numba.check_cachable(compiled):
                code = dumps(self._numba.reduce(compiled))
                self._numba.locator.ensure_cache_path()
                path.unlink(missing_ok=True)  # it may be another user's
                path.write_bytes(self._seal(path, signature, code) + code)

    @cached_property
    def _numba(self) -> Any:
        """Chooses a folder that can be written to, or raises, and packs and unpacks code."""
        return CompileResultCacheImpl(self._kernel.py_func)

    def _path(self, signature: Any, generator: Any) -> Path:
        """Variants that are in use side by side get a file each. A new version replaces the old."""
        function = self._kernel.py_func
        settings = [getattr(numba.config, name, None) for name in _SETTINGS]
        machine = sys.implementation.cache_tag, generator.magic_tuple()
        variant = fingerprint(function.__qualname__, str(signature), machine, settings)
        name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}-{variant[:16]}.nbc"
        return Path(self._numba.locator.get_cache_path(), name)

    def _seal(self, path: Path, signature: Any, code: bytes) -> bytes:
        source = fingerprint(self._kernel, signature, path.name, numba.__version__, np.__version__)
        return hashlib.sha256(source.encode() + code).digest()
