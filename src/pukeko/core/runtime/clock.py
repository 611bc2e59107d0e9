"""A clock for time budgets, which stands still while kernels are compiled."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import Any

from numba.core import event

_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


class OutOfTime(BaseException):
    """Ends work at its deadline. No learner takes it for a failure of its own."""


class _Compiling(event.Listener):
    """Numba lets one thread compile at a time."""

    def __init__(self) -> None:
        self.depth, self.seconds, self.stopped_at = 0, 0.0, 0.0

    def on_start(self, event: Any) -> None:
        self.stopped_at = now()
        self.depth += 1

    def on_end(self, event: Any) -> None:
        self.seconds = monotonic() - self.stopped_at
        self.depth -= 1


_COMPILING = _Compiling()
event.register("numba:compile", _COMPILING)


def now() -> float:
    """In seconds. So the first run on a machine takes longer, and gives as good a model."""
    return _COMPILING.stopped_at if _COMPILING.depth else monotonic() - _COMPILING.seconds


@contextmanager
def until(moment: float) -> Iterator[None]:
    """After that moment, or an earlier one outside, the next `checkpoint` raises OutOfTime."""
    token = _deadline.set(min(moment, _deadline.get() or moment))
    try:
        yield
    finally:
        _deadline.reset(token)


def require_time() -> None:
    if (moment := _deadline.get()) is not None and now() > moment:
        raise OutOfTime
