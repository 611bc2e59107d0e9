"""Showing that work goes on: a bar on a terminal, and lines for news and for compiling."""

import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from numba.core import event

from pukeko.core.runtime.progress import Advance, announcing_to, print_news, reporting_to

_MOMENT = 0.5  # seconds


@contextmanager
def showing_progress() -> Iterator[None]:
    with ExitStack() as stack:
        stack.enter_context(event.install_listener("numba:compile", _CompilationNotice()))
        stack.enter_context(announcing_to(print_news))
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
    """A line for the outermost work, and a bar for the outermost that counts its steps.

    What runs further inside would only flicker, and so would work that takes but a moment.
    """

    def __init__(self) -> None:
        self._places = {"waiting": threading.Lock(), "counting": threading.Lock()}
        self._progress: Any = None

    @contextmanager
    def track(self, label: str, n_steps: int | None) -> Iterator[Advance]:
        place = self._places["waiting" if n_steps is None else "counting"]
        if self._places["counting"].locked() or not place.acquire(blocking=False):
            yield lambda: None
            return
        try:
            with self._display() as progress:
                task = progress.add_task(label, total=n_steps)
                try:
                    yield lambda: progress.advance(task)
                finally:
                    progress.remove_task(task)
        finally:
            place.release()

    @contextmanager
    def _display(self) -> Iterator[Any]:
        if self._progress is not None:
            yield self._progress
            return
        from rich import progress
        from rich.console import Console

        self._progress = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        timer = threading.Timer(_MOMENT, self._progress.start)
        timer.start()
        try:
            yield self._progress
        finally:
            timer.cancel()
            timer.join()
            if self._progress.live.is_started:
                self._progress.stop()
            self._progress = None
