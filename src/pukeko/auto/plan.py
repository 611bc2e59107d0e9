"""Sizing the work to the budget: how many rows, columns and folds."""

from typing import Any, NamedTuple

import numpy as np

from pukeko.core.data.encoding import texts_of
from pukeko.core.data.ties import has_ties
from pukeko.core.table import Table
from pukeko.filters.columns.target_scores import TargetScores

_FOLDS, _CANDIDATES = 8, 10
"""All folds are used if there is time to try so many candidates on them."""
_MOST_HELD_OUT, _MOST_TIED_FOLDS, _FEWEST_ROWS = 20_000, 16, 2000
_FEW_CLASSES, _HELD_OUT_OF_A_CLASS = 5, 50
_COLUMNS_A_SECOND, _FEWEST_COLUMNS = 20, 100
_CELLS_A_SECOND = 500_000  # of the budget. With more, too few rounds would fit
_CELLS_FITTED_A_SECOND = 400_000
_SECONDS_A_LETTER, _SECONDS_A_LABEL = 6e-8, 3e-7


class Shape(NamedTuple):
    """Of a fold's training rows."""

    n_rows: int
    n_terms: int
    """The columns, once labels have become indicators."""
    n_filled: float
    """How many of them a row stores: fewer, if the table is sparse."""
    n_classes: int

    @classmethod
    def of(cls, table: Table) -> "Shape":
        n_terms = int(table.schema.n_labels.clip(1, TargetScores.most_labels).sum())
        n_filled = table.whole.matrix.nnz / len(table.whole) if table.is_sparse else n_terms
        return cls(
            len(table),
            n_terms,
            n_filled,
            int(np.count_nonzero(table.class_weights())) if table.n_classes else 0,
        )


def ground_options(table: Table, seconds: float, n_threads: int) -> dict[str, Any]:
    """Those options of EnsembleSelection that say which rows all candidates learn from."""
    shape, preparing = Shape.of(table), _seconds_to_prepare(table)
    for_classes = max(shape.n_classes - 1, 1) ** 0.5
    n_cells = len(table) * min(shape.n_filled, table.n_columns) * for_classes
    share = seconds / max(n_cells / _CELLS_A_SECOND + 4 * preparing, seconds)
    n_rows = min(len(table), max(round(share * len(table)), _FEWEST_ROWS))

    width = most_columns(table, seconds) or shape.n_filled
    fitting = (width + 20) * for_classes / _CELLS_FITTED_A_SECOND
    a_fold = n_rows * (_CANDIDATES * fitting + 4 * preparing / len(table))
    affordable = seconds * min(n_threads, _FOLDS) / a_fold
    n_folds, n_used = min(_FOLDS, n_rows), None
    if affordable < 0.05:  # one model on all threads gets further than two on one each
        n_used = 1
    elif affordable < 0.75 * _FOLDS and n_rows >= _FEWEST_ROWS / 4:
        n_used = 2 if affordable < 3 else 4
    if n_rows * (n_used or _FOLDS) > _MOST_HELD_OUT * _FOLDS:
        n_used = n_used or _FOLDS
        n_folds = -(-n_rows * n_used // _MOST_HELD_OUT)
        n_folds = min(n_folds, _most_folds(table, n_used))
    return {
        "cv": n_folds,
        "n_folds_used": n_used,
        "most_rows": n_rows if n_rows < len(table) else None,
    }


def most_columns(table: Table, seconds: float) -> int | None:
    """How many to keep of a table that is too wide for the time, and has few rows to spare."""
    affordable = max(round(seconds * _COLUMNS_A_SECOND), _FEWEST_COLUMNS)
    is_wide = table.n_columns > max(2 * affordable, len(table) / 2)
    return affordable if is_wide and not table.is_sparse else None


def _most_folds(table: Table, n_used: int) -> int:
    """More folds hold out fewer rows, which is quicker, but a rare class must be among them."""
    most = _MOST_TIED_FOLDS if has_ties(table) else len(table)
    if not 0 < table.n_classes <= _FEW_CLASSES:  # the held-out answers of many take too long
        return most
    n_rarest = int(np.unique(table.y, return_counts=True)[1].min())
    return min(most, max(_FOLDS, n_rarest * n_used // _HELD_OUT_OF_A_CLASS))


def _seconds_to_prepare(table: Table) -> float:
    """Roughly, for one fold."""
    labelled, worded = TargetScores()._scored(table.schema)
    sample = table.thinned(200)
    n_letters = sum(len(str(text)) for j in worded for text in texts_of(sample, j)) / len(sample)
    n_scores = min(max(table.n_classes - 1, 1), 20)
    a_row = n_letters * _SECONDS_A_LETTER * (n_scores + 0.5) + len(labelled) * _SECONDS_A_LABEL
    return len(table) * a_row
