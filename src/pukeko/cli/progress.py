"""Showing that work goes on: a bar on a terminal, and a line when kernels are compiled."""

import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from numba.core import event

from pukeko.core.runtime.progress import Advance, reporting_to


@contextmanager
def showing_progress() -> Iterator[None]:
    with ExitStack() as stack:
        stack.enter_context(event.install_listener("numba:compile", _CompilationNotice()))
        if sys.stderr.isatty():
            stack.enter_context(reporting_to(_Bars().track))
        yield


class _CompilationNotice(event.Listener):
    has_spoken = False

    def on_start(self, event: Any) -> None:
        if not self.has_spoken:
            self.has_spoken = True
            print("Compiling for this machine, which later runs will skip...", file=sys.stderr)

    def on_end(self, event: Any) -> None:
        pass


class _Bars:
    """A bar for the outermost piece of work. What runs inside it would only flicker."""

    def __init__(self) -> None:
        self._busy = threading.Lock()

    @contextmanager
    def track(self, label: str, n_steps: int) -> Iterator[Advance]:
        if not self._busy.acquire(blocking=False):
            yield lambda: None
            return
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        try:
            with Progress(
                console=Console(stderr=True), transient=True, redirect_stdout=False
            ) as bar:
                task = bar.add_task(escape(label), total=n_steps)
                yield lambda: bar.advance(task)
        finally:
            self._busy.release()
