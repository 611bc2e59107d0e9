"""The option of the filters that train a learner, which lives in a higher layer."""

from importlib import import_module
from typing import Any

from pukeko.core.errors import DataError
from pukeko.core.learner import Learner
from pukeko.core.model.foreign import as_learner
from pukeko.core.options import nested
from pukeko.core.table import Table


def _zero_r(name: str = "ZeroRClassifier") -> Learner:
    return getattr(import_module("pukeko.simple"), name)()


def learner_option(help: str) -> Any:
    return nested("-W", help, "learner", _zero_r, positional=True)


def learner_for(estimator: Any, table: Table) -> Learner:
    """An unfitted copy. ZeroR takes whichever task the table has."""
    if estimator is None or getattr(estimator, "_weka_name", "").endswith(".ZeroR"):
        return _zero_r("ZeroRClassifier" if table.target.is_nominal else "ZeroRRegressor")
    learner = as_learner(estimator)._fresh()
    if (learner._role == "classifier") != table.target.is_nominal:
        holds = "labels" if table.target.is_nominal else "numbers"
        raise DataError(
            f"{learner._name} is a {learner._role}, but {table.target.name!r} holds {holds}. "
            "Choose a learner that suits it."
        )
    return learner
