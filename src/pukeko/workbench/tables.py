"""From a table's setup to its rows, and changing a setup."""

from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

import pukeko
from pukeko.core.data.target import Task, natural_task
from pukeko.core.runtime.threads import kept_property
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
            self.data = pukeko.edit(read, setup.edits, setup.task)
            self.task: Task = setup.task or natural_task(self.data.y)
            self.shown = pukeko.preview(self.data, setup.filters, self.task)
        self.notes = [folder.without_paths(note) for note in (*notes, *heard)]

    @kept_property
    def inspection(self) -> Any:
        return pukeko.inspect(self.data, task=self.task)

    @kept_property
    def shown_inspection(self) -> Any:
        if self.shown is self.data:
            return self.inspection
        return pukeko.inspect(self.shown, task=self.task)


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
