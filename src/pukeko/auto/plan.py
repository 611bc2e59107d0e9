"""Sizing the work to the budget: how many rows and folds, and which filters in each fold."""

from typing import Any, NamedTuple

import numpy as np

from pukeko.core.data.encoding import texts_of
from pukeko.core.data.ties import has_ties
from pukeko.core.filter import Filter
from pukeko.core.model.ranges import counts_columns
from pukeko.core.table import Table
from pukeko.filters.columns.date_parts import DateParts
from pukeko.filters.columns.remove_ids import RemoveIds, id_columns
from pukeko.filters.columns.target_scores import TargetScores
from pukeko.filters.multi_filter import MultiFilter

_FOLDS, _CANDIDATES = 8, 10
"""All folds are used if there is time to try so many candidates on them."""
_MOST_HELD_OUT, _MOST_TIED_FOLDS, _FEWEST_ROWS = 20_000, 16, 2000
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

    fitting = (shape.n_filled + 20) * for_classes / _CELLS_FITTED_A_SECOND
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
        n_folds = min(n_folds, _MOST_TIED_FOLDS) if has_ties(table) else n_folds
    return {
        "cv": n_folds,
        "n_folds_used": n_used,
        "most_rows": n_rows if n_rows < len(table) else None,
    }


def preparation(table: Table, first: Any = None) -> Any:
    """The filter of each fold, if one is needed: the user's, and what the columns call for."""
    steps: list[Filter] = []
    if id_columns(table):
        steps.append(RemoveIds())
    if first is not None:  # if it counts the columns, they must all be there
        steps.insert(0 if counts_columns(first) else len(steps), first)
    if not table.schema.all_numbers and any(own.kind == "date" for own in table.schema.columns):
        steps.append(DateParts())
    if any(map(len, TargetScores()._scored(table.schema))):
        steps.append(TargetScores())
    return MultiFilter(steps) if len(steps) > 1 else next(iter(steps), None)


def _seconds_to_prepare(table: Table) -> float:
    """Roughly, for one fold."""
    labelled, worded = TargetScores()._scored(table.schema)
    sample = table.thinned(200)
    n_letters = sum(len(str(text)) for j in worded for text in texts_of(sample, j)) / len(sample)
    n_scores = min(max(table.n_classes - 1, 1), 20)
    a_row = n_letters * _SECONDS_A_LETTER * (n_scores + 0.5) + len(labelled) * _SECONDS_A_LABEL
    return len(table) * a_row
