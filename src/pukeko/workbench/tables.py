"""From a table's setup to its rows, and changing a setup."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

import pukeko
from pukeko.core.data.target import Task, natural_task
from pukeko.core.errors import OptionError
from pukeko.core.model.scheme import short_scheme
from pukeko.core.runtime.threads import kept_property
from pukeko.experiment.editing import is_edit
from pukeko.experiment.filtering import filter_from
from pukeko.filters.rows._base import RowFilter
from pukeko.io.dataset import Dataset
from pukeko.io.sources import read_examples
from pukeko.workbench.folder import Folder
from pukeko.workbench.listening import hearing
from pukeko.workbench.records import Choices, Setup

MOST_COLUMNS = 200
"""Of a wider table, the page shows only so many."""


class Loaded:
    """`data` is what runs get. `shown` has been through the filters too, to be looked at."""

    def __init__(self, folder: Folder, setup: Setup) -> None:
        choices = Choices(target=setup.target, reading=setup.reading).model_dump_json()
        read, notes = _read(folder.path_of(setup.source), choices)
        with hearing() as heard:
            self.data = pukeko.edit(read, setup.edits)
            self.shown = pukeko.preview(self.data, setup.filters)
        self.notes = [folder.without_paths(note) for note in (*notes, *heard)]
        self.task: Task = setup.task or natural_task(self.data.y)

    @kept_property
    def inspection(self) -> Any:
        return pukeko.inspect(self.data, task=self.task)

    @kept_property
    def shown_inspection(self) -> Any:
        return (
            self.inspection
            if self.shown is self.data
            else pukeko.inspect(self.shown, task=self.task)
        )


def loaded(folder: Folder, setup: Setup) -> Loaded:
    return _loaded(folder, setup.model_dump_json())


@lru_cache(maxsize=4)
def _loaded(folder: Folder, setup: str) -> Loaded:
    return Loaded(folder, Setup.model_validate_json(setup))


@lru_cache(maxsize=2)
def _read(path: str, choices: str) -> tuple[Dataset, list[str]]:
    given = Choices.model_validate_json(choices)
    options: dict[str, Any] = given.reading
    with hearing() as heard:
        return read_examples(path, given.target, **options), heard


def names_in_order(data: Dataset) -> list[str]:
    """With the target where it stood, as the ranges of filters count them."""
    names, following = data.feature_names, data.y.attrs.get("next_column")
    names.insert(names.index(following) if following in names else len(names), str(data.y.name))
    return names


def rows_at(data: Dataset, rows: Any) -> pd.DataFrame:
    """Indexed by their numbers, from 1."""
    rows, target = np.asarray(rows, np.int64), str(data.y.name)
    if sparse.issparse(data.X):
        cells = data.X[rows][:, :MOST_COLUMNS].toarray()
        frame = pd.DataFrame(cells, rows + 1, data.feature_names[:MOST_COLUMNS])
    else:
        frame = data.X.iloc[rows, :MOST_COLUMNS].set_axis(rows + 1)
    place = min(names_in_order(data).index(target), frame.shape[1])
    frame.insert(place, target, data.y.iloc[rows].set_axis(rows + 1))
    return frame


def with_filter(folder: Folder, setup: Setup, scheme: str) -> Setup:
    """As an edit if it defines the problem, and comes before all that are refitted."""
    table = loaded(folder, setup)
    step = filter_from(scheme, [table.task])
    if not is_edit(table.shown, step) or (setup.filters and step._chooses_rows):
        return setup.but(filters=[*setup.filters, short_scheme(step)])
    if setup.filters:
        raise OptionError(
            f"{step._name} changes the target, so it must come before the filters that are "
            "refitted in each fold. Undo those first."
        )
    return setup.but(edits=[*setup.edits, short_scheme(step)])


def without_rows(folder: Folder, setup: Setup, numbers: Sequence[int]) -> Setup:
    table = loaded(folder, setup)
    steps = [filter_from(scheme, [table.task]) for scheme in setup.filters]
    if len(table.shown.y) != len(table.data.y) or any(map(_moves_rows, steps)):
        raise OptionError(
            "A filter has changed the rows, so these are not the file's. Undo it first."
        )
    return setup.but(edits=[*setup.edits, f"RemoveRange -R {as_range(numbers)}"])


def without_columns(folder: Folder, setup: Setup, names: Sequence[str]) -> Setup:
    """They are left out in reading, unless that would shift the columns that a filter counts."""
    order = names_in_order(shown := loaded(folder, setup).shown)
    if not set(names) <= set(shown.feature_names):
        raise OptionError("Only predictors can be removed. To remove the target, choose another.")
    if setup.edits or setup.filters:
        scheme = f"Remove -R {as_range([order.index(name) + 1 for name in names])}"
        return setup.but(filters=[*setup.filters, scheme])
    dropped: Any = setup.reading.get("drop", [])
    return setup.but(reading=setup.reading | {"drop": [*dropped, *names]})


def as_range(numbers: Sequence[int]) -> str:
    """
    >>> as_range([7, 1, 2, 3])
    '1-3,7'
    """
    runs = groupby(enumerate(sorted(set(numbers))), key=lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ",".join(f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans)


def _moves_rows(step: Any) -> bool:
    return isinstance(step, RowFilter) or any(map(_moves_rows, step._parts()))
