"""Hearing the warnings of one piece of work, while others go on in other threads."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from pukeko.core.errors import PukekoWarning

_heard: ContextVar[list[str] | None] = ContextVar("heard", default=None)


@contextmanager
def hearing() -> Iterator[list[str]]:
    """`warnings.catch_warnings` would catch those of all threads."""
    warnings.showwarning = _hear
    warnings.simplefilter("always", PukekoWarning)
    token = _heard.set(heard := list[str]())
    try:
        yield heard
    finally:
        _heard.reset(token)


def _hear(message: Warning | str, category: type[Warning], *place: Any, **_: Any) -> None:
    heard = _heard.get()
    if not issubclass(category, PukekoWarning):
        sys.stderr.write(warnings.formatwarning(message, category, *place[:2]))
    elif heard is not None and str(message) not in heard:
        heard.append(str(message))
