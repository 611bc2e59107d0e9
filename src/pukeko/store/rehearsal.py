"""Checking that the parts of a loaded model fit each other, by predicting empty tables."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from pukeko.core.data.schema import Schema
from pukeko.core.errors import PukekoError
from pukeko.core.learner import Learner
from pukeko.core.model.estimator import Estimator
from pukeko.core.model.foreign import Foreign
from pukeko.core.table import Table
from pukeko.store.soundness import agree


def rehearse(objects: Sequence[Any]) -> None:
    """Every part checks what it is handed, and what it hands back. Without rows, that is safe."""
    parts: list[Any] = [part for part in objects if isinstance(part, Estimator)]
    steps = [
        (part, "_predict" if isinstance(part, Learner) else "_transform")
        for part in parts
        if part.__sklearn_is_fitted__()
    ]
    for part in parts:  # one that is not fitted was not checked, and must never predict
        vars(part).update(_predict=None, _transform=None, _classify=None)
    for part, name in steps:
        del vars(part)["_classify"]
        vars(part)[name] = _guarded(part, getattr(type(part), name))
    for part, name in steps:
        vars(part)[name](_no_rows(part._schema))
    for part in parts:
        for name in ("_predict", "_transform", "_classify"):
            vars(part).pop(name, None)
    if steps and not any(isinstance(part, Foreign) for part in parts):
        # Now rows are safe too. They show up an empty list where a number belongs.
        whole, name = steps[-1]
        blank = Table(np.full((2, len(whole._schema)), np.nan), whole._schema)
        with suppress(PukekoError):
            getattr(whole, name)(blank)


def _guarded(part: Any, step: Callable[[Any, Table], Any]) -> Callable[[Table], Any]:
    n_classes = len(part._target.labels)
    shape = (0, n_classes) if n_classes else (0,)

    def run(table: Table) -> Any:
        _require(part, _has(table, part._schema))
        if isinstance(part, Learner):
            outputs = np.empty(shape) if isinstance(part, Foreign) else step(part, table)
            _require(part, outputs.shape == shape and outputs.dtype == np.float64)
            return outputs
        output = _no_rows(part._schema_out) if isinstance(part, Foreign) else step(part, table)
        _require(part, _has(output, part._schema_out))
        return output

    return run


def _no_rows(schema: Schema) -> Table:
    return Table(np.empty((0, len(schema))), schema)


def _has(table: Table, schema: Schema) -> bool:
    return table.matrix.shape == (0, len(schema)) and agree(table.schema, schema)


def _require(part: Any, holds: bool) -> None:
    if not holds:
        raise ValueError(f"a {type(part).__name__} does not fit the parts around it")
