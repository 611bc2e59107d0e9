"""One standing pool of threads, used at one level of nesting at a time.

Folds, members and class pairs all go through `run_each`. The outermost call that has several items
gets the threads; whatever runs inside it, BLAS included, stays serial.
"""

import math
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar, copy_context
from functools import cache
from typing import Any, Generic, TypeVar, cast

import joblib
from threadpoolctl import ThreadpoolController

from pukeko.core.runtime.clock import require_time
from pukeko.core.runtime.progress import tracking

Item = TypeVar("Item")
Result = TypeVar("Result")

SMALL_JOB = 50_000
"""Work on fewer cells than this is done sooner than it is handed out."""

_MOST_THREADS = 256

_requested: ContextVar[int | None] = ContextVar("requested", default=None)
_abandoned: ContextVar[threading.Event | None] = ContextVar("abandoned", default=None)

_interrupt: ContextVar[threading.Event | None] = ContextVar("interrupt", default=None)


class _Abandoned(BaseException):
    """Ends a job whose result is no longer wanted."""


def checkpoint() -> None:
    """Call between spells of long work, so that Ctrl-C, a failure or a deadline can end it."""
    if (abandoned := _abandoned.get()) is not None and abandoned.is_set():
        raise _Abandoned
    if (interrupt := _interrupt.get()) is not None and interrupt.is_set():
        interrupt.clear()
        raise KeyboardInterrupt
    require_time()


@contextmanager
def interrupted_by(event: threading.Event) -> Iterator[None]:
    """For work off the main thread, each setting of the event is as one Ctrl-C."""
    token = _interrupt.set(event)
    try:
        yield
    finally:
        _interrupt.reset(token)


@contextmanager
def using_threads(n_jobs: int | None) -> Iterator[None]:
    """Set the number of threads for the work inside. None keeps the caller's choice."""
    token = _requested.set(_requested.get() if n_jobs is None else n_jobs)
    try:
        with _SERIAL_BLAS.held() if n_jobs == 1 else nullcontext():
            yield
    finally:
        _requested.reset(token)


def thread_count() -> int:
    """How many threads a `run_each` at this place may use."""
    if _abandoned.get() is not None:
        return 1
    if (n_jobs := _requested.get()) is not None:
        return min(n_jobs, _MOST_THREADS) if n_jobs > 0 else max(1, _cores() + 1 + n_jobs)
    if joblib.parallel.get_active_backend()[0].nesting_level or _is_dask_worker():
        return 1
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return min(_cores(), int(limit)) if limit.isdecimal() and int(limit) > 0 else _cores()


def _is_dask_worker() -> bool:
    try:
        return "distributed" in sys.modules and bool(sys.modules["distributed"].get_worker())
    except (ValueError, AttributeError):  # not in a task, or Dask is still being imported
        return False


def run_each(
    job: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    label: str | None = None,
    cells: float = math.inf,
) -> list[Result]:
    """`[job(item) for item in items]`, on the pool.

    `label` names the items in a progress bar. `cells` is the rough number of table cells that all
    jobs together visit. If jobs fail, the error of the first is raised.
    """
    items = list(items)
    n_threads = min(len(items), thread_count()) if cells >= SMALL_JOB else 1
    with tracking(label, len(items)) as advance:

        def step(item: Item) -> Result:
            checkpoint()
            result = job(item)
            advance()
            return result

        if n_threads <= 1:
            return [step(item) for item in items]
        with _SERIAL_BLAS.held():
            return _share_out(step, items, n_threads)


def _share_out(job: Callable[[Item], Result], items: list[Item], n_threads: int) -> list[Result]:
    results: list[Any] = [None] * len(items)
    failures: dict[int, BaseException] = {}
    waiting = iter(range(len(items)))
    abandoned = threading.Event()

    def work() -> None:
        _abandoned.set(abandoned)
        for position in waiting:
            try:
                results[position] = job(items[position])
            except _Abandoned:
                return
            except BaseException as error:
                failures[position] = error
                abandoned.set()
                return

    helpers = [_pool().submit(copy_context().run, work) for _ in range(n_threads - 1)]
    try:
        copy_context().run(work)
        wait([helper for helper in helpers if not helper.cancel()])
    finally:
        abandoned.set()
    if failures:
        interrupts = (e for e in failures.values() if isinstance(e, KeyboardInterrupt))
        raise next(interrupts, failures[min(failures)])
    return results


class kept_property(Generic[Result]):
    """Like `cached_property`, which before Python 3.12 lets only one thread in, for all objects."""

    def __init__(self, compute: Callable[[Any], Result]) -> None:
        self._compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, owner: Any, kind: type | None = None) -> Result:
        if owner is None:
            return cast(Result, self)
        value = vars(owner)[self._compute.__name__] = self._compute(owner)
        return value


class _SerialBlas:
    """Keeps BLAS to one thread while anyone needs that. Overlapping limits would leave it stuck."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._holders = 0

    @contextmanager
    def held(self) -> Iterator[None]:
        with self._lock:
            if self._holders == 0:
                self._limit = _blas().limit(limits=1)
            self._holders += 1
        try:
            yield
        finally:
            with self._lock:
                self._holders -= 1
                if self._holders == 0:
                    self._limit.restore_original_limits()


_SERIAL_BLAS = _SerialBlas()


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


@cache
def _cores() -> int:
    return joblib.cpu_count()


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(_MOST_THREADS, thread_name_prefix="pukeko")


if hasattr(os, "register_at_fork"):
    # A forked child inherits the pool, but not its threads.
    os.register_at_fork(after_in_child=_pool.cache_clear)
