"""Compiling the kernels ahead, by running every learner and filter on some small tables."""

import math
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import joblib
import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone

from pukeko.core.data.target import Task
from pukeko.core.errors import PukekoError
from pukeko.core.model.component import LEARNER_ROLES, Component
from pukeko.core.options import Choice, Nested, Switch
from pukeko.core.runtime.progress import tracking
from pukeko.core.runtime.threads import thread_count, using_threads
from pukeko.experiment.evaluating import cross_validate
from pukeko.io.sources import listed
from pukeko.schemes.manual import entries, entry
from pukeko.schemes.parser import from_weka

_N_ROWS = 40
_TASKS: dict[str, Task] = {"classifier": "classification", "regressor": "regression"}


def compile_ahead(names: Sequence[str] = (), n_jobs: int | None = None) -> list[str]:
    """Compile now what would otherwise be compiled on first use, as for a classroom or an image.

    Parameters
    ----------
    names : list of str, optional
        Learners and filters, by their names in schemes. By default all, which takes some minutes.
    n_jobs : int, optional
        The number of processes; by default one for each core.

    Returns
    -------
    list of str
        The names of those that were compiled.
    """
    chosen = [entry(name) for name in listed(names)] or entries()
    kinds = [kind for own in chosen for kind in own.classes if hasattr(kind, "fit")]
    kinds = list(dict.fromkeys([*kinds, *(type(m) for kind in kinds for m in kind._own_members())]))
    with using_threads(n_jobs):
        n_processes = min(thread_count(), max(len(kinds), 1))
    # Processes, since Numba compiles one kernel at a time. Neighbours in the list share kernels,
    # so each process begins at another place in it.
    stretch = math.ceil(len(kinds) / n_processes)
    order = sorted(range(len(kinds)), key=lambda k: k % stretch)
    parallel = joblib.Parallel(n_processes, return_as="generator_unordered", batch_size=1)
    with tracking("Compiling", len(kinds)) as advance:
        for _ in parallel(joblib.delayed(_exercise)(kinds[k]) for k in order):
            advance()
    return [own.name for own in chosen if hasattr(own.classes[0], "fit")]


def _exercise(kind: type[Component]) -> None:
    """Numba compiles for the types that it meets, so each form of table needs a run."""
    example = from_weka(f"{kind._weka_name} {kind._example_flags}", _TASKS.get(kind._role))
    tables = list(_tables(kind._role == "regressor", getattr(kind, "_two_classes_only", False)))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for model in _variants(example):
            for X, y, weights in tables:
                with suppress(PukekoError):  # not every option suits every table
                    if kind._role in LEARNER_ROLES:
                        model.fit(X, y, weights).predict(X)
                    else:
                        model.fit_apply(X, y, weights)
        if kind._role in LEARNER_ROLES:
            with suppress(PukekoError):
                str(cross_validate(example, *tables[0], folds=2))


def _variants(example: Any) -> Iterator[Any]:
    """As it is, and then with each switch, choice, kernel, evaluator and search changed in turn."""
    yield example
    for name, option in example._options.items():
        values: list[Any] = []
        if isinstance(option, Switch) and option.flag:
            values = [not option.default]
        elif isinstance(option, Choice):
            values = [word for word in option.words if word != option.default]
        elif isinstance(option, Nested) and option.role in ("kernel", "evaluator", "search"):
            values = [own.classes[0]() for own in entries() if own.classes[0]._role == option.role]
        yield from (clone(example).set_params(**{name: value}) for value in values)


def _tables(is_numeric: bool, has_two_classes: bool) -> Iterator[tuple[Any, Any, Any]]:
    """Labels and gaps; plain numbers with weights; sparse counts; text."""
    random = np.random.default_rng(0)
    counts = random.poisson(1.0, (_N_ROWS, 3)).astype(float)
    score = counts[:, 0] + random.normal(0, 0.3, _N_ROWS)

    def target(n_classes: int) -> Any:
        labels = list("abc"[: 2 if has_two_classes else n_classes])
        return score if is_numeric else pd.qcut(score, len(labels), labels)

    mixed = pd.DataFrame(counts).add_prefix("x")
    mixed["kind"] = pd.Categorical(random.choice(list("uvw"), _N_ROWS))
    yield mixed.mask(random.random(mixed.shape) < 0.05), target(3), None
    yield counts + random.random(counts.shape), target(2), 0.5 + random.random(_N_ROWS)
    yield sparse.csr_array(counts), counts[:, 0] if is_numeric else target(2), None
    yield pd.DataFrame({"text": [f"seen {count} times" for count in counts[:, 0]]}), target(2), None
