"""Keeping training data out of model files, and telling what has to stay in.

A schema lists every label of every column that was given, such as e-mail addresses that a filter
then drops. Each part of a model declares which labels it needs, and the file has stand-ins for the
others. Parts share their Column objects, so columns are told apart by identity.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

from pukeko.core.data.schema import Column
from pukeko.core.filter import Filter
from pukeko.core.learner import Learner
from pukeko.core.model.estimator import Estimator
from pukeko.core.model.foreign import Foreign
from pukeko.store.checks import declared_fields

Link = tuple[Column, Column]
"""A column, and one that is made of it."""


def rows_held(model: Any) -> dict[str, str]:
    """What is kept of the training rows, by the names of the parts that keep something."""
    holders = (part for part in _parts([model]) if isinstance(part, Estimator))
    return {part._name: part._holds_rows for part in holders if part._holds_rows}


def stand_ins(model: Any) -> dict[int, Any]:
    """What to store in the place of each column or range that says too much, by its `id`."""
    parts = list(_parts([model]))
    estimators = [part for part in parts if isinstance(part, Estimator)]
    filters = [part for part in parts if isinstance(part, Filter)]
    lines = [[model], *(_steps(part) for part in parts if isinstance(part, Pipeline))]
    sources = [link for step in filters for link in step._sources()]
    handovers = [link for steps in lines for link in _handovers(steps)]

    for_words = _with_origins(
        (column for part in estimators for column in part._words_needed()), handovers
    )
    # Only where a user's cells come in is their text at hand without the labels.
    given = {
        id(c) for steps in lines for own in steps if _is_ours(own) for c in own._schema.columns
    }
    derived = (column for key, column in for_words.items() if key not in given)
    outputs = (column for steps in lines for column in _outputs(steps))
    needed = _with_origins([*_labels_read(estimators), *derived, *outputs], sources + handovers)

    fills = {(id(column), code) for step in filters for column, code in step._fills()}
    fills = {(key, code) for key, code in fills if key in for_words}
    names = {
        made.name: f"{source.name}=<{number}>"
        for number, (source, made) in enumerate(sources)
        if id(source) not in needed
    }
    spare = (part for part in parts if isinstance(part, Column) and id(part) not in needed)
    ranges = {
        id(part._extents): part._extents.only(
            np.array([id(c) in needed for c in part._schema.columns])
        )
        for part in estimators
        if hasattr(part, "_extents")
    }
    return {id(column): _stand_in(column, names, fills) for column in spare} | ranges


def _stand_in(column: Column, names: dict[str, str], fills: set[tuple[int, int]]) -> Column:
    """With as many labels, so that every array still fits. A text that fills gaps is needed."""
    name = names.get(column.name, column.name)
    if column.lacks_labels or not column.is_nominal:
        return replace(column, name=name)
    labels = tuple(
        text if (id(column), code) in fills else f"<{code}>"
        for code, text in enumerate(column.texts)
    )
    return replace(column, name=name, labels=labels, dtype="object", is_withheld=True)


def _labels_read(estimators: list[Estimator]) -> Iterator[Column]:
    lists = {id(columns): columns for columns in (part._labels_needed() for part in estimators)}
    for columns in lists.values():
        yield from columns
    yield from (part._target for part in estimators)
    # A learner's own filters make columns that it reads too.
    own = (part for part in estimators if not isinstance(part, Foreign))
    readers = [part for part in own if isinstance(part, Learner) and part._reads_labels]
    yield from (part for part in _parts(readers) if isinstance(part, Column))


def _with_origins(columns: Iterable[Column], links: list[Link]) -> dict[int, Column]:
    found = {id(column): column for column in columns}
    while more := {id(a): a for a, b in links if id(b) in found and id(a) not in found}:
        found |= more
    return found


def _steps(pipeline: Pipeline) -> list[Any]:
    return [step for _, step in pipeline.steps]


def _handovers(steps: list[Any]) -> Iterator[Link]:
    """In a Pipeline, a step finds the columns of the one before it by name."""
    for before, after in pairwise(steps):
        if isinstance(before, Filter) and _is_ours(after):
            taken = dict(zip(after._schema.names, after._schema.columns))
            made = before._schema_out.columns
            for place, column in enumerate(made):
                if not after._schema.named and len(after._schema) == len(made):
                    yield column, after._schema[place]
                elif column.name in taken:
                    yield column, taken[column.name]


def _outputs(steps: list[Any]) -> Iterator[Column]:
    """The columns that filters give to the user, or to a foreign step."""
    for before, after in pairwise([*steps, None]):
        if isinstance(before, Filter) and not _is_ours(after):
            yield from before._schema_out.columns


def _is_ours(step: Any) -> bool:
    return isinstance(step, Estimator) and step.__sklearn_is_fitted__()


def _parts(roots: Iterable[Any]) -> Iterator[Any]:
    """Each fitted object among them and inside them, once."""
    waiting, seen = list(roots), set()
    while waiting:
        value = waiting.pop()
        if id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, Column):
            yield value
        elif isinstance(value, Pipeline):
            yield value
            waiting += _steps(value)
        elif fields := declared_fields(value):
            yield value
            waiting += (getattr(value, name) for name in fields)
        elif isinstance(value, list | tuple):
            waiting += value
