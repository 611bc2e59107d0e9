"""Ctrl-C while a kernel runs.

Python acts on a signal at its next instruction. After a kernel, that is in the code with which
Numba wraps up the result, and an exception there crashes the process. Such an interrupt waits for
the next checkpoint instead.
"""

import signal
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_WRAPPING_UP = ("numba.core.serialize", "namedtuple_")

_pending = threading.Event()


@contextmanager
def interruptible() -> Iterator[None]:
    """Make Ctrl-C safe inside, unless the program has a handler of its own."""
    if not _is_main_thread() or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, _on_interrupt)
    try:
        yield
        raise_if_interrupted()
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        _pending.clear()


def raise_if_interrupted() -> None:
    if _pending.is_set() and _is_main_thread():
        raise KeyboardInterrupt


def _on_interrupt(number: int, frame: FrameType | None) -> None:
    _pending.set()
    modules = (str(own.f_globals.get("__name__")) for own, _ in traceback.walk_stack(frame))
    if not any(module.startswith(_WRAPPING_UP) for module in modules):
        raise KeyboardInterrupt


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()
