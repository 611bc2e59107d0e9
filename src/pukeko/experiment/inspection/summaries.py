"""What each column holds, in a few figures."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats
from pukeko.core.data.schema import Column
from pukeko.core.runtime.threads import run_each
from pukeko.core.table import Table
from pukeko.evaluation.result import json_number

_COMMONEST = 10


@dataclass(frozen=True)
class ColumnSummary:
    """What one column holds. Rows are counted, whatever their weights.

    Attributes
    ----------
    name : str
    kind : {"numbers", "dates", "labels", "text"}
        How it was read. Free text is no predictor, unless a filter takes its words.
    missing, distinct : int
        The numbers of empty cells, and of different values in the others.
    low, high : float, pandas.Timestamp or None
        The range of numbers or dates.
    mean, std : float or None
        Those of numbers.
    commonest : tuple of (str, int)
        Up to ten labels with their numbers of rows, the commonest first.
    """

    name: str
    kind: Literal["numbers", "dates", "labels", "text"]
    missing: int
    distinct: int
    low: Any = None
    high: Any = None
    mean: float | None = None
    std: float | None = None
    commonest: tuple[tuple[str, int], ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """Ready for JSON, with dates as in ISO 8601."""
        fields = asdict(self) | {"commonest": dict(self.commonest)}
        if isinstance(self.low, pd.Timestamp):
            fields |= {"low": self.low.isoformat(), "high": self.high.isoformat()}
        return fields


def summaries(table: Table) -> tuple[ColumnSummary, ...]:
    """Of each predictor, and then of the target."""
    stored = table.matrix.tocsc() if table.is_sparse else None

    def summary(j: int) -> ColumnSummary:
        column = table.schema[j]
        if column.is_free_text:
            texts = pd.Series(table.notes[column.name])
            return ColumnSummary(column.name, "text", int(texts.isna().sum()), texts.nunique())
        if stored is None:
            return _summary(column, table.columns[j])
        values = stored.data[stored.indptr[j] : stored.indptr[j + 1]]
        return _summary(column, values, n_zeros=len(table) - len(values))

    # Only long columns spend their time in NumPy, where threads help.
    predictors = run_each(summary, range(table.n_columns), cells=len(table))
    return (*predictors, _summary(table.target, table.y))


def _summary(column: Column, values: Floats, n_zeros: int = 0) -> ColumnSummary:
    """`n_zeros` counts the cells that a sparse column omits."""
    known = values[~np.isnan(values)]
    name, n_missing = column.name, len(values) - len(known)
    if column.is_nominal:
        sizes = np.bincount(known.astype(np.int64))
        order = np.argsort(-sizes, kind="stable")[:_COMMONEST]
        commonest = tuple((column.texts[k], int(sizes[k])) for k in order if sizes[k])
        return ColumnSummary(name, "labels", n_missing, int((sizes > 0).sum()), commonest=commonest)
    n_known = len(known) + n_zeros
    if not n_known:
        return ColumnSummary(name, "dates" if column.kind == "date" else "numbers", n_missing, 0)
    ordered = np.sort(np.append(known, 0.0) if n_zeros else known)
    n_distinct = 1 + int(np.count_nonzero(ordered[1:] != ordered[:-1]))
    low, high = float(ordered[0]), float(ordered[-1])
    if column.kind == "date":
        return ColumnSummary(name, "dates", n_missing, n_distinct, as_date(low), as_date(high))
    unit = max(-low, high) or 1.0  # so that sums and squares cannot overflow
    known /= unit
    mean = known.sum() / n_known
    known -= mean
    variance = (np.square(known).sum() + n_zeros * mean**2) / max(n_known - 1, 1)
    std = json_number(unit * float(np.sqrt(variance)))
    return ColumnSummary(name, "numbers", n_missing, n_distinct, low, high, float(unit * mean), std)


def as_date(milliseconds: float) -> pd.Timestamp:
    return pd.Timestamp(np.datetime64(int(milliseconds), "ms"))
