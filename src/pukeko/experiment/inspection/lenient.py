"""Encoding a table that training may refuse, since those are the tables that most need a look."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from pukeko.core.data.cells import encode_cells
from pukeko.core.data.encoding import encode, encode_weights, with_conventions
from pukeko.core.data.target import Task, encode_examples, natural_task
from pukeko.core.errors import DataError, listing
from pukeko.core.table import Table
from pukeko.io.dataset import Dataset


def encoded(data: Dataset, task: Task | None) -> tuple[Table, list[str]]:
    """The table as training would have it or, failing that, mended; and notes on the mending."""
    try:
        return _as_in_training(data.X, data.y, data.weights, task), []
    except DataError as error:
        notes = [f"Training would refuse this table. {error}"]
    X = _mended_matrix(data.X, notes) if sparse.issparse(data.X) else _mended_frame(data.X, notes)
    y = _mended_frame(data.y.to_frame(), notes).iloc[:, 0]
    table = with_conventions(encode(X), data.y.attrs)
    with suppress(DataError):
        return _as_in_training(X, y, data.weights, task), notes
    with suppress(DataError):
        table = table.with_weights(encode_weights(data.weights, len(table)))
    target, values = encode_cells(y, str(data.y.name))
    if target.kind == "date":
        target = replace(target, kind="numeric")
    return table.with_target(values, target), notes


def _as_in_training(X: Any, y: pd.Series, weights: Any, task: Task | None) -> Table:
    return encode_examples(X, y, weights, task or natural_task(y), "A learner")


def _mended_matrix(X: Any, notes: list[str]) -> Any:
    matrix = sparse.csr_matrix(X, dtype=float, copy=True)
    matrix.feature_names = getattr(X, "feature_names", None)
    if (is_infinite := np.isinf(matrix.data)).any():
        matrix.data[is_infinite] = np.nan
        notes.append(f"{is_infinite.sum():,} infinite cell(s) are counted as missing here.")
    return matrix


def _mended_frame(frame: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    columns, infinite = {}, []
    for name, (_, cells) in zip(distinct_names(frame), frame.items()):
        try:
            is_infinite = np.isinf(encode_cells(cells, name)[1])
        except DataError:  # lists, say
            cells, is_infinite = cells.map(str, na_action="ignore"), np.zeros(len(cells), np.bool_)
        if is_infinite.any():
            cells = cells.mask(is_infinite)
            infinite.append(name)
        columns[name] = cells.reset_index(drop=True)
    if infinite:
        notes.append(f"The infinite cells of {listing(infinite)} are counted as missing here.")
    mended = pd.DataFrame(columns, pd.RangeIndex(len(frame)))
    mended.attrs = frame.attrs
    return mended


def distinct_names(frame: pd.DataFrame) -> list[str]:
    """A name that is taken gets its column's number."""
    names = pd.Index(map(str, frame.columns))
    repeats = enumerate(zip(names, names.duplicated()))
    return [f"{name} ({place + 1})" if is_taken else name for place, (name, is_taken) in repeats]
