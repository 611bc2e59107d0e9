"""The decimals of the coefficients and predictions in a model's text."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pukeko.core.compat.text import format_number

# Not an argument, which every ensemble, filter and tree would only hand on to its parts.
_WANTED: ContextVar[int | None] = ContextVar("decimals", default=None)


@contextmanager
def with_decimals(count: int | None) -> Iterator[None]:
    """None leaves them as they are."""
    token = _WANTED.set(_WANTED.get() if count is None else count)
    try:
        yield
    finally:
        _WANTED.reset(token)


def places(usual: int) -> int:
    return usual if (wanted := _WANTED.get()) is None else wanted


def figure(value: float, usual: int) -> str:
    return format_number(value, places(usual))
