"""Reading the results files of the first release: its figures, and its digests of learners.

For a learner without a scheme string it hashed the pickle, and so the modules of its classes and
the set of their options. `classes_1.json` has both as they were.
"""

import json
import pickle
from functools import cache
from importlib.resources import files
from typing import Any

from joblib.hashing import NumpyHasher

from pukeko.core.model.component import Component
from pukeko.core.stored import is_own

_AVERAGES = {name: f"weighted_{name}" for name in ("precision", "recall", "f_measure", "prc_area")}
_ERRORS = ("mae", "rmse", "relative_absolute_error", "root_relative_squared_error")


def figures_from_1(figures: dict[str, Any]) -> dict[str, Any]:
    """Averages had the names that now mean one class, and undefined figures were left out."""
    of_classes = ("kappa", *_AVERAGES.values(), "mcc", "roc_area")
    computed = (*(of_classes if "accuracy" in figures else ("correlation",)), *_ERRORS)
    renamed = {_AVERAGES.get(name, name): value for name, value in figures.items()}
    return renamed | {name: None for name in computed if name not in renamed}


class _NewerError(Exception):
    """The learner uses something that the first release did not have."""


def pickle_hash(learner: Component) -> str | None:
    try:
        return _FirstHasher().hash(learner)
    except (_NewerError, pickle.PicklingError, AttributeError, TypeError):
        return None


class _FirstHasher(NumpyHasher):
    def save(self, value: Any) -> None:
        if id(value) in self.memo:
            super().save(value)
        elif isinstance(value, type) and issubclass(value, Component) and is_own(value):
            self.write(pickle.GLOBAL + f"{_as_it_was(value)[0]}\n{value.__name__}\n".encode())
            self.memoize(value)
        elif isinstance(value, Component) and is_own(type(value)):
            build: Any = value.__reduce_ex__(self.proto)[0]
            self.save_reduce(build, (type(value),), _first_state(value) or None, obj=value)
        else:
            super().save(value)


def _first_state(part: Component) -> dict[str, Any]:
    later = part._options.keys() - set(_as_it_was(type(part))[1].split())
    if not all(part._options[name].is_default(getattr(part, name)) for name in later):
        raise _NewerError
    return {name: value for name, value in vars(part).items() if name not in later}


def _as_it_was(kind: type) -> list[str]:
    """Its module, and its options."""
    if kind.__name__ not in _classes():
        raise _NewerError
    return _classes()[kind.__name__]


@cache
def _classes() -> dict[str, list[str]]:
    return json.loads((files(__package__) / "classes_1.json").read_text("utf-8"))
