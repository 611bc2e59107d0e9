"""Digests that tell whether stored results belong to this data and this learner."""

import hashlib
import json
import pickle
from collections.abc import Iterator
from typing import Any

import joblib
import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.errors import OptionError
from pukeko.core.learner import Learner
from pukeko.core.model.scheme import scheme_if_any
from pukeko.core.table import Table


def data_digest(table: Table, costs: Floats | None) -> str:
    columns = (*table.schema.columns, table.target)
    header = [[c.name, c.kind, c.texts, c.after_target] for c in columns]
    matrix = table.matrix
    cells = [matrix.indptr, matrix.indices, matrix.data] if table.is_sparse else table.columns
    digest = hashlib.sha256(json.dumps(header).encode())
    for array in (*cells, table.y, table.weights, np.empty(0) if costs is None else costs):
        numbers = np.asarray(array, "<f8")
        digest.update(np.where(np.isnan(numbers), np.nan, numbers).tobytes())  # NaNs differ in bits
    return digest.hexdigest()


def learner_digest(learner: Learner, table: Table) -> str:
    try:
        options = scheme_if_any(learner) or joblib.hash(learner)
    except (pickle.PicklingError, AttributeError, TypeError):
        raise OptionError(
            f"{learner._name} holds a lambda or the like, so a results file could not tell if it "
            "changed. Define that at the top of a module, or keep no results file."
        ) from None
    digest = hashlib.sha256(f"{learner._task} {options}".encode(errors="backslashreplace"))
    for content in _files_read(learner, table):
        digest.update(content)
    return digest.hexdigest()


def _files_read(part: Any, table: Table) -> Iterator[bytes]:
    if hasattr(part, "_cost_file") and (path := part._cost_file(table)) and path.is_file():
        yield path.read_bytes()
    for inner in getattr(part, "_parts", tuple)():
        yield from _files_read(inner, table)
