"""Folds from a scikit-learn splitter, or from a list of the positions that one gives."""

from typing import Any

import numpy as np

from pukeko.core.data.target import decode_target
from pukeko.core.errors import DataError
from pukeko.core.table import GROUPS, Table
from pukeko.evaluation.folds import Fold


def is_splitter(cv: Any) -> bool:
    if isinstance(cv, list | tuple):
        return all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in cv)
    return hasattr(cv, "get_n_splits") and not isinstance(cv, type)


def splitter_name(splitter: Any) -> str:
    return type(splitter).__name__ if hasattr(splitter, "split") else "The list of splits"


def folds_from(splitter: Any, table: Table) -> list[Fold]:
    name, groups = splitter_name(splitter), table.notes.get(GROUPS)
    has_holes = table.target.is_nominal and np.isnan(table.y).any()
    y = np.nan_to_num(table.y, nan=-1) if has_holes else decode_target(table)
    try:
        pairs = splitter
        if hasattr(splitter, "split"):
            pairs = splitter.split(np.empty((len(table), 1)), y, groups)
        parts = [Fold(*map(_positions, pair)) for pair in pairs]
    except ValueError as error:
        remedy = "Ask for fewer splits"
        if groups is None:
            remedy += ", or pass groups"
        raise DataError(f"{name} cannot split the rows: {error} {remedy}.") from None
    halves = [rows for part in parts for rows in part]
    if not parts or not all(len(r) and 0 <= r.min() <= r.max() < len(table) for r in halves):
        raise DataError(
            f"{name} gave an empty part, or rows beyond the {len(table)} that it was to split. "
            "Drop any rows without a target or a weight before you define the splits."
        )
    return parts


def _positions(rows: Any) -> np.ndarray:
    rows = np.asarray(rows).ravel()
    return np.flatnonzero(rows) if rows.dtype == np.bool_ else rows.astype(np.int64)
