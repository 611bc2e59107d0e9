"""Writing ARFF in Weka's layout, but with every digit of each number."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import pairwise
from pathlib import Path

import pandas as pd
from pandas.api.types import infer_dtype

from pukeko.core.compat.text import format_number, label_text, quote
from pukeko.core.errors import DataError
from pukeko.io.arff.dates import DEFAULT_PATTERN, DatePattern
from pukeko.io.arff.tokens import MISSING
from pukeko.io.cells import coarsest_unit, holds_dates, holds_numbers, number_text, spell, typed
from pukeko.io.contents import Contents, first_repeated
from pukeko.io.files import writing

_DATE_PATTERNS = {"s": DEFAULT_PATTERN, "ms": f"{DEFAULT_PATTERN}.SSS"}


class _Column:
    """A column of a frame, with its ARFF type."""

    def __init__(self, cells: pd.Series, number: Callable[[float], str]) -> None:
        self._cells = cells = _in_an_arff_type(cells)
        self._number = number
        self._date_unit = "s"
        self.zero: str | None = None
        """The token that a sparse row leaves out."""
        if isinstance(self._cells.dtype, pd.CategoricalDtype):
            labels = _labels(self._cells)
            self.type, self.zero = f"{{{','.join(labels)}}}", next(iter(labels), None)
        elif holds_numbers(cells):
            self.type, self.zero = "numeric", "0"
        elif holds_dates(cells):
            self._date_unit = "s" if coarsest_unit(cells) in ("D", "s") else "ms"
            self.type = f"date {quote(_DATE_PATTERNS[self._date_unit])}"
        else:
            self.type = "string"

    def require_exact_dates(self) -> None:
        if holds_dates(self._cells) and coarsest_unit(self._cells) in ("us", "ns"):
            name = repr(self._cells.name)
            raise DataError(
                f"The times in {name} are finer than milliseconds, which ARFF cannot hold. Write "
                f"CSV or Parquet, or first round them: X[{name}] = pd.to_datetime(X[{name}], "
                "utc=True).dt.round('ms')"
            )

    def tokens(self, rows: slice) -> list[str]:
        cells = self._cells.iloc[rows]
        unit, number = self._date_unit, self._number
        return spell(cells, missing=MISSING, protect=quote, date_unit=unit, number=number)


def write_arff(contents: Contents, path: Path) -> None:
    with writing(path) as file:
        file.writelines(arff_lines(contents))


def arff_lines(
    contents: Contents, decimals: int | None = None, has_gap: bool = False
) -> Iterator[str]:
    """With `decimals`, exactly as Weka writes it. Writing row by row, Weka first leaves a gap."""
    number = number_text if decimals is None else partial(format_number, decimals=decimals)
    columns = {name: _Column(cells, number) for name, cells in contents.frame.items()}
    if decimals is None:
        for column in columns.values():
            column.require_exact_dates()
    else:
        spelled = dates_as_declared(contents.frame, contents.date_patterns)
        for name, pattern in contents.date_patterns.items():
            if name in columns and holds_dates(contents.frame[name]):
                columns[name] = _Column(spelled[name], number)
                columns[name].type = f"date {quote(pattern)}"
    yield f"@relation {quote(contents.name)}\n\n"
    for name in contents.names:
        yield f"@attribute {quote(name)} {columns[name].type if name in columns else 'numeric'}\n"
    yield "\n@data\n\n" if has_gap else "\n@data\n"
    is_dense = contents.matrix is None
    rows = _dense_rows(contents, columns) if is_dense else _sparse_rows(contents, columns, number)
    for row, weight in zip(rows, contents.weights.tolist()):
        yield f"{row}\n" if weight == 1 else f"{row},{{{number(weight).replace('nan', 'NaN')}}}\n"


def dates_as_declared(frame: pd.DataFrame, patterns: Mapping[str, str]) -> pd.DataFrame:
    """With text in the place of the dates that have a pattern."""
    frame = frame.copy(deep=False)
    for name, pattern in patterns.items():
        if name in frame and holds_dates(frame[name]):
            frame[name] = frame[name].astype(object).map(DatePattern(pattern).spell, "ignore")
    return frame


def _dense_rows(contents: Contents, columns: dict[str, _Column]) -> Iterator[str]:
    for rows in contents.row_slices(len(columns)):
        yield from map(",".join, zip(*(column.tokens(rows) for column in columns.values())))


def _sparse_rows(
    contents: Contents, columns: dict[str, _Column], number: Callable[[float], str]
) -> Iterator[str]:
    matrix = contents.matrix
    assert matrix is not None
    framed = [
        (place, column.tokens(slice(None)), column.zero)
        for place, column in zip(contents.places(list(columns)), columns.values())
    ]
    for row, (start, end) in enumerate(pairwise(matrix.indptr.tolist())):
        numbers = zip(matrix.indices[start:end].tolist(), matrix.data[start:end].tolist())
        entries = {place: MISSING if math.isnan(x) else number(x) for place, x in numbers if x != 0}
        entries |= {place: tokens[row] for place, tokens, zero in framed if tokens[row] != zero}
        yield "{" + ",".join(f"{place} {entries[place]}" for place in sorted(entries)) + "}"


def _labels(cells: pd.Series) -> list[str]:
    labels = [label_text(label) for label in cells.cat.categories]
    if (label := first_repeated(labels)) is not None:
        raise DataError(f"Two labels of {cells.name!r} are both spelled {label!r}. Rename one.")
    return [quote(label) for label in labels]


def _in_an_arff_type(cells: pd.Series) -> pd.Series:
    """Of the kind that a learner would take the column for."""
    cells = typed(cells)
    if cells.dtype.kind == "b":
        return cells.astype(object).astype(pd.CategoricalDtype([False, True]))
    if cells.dtype.kind == "m":
        return cells / pd.Timedelta(1, "ms")
    if cells.dtype == object and infer_dtype(cells.dropna()) == "decimal":
        return cells.map(float, na_action="ignore").astype("Float64")
    return cells
