"""All the columns of a file, before one is chosen as the target."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

from pukeko.core.arrays import Floats, Matrix
from pukeko.core.errors import DataError, suggestion
from pukeko.io.dataset import Dataset

_CELLS_PER_SLICE = 200_000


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

    @classmethod
    def of_frame(cls, frame: pd.DataFrame, name: str, weights: Floats | None = None) -> Self:
        names = _distinct([str(column) for column in frame.columns])
        frame = frame.set_axis(names, axis="columns").reset_index(drop=True)
        return cls(name, names, frame, np.ones(len(frame)) if weights is None else weights)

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
        target = self.names[-1] if target is None else target
        y = self.dense([target])[target]
        X = self.select([name for name in self.names if name != target])
        data = Dataset(X, y, self.weights, name=self.name, credit=self.credit)
        following = self.names[self.names.index(target) + 1 :]
        data.y.attrs = {"relation": self.name, "next_column": next(iter(following), None)}
        return data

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
        return pd.concat(parts, axis="columns")[list(names)]

    def places(self, names: Sequence[str]) -> list[int]:
        """The positions of the named columns."""
        place_of = {name: place for place, name in enumerate(self.names)}
        for name in names:
            if name not in place_of:
                advice = suggestion(str(name), self.names)
                raise DataError(f"There is no column {name!r} in {self.name!r}. {advice}")
        return [place_of[name] for name in names]

    def row_slices(self, width: int) -> Iterator[slice]:
        """Runs of rows that are small enough to hold as text, at `width` cells a row."""
        step = max(1, _CELLS_PER_SLICE // max(1, width))
        return (slice(start, start + step) for start in range(0, len(self.frame), step))


def first_repeated(names: Sequence[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if count > 1), None)


def _distinct(names: list[str]) -> list[str]:
    if (name := first_repeated(names)) is not None:
        raise DataError(f"Two columns are named {name!r}. Rename one.")
    return names
