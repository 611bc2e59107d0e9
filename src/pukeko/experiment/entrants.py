"""Learners and data sets as users list them, each under a name."""

from collections import Counter
from collections.abc import Callable, Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import Any, get_args

from pukeko.core.data.target import Task, encode_examples, target_cells
from pukeko.core.data.ties import take_named, with_ties
from pukeko.core.errors import DataError, OptionError
from pukeko.core.learner import Learner
from pukeko.core.model.caveats import warn_of_caveat
from pukeko.core.model.foreign import as_learner
from pukeko.core.model.scheme import short_scheme
from pukeko.core.table import Table
from pukeko.evaluation.measures import measure_named
from pukeko.evaluation.methods import Examples
from pukeko.io.dataset import Dataset
from pukeko.io.files import plain_name
from pukeko.schemes.parser import from_weka, tasks_for


def named_models(models: Any) -> dict[str, Any]:
    """Each is checked now, so that a slip in the last does not show only after hours of work."""
    named = _named(
        models, "learner", lambda m: short_scheme(from_weka(m) if isinstance(m, str) else m)
    )
    for model in named.values():
        as_learner(from_weka(model) if isinstance(model, str) else model)._validate()
    return named


def named_data(datasets: Any) -> dict[str, Any]:
    def name_of(data: Any) -> str:
        if not isinstance(data, Dataset | str | PathLike):
            raise OptionError(f"Data is a path or a Dataset, not a {type(data).__name__}.")
        return data.name if isinstance(data, Dataset) else plain_name(Path(fspath(data))).stem

    return _named(datasets, "data set", name_of)


def settled(
    models: Mapping[str, Any],
    data: Examples,
    task: Task | None,
    measure: str | None = None,
    needs_classes: bool = False,
) -> tuple[Task, Table]:
    """The task given, or the likeliest that the target allows, and the data encoded for it."""
    tasks = [task] if task else _likely_tasks(models, data.y, measure)
    if measure is not None and not task:  # to be refused for its measure, and not for its target
        tasks += [other for other in get_args(Task) if other not in measure_named(measure).tasks]
    if needs_classes:
        tasks.sort(key=lambda task: task != "classification")
    X, groups, time = take_named(data.X, data.groups, data.time)
    refusals = []
    for task in tasks:
        try:
            table = encode_examples(X, data.y, data.weights, task, "Each learner")
        except DataError as error:
            refusals.append(error)
        else:
            return task, with_ties(table, groups, time)
    raise refusals[0]


def _likely_tasks(models: Mapping[str, Any], y: Any, measure: str | None) -> list[Task]:
    """The tasks that have the measure and a learner, the likeliest first.

    That is one which all learners can do. If that leaves a choice, an error on a numeric target
    is that of the numbers, and otherwise the target suggests the task.
    """
    tasks: list[Any] = tasks_for(y)
    if measure is not None:
        own = measure_named(measure).tasks
        has_numbers = target_cells(y, None, "Each learner").dtype.kind in "iuf"
        tasks = list(own) if has_numbers else [task for task in tasks if task in own]
    able = {task: [_can_do(model, task) for model in models.values()] for task in tasks}
    possible = [task for task in tasks if any(able[task])] or tasks
    return sorted(possible, key=lambda task: not all(able[task]))


def learner_for(model: Any, task: Task) -> Learner:
    learner = as_learner(from_weka(model, task) if isinstance(model, str) else model)
    if learner._task != task:
        raise OptionError(f"{learner._name} is a {learner._role}, but the task is {task}.")
    return learner._fresh()


def warn_of_votes(models: Mapping[str, Any], n_classes: int) -> None:
    """Name the classifiers whose outputs are not probabilities."""
    for model in models.values():
        if _can_do(model, "classification"):
            warn_of_caveat(learner_for(model, "classification")._probability_caveat(n_classes))


def _can_do(model: Any, task: Task) -> bool:
    try:
        learner_for(model, task)
    except OptionError:
        return False
    return True


def _named(given: Any, what: str, name_of: Callable[[Any], str]) -> dict[str, Any]:
    if isinstance(given, Mapping):
        named = {str(name): item for name, item in given.items()}
    else:
        named, counts = {}, Counter[str]()
        for item in given if isinstance(given, list | tuple) else [given]:
            name = name_of(item)
            counts[name] += 1
            named[name if counts[name] == 1 else f"{name} ({counts[name]})"] = item
    if not named:
        raise OptionError(f"Give at least one {what}.")
    return named
