"""Runs in the background, each on a thread of its own, with their progress."""

import os
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psutil

from pukeko.core.errors import PukekoError
from pukeko.core.runtime.progress import Advance, announcing_to, reporting_to
from pukeko.core.runtime.threads import interrupted_by
from pukeko.io.named import only_files
from pukeko.workbench.folder import Folder
from pukeko.workbench.listening import hearing
from pukeko.workbench.orders import carry_out
from pukeko.workbench.records import Run


class Work:
    def __init__(self, folder: Folder, run: Run) -> None:
        self._folder, self.run = folder, run
        self._counting = threading.Lock()
        self.stop, self.done = threading.Event(), threading.Event()
        self.progress: dict[str, Any] = {"label": "Starting", "done": 0, "of": None, "news": ""}

    def start(self) -> None:
        self.run.process = os.getpid()
        self._folder.keep(self.run)
        threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        folder, run, start = self._folder, self.run, time.perf_counter()
        try:
            with hearing() as heard:
                self._attempt()
            run.warnings = list(map(folder.without_paths, heard))
            run.seconds = time.perf_counter() - start
            folder.keep(run)
        except Exception as error:
            run.state, run.error = "failed", folder.without_paths(explained(error))
        finally:
            self.done.set()

    def _attempt(self) -> None:
        run = self.run
        try:
            with (
                only_files(self._folder.files_by_name()),
                interrupted_by(self.stop),
                reporting_to(self._track),
                announcing_to(lambda news: self.progress.update(news=news)),
            ):
                carry_out(self._folder, run)
            run.state = "done"
        except KeyboardInterrupt:
            run.state = "cancelled"
        except Exception as error:
            run.state, run.error = "failed", self._folder.without_paths(explained(error))

    @contextmanager
    def _track(self, label: str, n_steps: int | None) -> Iterator[Advance]:
        """Only the outermost work that counts its steps is followed."""
        if self._counting.locked() or (n_steps and not self._counting.acquire(blocking=False)):
            yield lambda: None
            return
        self.progress.update(label=label, done=0, of=n_steps)
        try:
            yield lambda: self.progress.update(done=self.progress["done"] + 1)
        finally:
            if n_steps:
                self._counting.release()


def goes_on_elsewhere(run: Run) -> bool:
    """Whether the server that began it is another, and still there. Its number may be reused."""
    if run.process in (None, os.getpid()):
        return False
    try:
        server = psutil.Process(run.process)
        is_old_enough = server.create_time() <= run.made.timestamp()
        return is_old_enough and server.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def explained(error: Exception) -> str:
    if isinstance(error, PukekoError):
        return str(error)
    if isinstance(error, MemoryError):
        return "The job ran out of memory. Try fewer rows or columns, or a smaller model."
    traceback.print_exception(error)
    return (
        f"Something went wrong in pukeko ({type(error).__name__}: {error}). The terminal has more."
    )
