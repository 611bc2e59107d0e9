"""All the columns of a file, before one is chosen as the target."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

from pukeko.core.arrays import Floats, Matrix
from pukeko.core.data.conventions import Conventions
from pukeko.core.errors import DataError, FileError, suggestion
from pukeko.io.dataset import Dataset
from pukeko.io.files import plain_name
from pukeko.io.options import CELLS_PER_CHUNK


@dataclass(frozen=True, eq=False)
class Contents:
    """What every format is read into and written from.

    Columns live in `frame`. In sparse data only some do: the others are numbers, and live in
    `matrix`, which has a place for each of `names`.
    """

    name: str
    names: list[str]
    frame: pd.DataFrame
    weights: Floats
    matrix: Matrix | None = None
    credit: str = ""
    is_declared: bool = True
    """Whether a header gives each column's kind and the order of its labels, as in ARFF."""
    conventions: Conventions = field(default_factory=Conventions)
    groups: pd.Series | None = None
    time: pd.Series | None = None
    kept: pd.DataFrame | None = None
    """The columns that were asked for just as they are written."""
    date_patterns: Mapping[str, str] = field(default_factory=dict)
    """Those that an ARFF file declared, by column."""

    @classmethod
    def of_frame(
        cls, frame: pd.DataFrame, name: str, weights: Floats | None = None, is_declared: bool = True
    ) -> Self:
        names = _distinct([str(column) for column in frame.columns])
        frame = frame.set_axis(names, axis="columns").reset_index(drop=True)
        weights = np.ones(len(frame)) if weights is None else weights
        return cls(name, names, frame, weights, is_declared=is_declared)

    @classmethod
    def of_dataset(cls, data: Dataset) -> Self:
        """The predictors and then the target."""
        target = data.y.reset_index(drop=True).to_frame(str(data.y.name))
        if not sparse.issparse(data.X):
            frame = pd.concat([data.X.reset_index(drop=True), target], axis="columns")
            return cls.of_frame(frame, data.name, data.weights)
        names = _distinct([*data.feature_names, *target.columns])
        matrix = sparse.csr_matrix(data.X, dtype=float, copy=True)
        matrix.sum_duplicates()
        matrix.resize(len(target), len(names))
        return cls(data.name, names, target, data.weights, matrix)

    def split(self, target: str | None = None) -> Dataset:
        """Set a column apart as the target, by default the last."""
        if not self.names:
            raise DataError(f"{self.name!r} has no columns left. Keep at least the target.")
        target = self.names[-1] if target is None else as_known([target], self.names)[0]
        y = self.dense([target])[target]
        if not self.is_declared and y.dtype == float and y.dropna().isin(range(-999, 1000)).all():
            y = y.astype("Int64")  # whole numbers may be classes, even if some are missing
        X = self.select([name for name in self.names if name != target])
        data = Dataset(
            X,
            y,
            self.weights,
            name=self.name,
            credit=self.credit,
            groups=self.groups,
            time=self.time,
            kept=self.kept if self.kept is not None and len(self.kept.columns) else None,
        )
        following = self.names[self.names.index(target) + 1 :]
        if isinstance(data.X, pd.DataFrame):
            data.X.attrs |= self.conventions.as_attrs()
        data.y.attrs = {
            "relation": self.name,
            "next_column": next(iter(following), None),
            "is_declared": self.is_declared or (y.dtype == "category" and y.cat.ordered),
            **self.conventions.as_attrs(),
        }
        if self.is_declared and y.dtype == "category":
            data.y.attrs["declared_classes"] = y.cat.categories.tolist()
        return data

    def as_declared(self) -> Self:
        """As Weka takes any file: its labels are declared, in the order in which they appear."""
        if self.is_declared:
            return self
        frame = self.frame.copy()
        for name, cells in self.frame.items():
            if pd.api.types.infer_dtype(cells) == "string":
                frame[name] = pd.Categorical(cells, cells.dropna().unique())
        return replace(self, frame=frame, is_declared=True)

    def without(self, dropped: Collection[str]) -> Self:
        names = [name for name in self.names if name not in dropped]
        if names == self.names:
            return self
        matrix = None if self.matrix is None else self.matrix[:, self.places(names)]
        frame = self.frame.drop(columns=list(dropped), errors="ignore")
        return replace(self, names=names, frame=frame, matrix=matrix)

    def with_labels(self, names: Sequence[str]) -> Self:
        """With these columns as categoricals."""
        if not names:
            return self
        frame = self.frame.copy()
        for name, cells in self.dense(names).items():
            frame[name] = cells.astype("category")
        return replace(self, frame=frame)

    def require_unweighted(self, path: Path) -> None:
        if (self.weights != 1).any():
            arff = path.with_name(f"{plain_name(path).stem}.arff")
            raise FileError(
                f"{path} cannot hold the row weights. To keep them, write {arff}. "
                "To leave them out, in Python, write pukeko.Dataset(data.X, data.y)"
            )

    def select(self, names: Sequence[str]) -> Any:
        """The named columns: a sparse matrix if they are all held in one, else a frame."""
        if self.matrix is None or not set(names).isdisjoint(self.frame.columns):
            return self.dense(names)
        matrix = self.matrix[:, self.places(names)]
        matrix.sort_indices()
        matrix.feature_names = list(names)
        return matrix

    def dense(self, names: Sequence[str], rows: slice = slice(None)) -> pd.DataFrame:
        """The named columns as a frame."""
        places = self.places(names)
        frame = self.frame.iloc[rows]
        if self.matrix is None:
            return frame.iloc[:, places]
        framed = set(frame.columns)
        others = [name for name in names if name not in framed]
        numbers = self.matrix[rows][:, self.places(others)].toarray()
        parts = [frame, pd.DataFrame(numbers, index=frame.index, columns=others)]
        joined = pd.concat(parts, axis="columns")[list(names)]
        joined.attrs = frame.attrs
        return joined

    def places(self, names: Sequence[str]) -> list[int]:
        """The positions of the named columns."""
        place_of = {name: place for place, name in enumerate(self.names)}
        require_columns(names, place_of, self.name)
        return [place_of[name] for name in names]

    def row_slices(self, width: int) -> Iterator[slice]:
        """Runs of rows that are small enough to hold as text, at `width` cells a row."""
        step = max(1, CELLS_PER_CHUNK // max(1, width))
        return (slice(start, start + step) for start in range(0, len(self.frame), step))


def require_columns(names: Sequence[str], present: Collection[str], table: str) -> None:
    for name in names:
        if name not in present:
            advice = suggestion(str(name), present)
            raise DataError(f"There is no column {name!r} in {table!r}. {advice}")


def as_known(names: Sequence[str], known: Collection[str]) -> list[str]:
    """The names, each spelled as the known one that differs from it only in case or spacing."""

    def folded(name: str) -> str:
        return " ".join(unicodedata.normalize("NFC", str(name)).casefold().split())

    unmatched = set(known) - set(names)
    counts = Counter(map(folded, [*unmatched, *(name for name in names if name not in known)]))
    spellings = {folded(name): name for name in unmatched if counts[folded(name)] == 2}
    return [name if name in known else spellings.get(folded(name), name) for name in names]


def first_repeated(names: Sequence[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if count > 1), None)


def _distinct(names: list[str]) -> list[str]:
    if (name := first_repeated(names)) is not None:
        raise DataError(f"Two columns are named {name!r}. Rename one.")
    return names
