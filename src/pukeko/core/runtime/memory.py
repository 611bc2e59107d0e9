"""Refusing work that cannot fit in memory, before it starts."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import psutil

from pukeko.core.errors import DataError

_ALWAYS_FITS = 2**27


class _Hierarchy(NamedTuple):
    """Where a version of Linux's control groups keeps its figures."""

    folder: str
    cap: str
    usage: str
    cache: tuple[str, str]
    """The entries of memory.stat that count as usage, but are given up when memory is short."""


_VERSION_1 = _Hierarchy(
    "sys/fs/cgroup/memory",
    "memory.limit_in_bytes",
    "memory.usage_in_bytes",
    ("total_active_file", "total_inactive_file"),
)
_VERSION_2 = _Hierarchy(
    "sys/fs/cgroup", "memory.max", "memory.current", ("active_file", "inactive_file")
)


def require_memory(n_bytes: float, what: str, remedy: str) -> None:
    if n_bytes > _ALWAYS_FITS and n_bytes > (free := free_memory()):
        raise DataError(
            f"{what} needs {n_bytes / 1e9:,.1f} GB of memory, and {free / 1e9:,.1f} GB is free. "
            f"{remedy}"
        )


def free_memory(root: Path = Path("/")) -> int:
    """The bytes that the machine, the container and the process's own limits all leave."""
    rooms = psutil.virtual_memory().available, *_room_in_groups(root), *_room_in_process()
    return max(min(rooms), 0)


def _room_in_groups(root: Path) -> Iterator[int]:
    """The cap of any group above ours binds too. A container may see only the topmost folder."""
    listing = root / "proc/self/cgroup"
    for line in listing.read_text(errors="replace").splitlines() if listing.exists() else []:
        _, controllers, path = line.split(":", 2)
        if controllers and "memory" not in controllers.split(","):
            continue
        hierarchy, own = _VERSION_1 if controllers else _VERSION_2, PurePosixPath(path.lstrip("/"))
        for group in (own, *own.parents):
            with suppress(OSError, ValueError):  # no such folder, or a cap of "max"
                yield _room_in(root / hierarchy.folder / group, hierarchy)


def _room_in(folder: Path, hierarchy: _Hierarchy) -> int:
    room = int((folder / hierarchy.cap).read_text()) - int((folder / hierarchy.usage).read_text())
    with suppress(OSError):  # some sandboxes keep no statistics
        entries = map(str.split, (folder / "memory.stat").read_text().splitlines())
        room += sum(int(size) for name, size in entries if name in hierarchy.cache)
    return room


def _room_in_process() -> Iterator[int]:
    """Under `ulimit -v` and `ulimit -d`, on the systems that enforce them."""
    if not hasattr(psutil, "RLIMIT_AS"):
        return
    process = psutil.Process()
    used = process.memory_info()
    for kind, size in (psutil.RLIMIT_AS, used.vms), (psutil.RLIMIT_DATA, used.data):
        cap, _ = process.rlimit(kind)
        if cap != psutil.RLIM_INFINITY:
            yield cap - size
