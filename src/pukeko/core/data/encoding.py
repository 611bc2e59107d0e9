"""From frames, arrays, lists and sparse matrices to Tables, and back."""

import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd
from scipy import sparse

from pukeko.core.arrays import Floats, Labels, Matrix
from pukeko.core.data.cells import (
    as_pandas,
    cell_texts,
    decode_cells,
    encode_cells_like,
    encode_predictor,
)
from pukeko.core.data.conventions import Conventions
from pukeko.core.data.marks import unmarked
from pukeko.core.data.schema import Column, Schema
from pukeko.core.data.spellings import respelled
from pukeko.core.data.statistics import column_values
from pukeko.core.errors import DataError, DataWarning, listing
from pukeko.core.runtime.threads import run_each
from pukeko.core.table import Table

_WEIGHT_RANGE = 1e30  # products of weights and squared errors must neither overflow nor vanish
_BLOCK, _BLOCKS_PER_JOB = 2**15, 64  # a block's size is in cells


def encode(X: Any) -> Table:
    """Encode training predictors, taking the schema from them."""
    data, names = unwrap(X)
    notes: dict[str, Labels] = {}
    if not _holds_only_numbers(data):
        declared = data.attrs.get("declared_strings", ())
        titles = names or Schema.of_array(data.shape[1]).names
        matrix = np.empty(data.shape, order="F")
        columns = []
        for j, (_, cells) in enumerate(data.items()):
            column, matrix[:, j] = encode_predictor(cells, titles[j], titles[j] in declared)
            if column.is_free_text:
                notes[column.name] = cell_texts(cells)
            columns.append(column)
        schema = Schema(tuple(columns), named=names is not None)
    else:
        matrix = _as_floats(data)
        schema = Schema.of_array(data.shape[1]) if names is None else Schema.of_numbers(names)
    refuse_repeats(schema.names)
    table = _checked(Table(matrix, schema).with_notes(notes))
    return with_conventions(table, X.attrs) if isinstance(X, pd.DataFrame) else table


def with_conventions(table: Table, attrs: Mapping[str, Any]) -> Table:
    """Keep what `read` noted of how the file was written."""
    if (conventions := Conventions.of(attrs)) == Conventions():
        return table
    if conventions.missing_numbers and not table.is_sparse:
        numbers = table.columns[~table.schema.is_nominal]
        if np.isin(numbers, conventions.missing_numbers).any():  # they are no longer the file's
            conventions = replace(conventions, missing=None)
    return table.with_predictors(table.matrix, replace(table.schema, conventions=conventions))


def encode_like(X: Any, schema: Schema, reader: str, reads_text: bool = False) -> Table:
    """Encode predictors for a model, `reader`, that was trained on `schema`.

    For a model that reads text, new text is no cause for a warning, and is kept in the notes.
    """
    data, names = unwrap(X)
    if names is not None and schema.named:
        data = _find_columns(data, names, schema.names)
    elif schema.ignored and data.shape[1] == len(schema.given_names):
        data = _columns_at(data, schema.given_places)
    elif data.shape[1] != len(schema):
        raise DataError(
            f"X has {data.shape[1]} features, but {reader} is expecting "
            f"{len(schema.given_names)} features as input. "
            "Give the columns that it was trained on, in the same order."
        )
    has_marks = bool(schema.conventions.missing) and not sparse.issparse(data)
    if schema.all_numbers and _holds_only_numbers(data) and not has_marks:
        return _checked(Table(_as_floats(data), schema))

    frame = pd.DataFrame(data.toarray() if sparse.issparse(data) else data)
    matrix = np.empty(frame.shape, order="F")
    strangers = []
    notes: dict[str, Labels] = {}
    for j, (column, (_, cells)) in enumerate(zip(schema.columns, frame.items())):
        cells = unmarked(cells, schema.conventions) if has_marks else cells
        matrix[:, j], unseen = encode_cells_like(cells, column)
        if unseen and schema.conventions.folds_case and not reads_text:
            matrix[:, j], unseen = encode_cells_like(_respelled(cells, unseen, column), column)
        if column.lacks_labels or (unseen and reads_text):
            notes[column.name] = cell_texts(cells)
        if unseen and not (reads_text and column.holds_text):
            strangers.append(f"{listing(unseen)} in column {column.name!r}")
    if strangers:
        message = f"Labels not seen in training count as missing: {'; '.join(strangers)}."
        warnings.warn(message, DataWarning, stacklevel=4)
    return _checked(Table(matrix, schema).with_notes(notes))


def _respelled(cells: pd.Series, unseen: list[Any], column: Column) -> pd.Series:
    known = respelled([label for label in unseen if isinstance(label, str)], column.texts)
    return cells.astype(object).map(lambda cell: known.get(cell, cell)) if known else cells


def decode(table: Table) -> Any:
    """The predictors in the form that they came in: a frame, an array or a sparse matrix."""
    if table.is_sparse:
        return sparse.csr_matrix(table.matrix, copy=True)
    schema = table.schema
    if schema.all_numbers and not schema.named:
        return table.matrix.copy()
    cells = {name: decode_column(table, j) for j, name in enumerate(schema.names)}
    frame = pd.DataFrame(cells, index=pd.RangeIndex(len(table)))
    if texts := [column.name for column in schema.columns if column.kind == "text"]:
        frame.attrs["declared_strings"] = texts  # so that the next step does not decide again
    return frame


def decode_column(table: Table, position: int) -> Any:
    column = table.schema[position]
    if column.name in table.notes and column.holds_text:
        return texts_of(table, position)
    return decode_cells(column_values(table, position), column)


def texts_of(table: Table, position: int) -> Labels:
    """The text of each cell of a nominal column, whether or not it is a label; or NaN."""
    column = table.schema[position]
    if column.is_free_text and column.name in table.notes:
        return table.notes[column.name].copy()
    labels = np.array([*column.texts, np.nan], dtype=object)
    codes = np.nan_to_num(column_values(table, position), nan=-1).astype(np.int64)
    texts = np.full(len(table), np.nan, object) if column.is_free_text else labels[codes]
    noted = table.notes.get(column.name, texts)
    return np.where(pd.isna(noted), texts, noted)


def encode_weights(sample_weight: Any, n_rows: int) -> Floats:
    if sample_weight is None:
        return np.ones(n_rows)
    try:
        weights = np.array(sample_weight, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise DataError(f"Row weights must be numbers: {error}.") from None
    if weights.shape != (n_rows,):
        raise DataError(
            f"sample_weight has shape {weights.shape}, but there are {n_rows} rows. "
            "Give one weight for each row."
        )
    if (bad := np.flatnonzero(~(np.isfinite(weights) & (weights >= 0)))).size:
        raise DataError(
            f"Row {bad[0] + 1} has weight {weights[bad[0]]}. Weights must be finite and not "
            "negative; use 0 to leave a row out."
        )
    if (largest := weights.max(initial=0)) and not 1 / _WEIGHT_RANGE <= largest <= _WEIGHT_RANGE:
        raise DataError(
            f"The largest row weight is {largest:g}, which is too extreme to compute with. "
            "Rescale the weights so that they average about 1."
        )
    return weights


def as_frame(X: Any) -> pd.DataFrame | None:
    """X as a pandas frame, if it is dense and its columns have names."""
    data, names = unwrap(X)
    return data if names is not None and isinstance(data, pd.DataFrame) else None


def unwrap(X: Any) -> tuple[Any, list[str] | None]:
    """X as a pandas frame, a numeric array or a sparse matrix, with its column names if any."""
    if not isinstance(X, pd.DataFrame | np.ndarray) and not sparse.issparse(X):
        X = _gather(X)
    if X.ndim != 2:
        raise DataError(
            f"X must be a table of rows and columns, but has shape {X.shape}. Reshape your data: "
            "[row] makes a table of one row, and X.reshape(-1, 1) one of one column."
        )
    if isinstance(X, pd.DataFrame):
        names = [str(name) for name in X.columns.tolist()]
        numbered = X.columns.dtype.kind == "i" and X.columns.equals(pd.RangeIndex(len(names)))
        return X, None if numbered else names
    if X.dtype.kind in "fiu" or (sparse.issparse(X) and X.dtype.kind == "b"):
        given = getattr(X, "feature_names", None)
        return X, None if given is None else list(given)
    return pd.DataFrame(X.toarray() if sparse.issparse(X) else X), None


def _gather(X: Any) -> Any:
    frame = nw.from_native(X, eager_only=True, pass_through=True)
    if isinstance(frame, nw.DataFrame):
        return pd.DataFrame({cells.name: as_pandas(cells) for cells in frame.iter_columns()})
    if not isinstance(X, list | tuple):
        if isinstance(X, dict):
            return pd.DataFrame(X)
        return np.asarray(X)
    if X and all(isinstance(row, dict) for row in X):
        return pd.DataFrame(X)
    if not X or not all(pd.api.types.is_list_like(row) for row in X):
        return np.empty(len(X))
    if short := [i for i, row in enumerate(X) if len(row) != len(X[0])]:
        raise DataError(
            f"Row {short[0] + 1} has {len(X[short[0]])} values, but the first has {len(X[0])}. "
            "Use None for a missing value."
        )
    return pd.DataFrame([list(row) for row in X])


def _holds_only_numbers(data: Any) -> bool:
    return not isinstance(data, pd.DataFrame) or all(t.kind in "fiu" for t in data.dtypes)


def _as_floats(data: Any) -> Matrix:
    if isinstance(data, pd.DataFrame):
        data = data.to_numpy(np.float64, na_value=np.nan)
    if not sparse.issparse(data):
        return _column_major(np.asarray(np.ma.filled(data.astype(np.float64, copy=False), np.nan)))
    matrix = sparse.csr_array(data, dtype=np.float64)
    if not matrix.has_canonical_format:
        matrix = matrix.copy()
        matrix.sum_duplicates()
    matrix.data = np.require(matrix.data, None, ["C", "W"])
    matrix.indices = np.require(matrix.indices, np.int32, ["C", "W"])
    matrix.indptr = np.require(matrix.indptr, np.int32, ["C", "W"])
    return matrix


def _column_major(array: Floats) -> Floats:
    """And writeable, since a read-only array would make every kernel compile again."""
    if array.flags.f_contiguous and array.flags.writeable:
        return array
    copy, n_rows = np.empty(array.shape, order="F"), max(_BLOCK // max(array.shape[1], 1), 64)

    def fill(start: int) -> None:  # in blocks, which stay in the processor's cache
        for first in range(start, min(start + _BLOCKS_PER_JOB * n_rows, len(array)), n_rows):
            copy[first : first + n_rows] = array[first : first + n_rows]

    run_each(fill, range(0, len(array), _BLOCKS_PER_JOB * n_rows))
    return copy


def _find_columns(data: Any, names: list[str], wanted: list[str]) -> Any:
    if names == wanted:
        return data
    position = {name: j for j, name in enumerate(names)}
    if absent := [name for name in wanted if name not in position]:
        raise DataError(
            f"The data lacks the column(s) {listing(absent)}, which the model was trained on. "
            "Add them; their cells may be empty."
        )
    needed = set(wanted)
    refuse_repeats([name for name in names if name in needed])
    return _columns_at(data, [position[name] for name in wanted])


def _columns_at(data: Any, positions: Any) -> Any:
    if isinstance(data, np.ndarray):
        return data[:, positions]
    return data.iloc[:, positions] if isinstance(data, pd.DataFrame) else data.tocsr()[:, positions]


def refuse_repeats(names: Sequence[str]) -> None:
    if len(set(names)) < len(names):
        repeated = [name for name, count in Counter(names).items() if count > 1]
        raise DataError(f"More than one column is called {listing(repeated)}. Rename them.")


def _checked(table: Table) -> Table:
    matrix = table.matrix
    cells = matrix.data if table.is_sparse else matrix.ravel(order="F")
    size = _BLOCKS_PER_JOB * _BLOCK
    if any(run_each(lambda at: np.isinf(cells[at : at + size]).any(), range(0, len(cells), size))):
        rows, columns = (abs(matrix) == np.inf).nonzero()
        raise DataError(
            f"Column {table.schema[columns[0]].name!r} is infinite in row {rows[0] + 1}. "
            "Replace infinity with a finite number, or with NaN for a missing value."
        )
    return table
