"""Encoding the target, and giving labels back as they came."""

import warnings
from dataclasses import replace
from typing import Any, Literal

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd
from sklearn.exceptions import DataConversionWarning

from pukeko.core.arrays import Floats, Labels
from pukeko.core.data.alignment import require_aligned
from pukeko.core.data.cells import as_pandas, decode_cells, encode_cells, encode_cells_like
from pukeko.core.data.encoding import encode, encode_weights, with_conventions
from pukeko.core.data.schema import Column
from pukeko.core.data.strings import plain_kind
from pukeko.core.errors import DataError, listing
from pukeko.core.table import Table

Task = Literal["classification", "regression"]

# Whole numbers are class labels if there are only a few of them, or each has many rows.
_FEW_CLASSES = 30
_CODED_CLASSES = 10  # with so few, a learner that does both tasks classifies
_ROWS_PER_CLASS = 10
_MOST_LONE_CLASSES = 1000

_LARGEST_TARGET = 1e100  # weighted sums of squares must stay finite


def encode_examples(X: Any, y: Any, sample_weight: Any, task: Task, reader: str) -> Table:
    """Encode predictors, target and weights for the learner called `reader`."""
    require_aligned(X=X, y=y, sample_weight=sample_weight)
    table = encode(X)
    cells = target_cells(y, len(table), reader)
    name = "class" if cells.name is None else str(cells.name)
    target, values = encode_cells(cells, name)
    if task == "regression" and target.kind != "numeric":
        target, values = _as_numbers(cells, target, reader)
    _refuse_extremes(values, name)
    if task == "classification" and not target.is_nominal:
        target, values = _as_classes(cells, name, values, reader)
    elif target.is_nominal and isinstance(y, np.ndarray) and y.dtype.kind == "U":
        target = replace(target, dtype=y.dtype.str)
    _refuse_ids(target, values)
    origin = getattr(y, "attrs", {})
    if cells.dtype == "category" and not _order_is_given(cells, origin):
        target = replace(target, is_unordered=True)
    table = _as_in_file(table.with_target(values, target), origin)
    return table.with_weights(encode_weights(sample_weight, len(table)))


def _order_is_given(cells: pd.Series, origin: dict[str, Any]) -> bool:
    """Whether the categories are ordered, are ascending numbers, or stand as their file has them.

    Any other order may be an accident, such as the alphabet's after `astype("category")`.
    """
    labels = cells.cat.categories
    if cells.cat.ordered or (labels.dtype.kind in "biufmM" and labels.is_monotonic_increasing):
        return True
    return labels.tolist() == [own for own in origin.get("declared_classes", ()) if own in labels]


def _as_in_file(table: Table, origin: dict[str, Any]) -> Table:
    """Keep what `read` noted of a target: the name of its table, and the column that follows it."""
    target = replace(table.target, relation=str(origin.get("relation", "")))
    if target.is_unordered and target.dtype == "object" and not origin.get("is_declared", True):
        target = replace(target, kind="text")
    if origin.get("next_column") in table.schema.names:
        table = table.with_target_at(table.schema.names.index(origin["next_column"]))
    return with_conventions(table, origin).with_target(table.y, target)


def encode_target_like(y: Any, n_rows: int, target: Column, reader: str) -> Floats:
    """Encode further targets as `target` was encoded."""
    values, unseen = encode_cells_like(target_cells(y, n_rows, reader), target)
    if unseen:
        raise DataError(
            f"The target has the class(es) {listing(unseen)}, but {reader} knows only "
            f"{listing(target.texts)}. Correct the labels, or declare them in the training data."
        )
    _refuse_extremes(values, target.name)
    return values


def natural_task(y: Any) -> Task:
    """The task that a target suggests: labels and a few whole numbers are classes."""
    cells = target_cells(y, None, "The estimator")
    target, _ = encode_cells(cells, "class")
    is_coded = cells.dtype.kind in "iu" and cells.nunique() <= _CODED_CLASSES
    is_labels = target.is_nominal and not _spells_measurements(target)
    return "classification" if is_labels or is_coded else "regression"


def _spells_measurements(target: Column) -> bool:
    return target.kind == "text" and plain_kind(target.texts) == "numeric"


def label_array(target: Column) -> Labels:
    """The declared classes, as an array of the type that `y` had."""
    if target.dtype == "object":
        return np.fromiter(target.labels, dtype=object)
    return np.array(target.labels, dtype=target.dtype)


def target_cells(y: Any, n_rows: int | None, reader: str) -> pd.Series:
    if y is None:
        raise DataError(f"{reader} requires y to be passed, but the target y is None.")
    foreign = (
        None if isinstance(y, pd.Series) else nw.from_native(y, series_only=True, pass_through=True)
    )
    if isinstance(foreign, nw.Series):
        y = as_pandas(foreign)
    elif not isinstance(y, pd.Series | pd.Categorical | pd.Index):
        y = _flatten(np.array(y, dtype=object) if isinstance(y, list | tuple) else np.asarray(y))
    if n_rows not in (None, len(y)):
        raise DataError(f"X has {n_rows} rows, but y has {len(y)}. Give one target for each row.")
    cells = pd.Series(y)
    return cells.infer_objects() if cells.dtype == object else cells


def _flatten(y: Labels) -> Labels:
    if y.ndim == 2 and y.shape[1] == 1:
        message = "A column-vector y was passed when a 1d array was expected."
        warnings.warn(message, DataConversionWarning, stacklevel=5)
        return y[:, 0]
    if y.ndim != 1:
        raise DataError(
            f"y should be a 1d array, but has shape {y.shape}. Fit one model for each target."
        )
    return y


def _refuse_extremes(values: Floats, name: str) -> None:
    if not (bad := np.flatnonzero(np.abs(values) > _LARGEST_TARGET)).size:
        return
    if np.isinf(values[bad[0]]):
        raise DataError(
            f"The target {name!r} is infinite in row {bad[0] + 1}. "
            "Replace infinity with a finite number, or with NaN for a missing value."
        )
    raise DataError(
        f"The target {name!r} is {values[bad[0]]:g} in row {bad[0] + 1}, and errors beyond "
        f"{_LARGEST_TARGET:g} cannot be squared and summed. Rescale it, or take its logarithm."
    )


def _refuse_ids(target: Column, values: Floats) -> None:
    """Nothing can be learned of an id, and models and results grow with the square of its rows."""
    if len(target.labels) <= _MOST_LONE_CLASSES:
        return
    counts = np.bincount(values[~np.isnan(values)].astype(np.int64))
    n_lone = np.count_nonzero(counts == 1)
    if n_lone > _MOST_LONE_CLASSES and 2 * n_lone > counts.sum():
        raise DataError(
            f"The target {target.name!r} looks like an id: {n_lone:,} of its {counts.sum():,} rows "
            f"have a class of their own, and the limit is {_MOST_LONE_CLASSES:,}. Choose another "
            "target (--target), or merge classes."
        )


def _as_numbers(cells: pd.Series, target: Column, reader: str) -> tuple[Column, Floats]:
    if target.kind == "date":
        return Column(target.name), encode_cells_like(cells, target)[0]
    if _spells_measurements(target):
        return Column(target.name), encode_cells_like(cells, Column(target.name))[0]
    if cells.dtype.kind == "b":
        return Column(target.name), cells.to_numpy(np.float64, na_value=np.nan)
    raise DataError(
        f"{reader} predicts numbers, but the target {target.name!r} holds labels "
        f"({listing(target.texts)}). Use a classifier such as SMO, or choose another target."
    )


def _as_classes(cells: pd.Series, name: str, values: Floats, reader: str) -> tuple[Column, Floats]:
    distinct = np.unique(values[~np.isnan(values)])
    most = max(_FEW_CLASSES, len(values) // _ROWS_PER_CLASS)
    if len(distinct) > most or (distinct % 1).any():
        raise DataError(
            f"{reader} predicts classes, but the target {name!r} is continuous, with "
            f"{len(distinct)} different numbers. Use a regressor such as SMOreg or, if the "
            "numbers are labels, make the column categorical."
        )
    return encode_cells(cells.astype("category"), name)


def encode_labels(distinct: pd.Series) -> Column:
    """A target that has these classes, listed in this order."""
    cells = pd.Series(pd.Categorical(distinct, categories=distinct.dropna()))
    target = encode_cells(cells, str(distinct.name))[0]
    return replace(target, is_unordered=not _order_is_given(cells, {}))


def decode_target(table: Table) -> Any:
    """The labels themselves, or the numbers. Classes with holes come as a categorical."""
    if not table.target.is_nominal:
        return table.y.copy()
    if np.isnan(table.y).any():
        return decode_cells(table.y, replace(table.target, kind="nominal"))
    return label_array(table.target)[table.classes]
