"""Digests that tell whether stored results belong to this data and this learner."""

import hashlib
import json
import pickle
from typing import Any

import joblib
import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.errors import OptionError
from pukeko.core.learner import Learner
from pukeko.core.model.component import Component
from pukeko.core.model.scheme import scheme_if_any
from pukeko.core.table import GROUPS, TIMES, Table
from pukeko.store.migrations.results import pickle_hash


def data_digest(table: Table, costs: Floats | None, split: float | None = None) -> str:
    columns = (*table.schema.columns, table.target)
    header = [[c.name, c.kind, c.texts, c.after_target] for c in columns]
    matrix = table.matrix
    cells = [matrix.indptr, matrix.indices, matrix.data] if table.is_sparse else table.columns
    digest = hashlib.sha256(json.dumps(header).encode())
    for place in np.flatnonzero(table.schema.is_free_text):
        digest.update(json.dumps(table.notes[table.schema[place].name].tolist()).encode())
    for array in (*cells, table.y, table.weights, np.empty(0) if costs is None else costs):
        numbers = np.asarray(array, "<f8")
        digest.update(np.where(np.isnan(numbers), np.nan, numbers).tobytes())  # NaNs differ in bits
    for key in (GROUPS, TIMES):
        if key in table.notes:
            digest.update(repr(key).encode() + np.asarray(table.notes[key], "<f8").tobytes())
    if split is not None:
        digest.update(f"split {float(split)}".encode())
    return digest.hexdigest()


def learner_digests(learner: Learner, table: Table) -> list[str]:
    """The digest under which its folds are stored, and then any that earlier releases used."""
    if scheme := scheme_if_any(learner):
        return [_digest(learner, scheme, table)]
    try:
        recipe = json.dumps(_recipe(learner))
    except (pickle.PicklingError, AttributeError, TypeError):
        raise OptionError(
            f"{learner._name} holds a lambda or the like, so a results file could not tell if it "
            "changed. Define that at the top of a module, or keep no results file."
        ) from None
    return [_digest(learner, text, table) for text in (recipe, pickle_hash(learner)) if text]


def _digest(learner: Learner, options: str, table: Table) -> str:
    digest = hashlib.sha256(f"{learner._task} {options}".encode(errors="backslashreplace"))
    for path in learner._files_read(table):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def _recipe(value: Any) -> Any:
    """Class names and parameters. A class may move, or gain an option, and this stays the same."""
    if isinstance(value, Component):
        params = {name: getattr(value, name) for name in value._options}
        defaults = {name: _recipe(option.default) for name, option in value._options.items()}
        changed = {name: own for name, own in params.items() if _recipe(own) != defaults[name]}
        return [type(value).__name__, _recipe(changed)]
    if hasattr(value, "get_params") and not isinstance(value, type):
        library = type(value).__module__.partition(".")[0]
        return [f"{library}.{type(value).__name__}", _recipe(value.get_params(deep=False))]
    if isinstance(value, dict):
        return {"items": sorted(([_recipe(k), _recipe(v)] for k, v in value.items()), key=str)}
    if isinstance(value, list | tuple):
        return [_recipe(item) for item in value]
    return (
        value
        if isinstance(value, bool | int | float | str | None)
        else {"hash": joblib.hash(value)}
    )
