"""The same jobs on threads, or on a Dask cluster."""

import pickle
import uuid
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from pukeko.core.errors import OptionError, PukekoError
from pukeko.core.runtime.extras import optional
from pukeko.core.runtime.progress import tracking
from pukeko.core.runtime.threads import run_each, using_threads

_PATIENCE = 10  # seconds

_in_use: ContextVar[Any] = ContextVar("cluster", default=None)


class ClusterError(PukekoError):
    """A scheduler that cannot be reached, or work that a cluster lost."""


def run_anywhere(
    job: Callable[[Any, Any], Any],
    shared: Any,
    items: Sequence[Any],
    client: Any,
    label: str | None,
    on_done: Callable[[Any, Any], None] = lambda item, result: None,
) -> list[Any]:
    """`[job(shared, item) for item in items]`. `on_done` hears of each at once, from any thread.

    `shared` is a table or the like. For several calls, it may be what `sent_to` has made of one.
    """

    def here(item: Any) -> Any:
        result = job(shared, item)
        on_done(item, result)
        return result

    if client is None:
        return run_each(here, items, label=label)
    return _on_cluster(job, shared, items, client, label, on_done) if items else []


def sent_to(client: Any, shared: Any) -> Any:
    """A future of it on the cluster, where it stays for as long as the future is kept."""
    if not client.nthreads():
        message = "The cluster has no workers yet. Waiting for one: run `dask worker ADDRESS`."
        warnings.warn(message, stacklevel=3)
    with warnings.catch_warnings():
        # Scattered data would die with its worker. As a task, the scheduler can hand it out again.
        warnings.filterwarnings("ignore", "Sending large graph")
        return client.submit(pickle.loads, pickle.dumps(shared), key=f"table-{uuid.uuid4().hex}")


def _on_cluster(
    job: Callable[[Any, Any], Any],
    given: Any,
    items: Sequence[Any],
    client: Any,
    label: str | None,
    on_done: Callable[[Any, Any], None],
) -> list[Any]:
    distributed = optional("distributed", "dask", "A cluster")
    shared = given if isinstance(given, distributed.Future) else sent_to(client, given)
    # Dask looks for keys and tasks inside tuples and lists, so each item travels in a box.
    futures = [
        client.submit(_Boxed(job, item), shared, key=f"fold-{uuid.uuid4().hex}") for item in items
    ]
    place_of = {future: place for place, future in enumerate(futures)}
    results: list[Any] = [None] * len(items)
    try:
        with tracking(label, len(items)) as advance:
            for future in distributed.as_completed(futures, loop=client.loop):
                place = place_of[future]
                results[place] = future.result()
                future.release()  # or it would be computed again if its worker were lost
                on_done(items[place], results[place])
                advance()
        return results
    except (distributed.KilledWorker, distributed.CancelledError) as error:
        raise ClusterError(
            f"The cluster lost a fold ({type(error).__name__}). Check that the scheduler runs, and "
            "that the workers have pukeko and enough memory."
        ) from error
    finally:
        for future in futures if shared is given else (*futures, shared):
            future.release()


class _Boxed:
    def __init__(self, job: Callable[[Any, Any], Any], item: Any) -> None:
        self._job, self._item = job, item

    def __call__(self, shared: Any) -> Any:
        with using_threads(1):  # BLAS too, which only Dask's nanny would see to
            return self._job(shared, self._item)


@contextmanager
def connected(client: Any) -> Iterator[Any]:
    """A client as it is, or for a scheduler's address a new one."""
    if not isinstance(client, str):
        if client is not None and not hasattr(client, "nthreads"):
            raise OptionError(f"client must be a Dask Client or an address, not {client!r}.")
        yield client
        return
    distributed = optional("distributed", "dask", "A cluster")
    try:
        opened = distributed.Client(client, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(
            f"No Dask scheduler answers at {client} ({error}). Start one with `dask scheduler`, "
            "and give the address that it prints."
        ) from None
    with opened:
        yield opened


@contextmanager
def using_cluster(client: Any) -> Iterator[None]:
    """For a learner inside that has jobs of its own to hand out."""
    with connected(client) as cluster:
        token = _in_use.set(cluster)
        try:
            yield
        finally:
            _in_use.reset(token)


def cluster_in_use() -> Any:
    return _in_use.get()
