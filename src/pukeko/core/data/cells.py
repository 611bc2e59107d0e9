"""From the cells of one column to numbers, and back."""

import datetime
import numbers
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats, Ints, Labels
from pukeko.core.compat.text import label_text
from pukeko.core.data import strings
from pukeko.core.data.free_text import is_free_text
from pukeko.core.data.schema import UNUSED_LABEL, Column, Kind
from pukeko.core.errors import CellTypeError, DataError

_NUMBERS = {"floating", "integer", "mixed-integer-float", "decimal", "empty"}
_DATES = {"datetime64", "datetime", "date"}
_SCALARS = (str, bytes, numbers.Number, np.generic, datetime.date, datetime.time, pd.Interval)


def as_pandas(cells: Any) -> pd.Series:
    """A column of another frame library. Only an enum declares an order for its labels."""
    if isinstance(cells.dtype, nw.Enum):
        labels = pd.Categorical(cells.to_list(), cells.dtype.categories, ordered=True)
        return pd.Series(labels, name=cells.name)
    return pd.Series(cells.to_numpy(), name=cells.name)


def encode_cells(cells: pd.Series, name: str) -> tuple[Column, Floats]:
    """Decide what kind of column this is, and encode it."""
    kind = _kind_of(cells, name)
    if kind == "numeric":
        return Column(name), _numbers(cells)
    if kind == "date":
        return Column(name, "date"), strings.milliseconds(cells)
    return _encode_labels(cells, name, kind, *_factorize(cells))


def _encode_labels(
    cells: pd.Series, name: str, kind: Kind, codes: Ints, found: list[Any]
) -> tuple[Column, Floats]:
    labels: dict[str, Any] = {}
    for label in (False, True) if kind == "nominal" and cells.dtype != "category" else found:
        labels.setdefault(label_text(label), label)
    column = Column(name, kind, tuple(labels.values()), _label_dtype(cells))
    return column, _recode(codes, found, column)


def encode_predictor(cells: pd.Series, name: str, is_declared: bool) -> tuple[Column, Floats]:
    """Like `encode_cells`, but strings may prove to be numbers, dates or free text.

    Those that a file declared as strings are never numbers or dates.
    """
    if _kind_of(cells, name) == "text":
        places, found = _factorize(cells)
        texts = found if isinstance(cells.dtype, pd.StringDtype) else list(map(label_text, found))
        if texts and not is_declared and (kind := strings.plain_kind(texts)) != "text":
            return Column(name, kind), _parsed(cells, Column(name, kind))
        is_filled = list(map(bool, map(str.strip, texts)))
        n_filled = np.count_nonzero(np.array([*is_filled, False])[places])
        if is_free_text(list(compress(texts, is_filled)), int(n_filled)):
            return Column(name, "text", UNUSED_LABEL, is_free_text=True), np.zeros(len(cells))
        column, codes = _encode_labels(cells, name, "text", places, found)
    else:
        column, codes = encode_cells(cells, name)
    if column.is_nominal and not column.labels:
        return replace(column, labels=UNUSED_LABEL), codes
    return column, codes


def cell_texts(cells: pd.Series) -> Labels:
    """Each cell as text, or NaN."""
    if isinstance(cells.dtype, pd.StringDtype):
        return cells.to_numpy(object, copy=True, na_value=np.nan)
    codes, found = _factorize(cells)
    return np.array([*map(label_text, found), np.nan], dtype=object)[codes]


def encode_cells_like(cells: pd.Series, column: Column) -> tuple[Floats, list[Any]]:
    """Encode cells as `column` was encoded. Also gives the labels that it does not know."""
    if column.lacks_labels:
        _kind_of(cells, column.name)
        return np.full(len(cells), 0.0 if column.is_free_text else np.nan), []
    if column.is_nominal:
        _kind_of(cells, column.name)
        codes, found = _factorize(cells)
        values = _recode(codes, found, column)
        return values, [found[code] for code in np.unique(codes[np.isnan(values) & (codes >= 0)])]
    if _kind_of(cells, column.name) != column.kind:
        return _parsed(cells, column), []
    return strings.milliseconds(cells) if column.kind == "date" else _numbers(cells), []


def _parsed(cells: pd.Series, column: Column) -> Floats:
    """The numbers or the dates that the cells spell."""
    codes, found = _factorize(cells)
    texts = [label_text(int(own) if isinstance(own, bool | np.bool_) else own) for own in found]
    values = strings.as_dates(texts) if column.kind == "date" else strings.as_numbers(texts)
    wrong = [k for k in np.flatnonzero(np.isnan(values)) if not strings.means_no_value(texts[k])]
    if (bad := np.flatnonzero(np.isin(codes, wrong))).size:
        raise DataError(
            f"Column {column.name!r} held {'dates' if column.kind == 'date' else 'numbers'} in "
            f"training, but row {bad[0] + 1} has {str(cells.iloc[bad[0]])!r}. "
            "Correct the value, or leave it empty."
        )
    return np.append(values, np.nan)[codes]


def decode_cells(values: Floats, column: Column) -> Any:
    if column.kind == "numeric":
        return values.copy()
    if column.kind == "date":
        return pd.to_datetime(values, unit="ms")
    labels = pd.Categorical.from_codes(np.nan_to_num(values, nan=-1).astype(int), column.labels)
    return labels if column.kind == "nominal" else np.asarray(labels, dtype=object)


def _kind_of(cells: pd.Series, name: str) -> Kind:
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return "nominal"
    if cells.dtype.kind in "fiu":
        return "numeric"
    content = pd.api.types.infer_dtype(cells.dropna() if cells.dtype == object else cells)
    if content == "complex":
        raise DataError(
            f"Complex data not supported: split column {name!r} into real and imaginary parts."
        )
    if content in _NUMBERS or cells.dtype.kind == "m":
        return "numeric"
    if content in _DATES:
        return "date"
    if content == "boolean":
        return "nominal"
    for cell in cells.dropna() if content != "string" else ():
        if not isinstance(cell, _SCALARS):
            raise CellTypeError(
                f"Column {name!r} holds a {type(cell).__name__}. Each cell of the argument must "
                "be a string, a number or a date."
            )
    return "text"


def _label_dtype(cells: pd.Series) -> str:
    """The name of a plain NumPy type, whatever wraps it: a categorical, a mask, Arrow, sparsity."""
    dtype = cells.dtype.categories.dtype if cells.dtype == "category" else cells.dtype
    plain = getattr(dtype, "numpy_dtype", getattr(dtype, "subtype", dtype))
    is_number = dtype.kind in "biuf" and isinstance(plain, np.dtype)
    return plain.name if is_number else "object"


def _numbers(cells: pd.Series) -> Floats:
    if cells.dtype.kind == "m":
        return strings.in_milliseconds(cells)
    return cells.to_numpy(np.float64, na_value=np.nan, copy=True)


def _factorize(cells: pd.Series) -> tuple[Ints, list[Any]]:
    """Each cell's position among the distinct labels, or -1 if it is missing."""
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return cells.array.codes, cells.dtype.categories.tolist()
    codes, found = pd.factorize(cells)
    return codes, found.tolist()


def _recode(codes: Ints, found: Sequence[Any], column: Column) -> Floats:
    position = {text: code for code, text in enumerate(column.texts)}
    translation = [position.get(label_text(label), np.nan) for label in found]
    return np.array([*translation, np.nan])[codes]
