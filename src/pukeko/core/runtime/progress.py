"""Telling a listener, if there is one, how far long work has got."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Advance = Callable[[], None]
Listener = Callable[[str, int | None], AbstractContextManager[Advance]]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
_hearer: ContextVar[Callable[[str], None] | None] = ContextVar("hearer", default=None)


@contextmanager
def reporting_to(listener: Listener | None) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def tracking(label: str | None, n_steps: int | None = None) -> Iterator[Advance]:
    """Give a function to call after each step, if their number is known.

    Work without a label is not reported.
    """
    listener = _listener.get()
    if listener is None or label is None:
        yield lambda: None
    else:
        with listener(label, n_steps) as advance:
            yield advance


@contextmanager
def announcing_to(hearer: Callable[[str], None]) -> Iterator[None]:
    token = _hearer.set(hearer)
    try:
        yield
    finally:
        _hearer.reset(token)


def print_news(news: str) -> None:
    print(news, file=sys.stderr)


def announce(news: str) -> None:
    """Tell of something that long work has found on its way."""
    if (hearer := _hearer.get()) is not None:
        hearer(news)
