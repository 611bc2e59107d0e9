"""Learners and data sets as users list them, each under a name."""

from collections import Counter
from collections.abc import Callable, Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from pukeko.core.data.target import Task
from pukeko.core.errors import OptionError
from pukeko.core.learner import Learner
from pukeko.core.model.foreign import as_learner
from pukeko.core.model.scheme import short_scheme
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


def common_task(models: Mapping[str, Any], y: Any) -> Task:
    """The one that the target suggests, unless no learner can do that."""
    tasks: list[Any] = tasks_for(y)
    return next(task for task in tasks if any(_can_do(model, task) for model in models.values()))


def learner_for(model: Any, task: Task) -> Learner:
    learner = as_learner(from_weka(model, task) if isinstance(model, str) else model)
    if learner._task != task:
        raise OptionError(f"{learner._name} is a {learner._role}, but the task is {task}.")
    return learner._fresh()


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
