"""Permutation importance: how much worse held-out predictions get when a column is shuffled."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from pukeko.core.arrays import Floats, Ints, Matrix
from pukeko.core.data.statistics import column_values
from pukeko.core.learner import Learner
from pukeko.core.runtime.seeds import numpy_random
from pukeko.core.runtime.threads import run_each, thread_count
from pukeko.core.table import TIMES, Table, stacked
from pukeko.evaluation.folds import Fold
from pukeko.evaluation.held_out import Predicted, predict_blind, tested_rows
from pukeko.evaluation.scorer import Scorer

N_SHUFFLES = 5
_MOST_CHEAP_CELLS, _MOST_CHEAP_COLUMNS = 50_000, 100
_CELLS_AT_ONCE, _LEAST_ROWS_AT_ONCE = 2**22, 2**10


def is_cheap(table: Table, folds: Sequence[Fold]) -> bool:
    n_cells = len(tested_rows(folds)) * table.n_columns
    return table.n_columns <= _MOST_CHEAP_COLUMNS and n_cells <= _MOST_CHEAP_CELLS


def permutation_importances(
    table: Table,
    folds: Sequence[Fold],
    models: Sequence[Learner],
    predicted: Sequence[Predicted],
    scorer: Scorer,
    seed: int,
    n_shuffles: int = N_SHUFFLES,
) -> pd.DataFrame:
    """For each given column, the mean loss over some shuffles and its spread; the greatest first.

    Each fold's own model predicts its rows, and the figure is pooled as the result's is.
    """
    random = numpy_random(seed)
    donors = np.array([_donors(table, folds, random) for _ in range(n_shuffles)])
    usual = scorer.figure(table, folds, predicted)

    def changes(columns: Ints) -> list[float]:
        shuffled = [_ShuffledColumn(table, column, donors) for column in columns]
        by_fold = [_predictions(shuffled, *own) for own in zip(models, folds, predicted)]
        return [scorer.figure(table, folds, parts) - usual for parts in zip(*by_fold)]

    # A call of an ensemble costs as much as many rows, so small folds take several columns at once.
    n_rows = n_shuffles * max(len(fold.test) for fold in folds)
    step = max(1, min(_rows_at_once(table) // n_rows, -(-table.n_columns // thread_count())))
    groups = np.split(np.arange(table.n_columns), range(step, table.n_columns, step))
    losses = np.concatenate(run_each(changes, groups, label="Columns")).reshape(-1, n_shuffles)
    if not scorer.lower_is_better:
        losses = 0.0 - losses  # a minus sign alone would give -0
    schema = table.schema
    frame = pd.DataFrame(
        {
            "importance": schema.as_given(losses.mean(axis=1)),
            "spread": schema.as_given(losses.std(axis=1)),
        },
        pd.Index(schema.given_names, name="column"),
    )
    return frame.sort_values("importance", ascending=False, kind="stable")


def _donors(table: Table, folds: Sequence[Fold], random: np.random.Generator) -> Ints:
    """For each row, the row whose cell it takes.

    Cells move among all tested rows, since a fold may be one row, or one group whose rows are all
    alike. In time they stay within their stretch, since a drifting column would else take values
    that it never has there.
    """
    donors, counts = np.arange(len(table)), (table.weights > 0) & ~np.isnan(table.y)
    for rows in [fold.test for fold in folds] if TIMES in table.notes else [tested_rows(folds)]:
        rows = rows[counts[rows]]
        weights = table.weights[rows]
        if (weights == weights[:1]).all():
            donors[rows] = random.permutation(rows)
        else:
            donors[rows] = random.choice(rows, len(rows), p=weights / weights.sum())
    return donors


class _ShuffledColumn:
    """A table in which each row takes one cell from its donor, once for each line of `donors`."""

    def __init__(self, table: Table, column: int, donors: Ints) -> None:
        self.table, self._column, self.donors = table, column, donors
        self._name = table.schema[column].name
        self._values = column_values(table, column)

    def changed(self, fold: Fold) -> tuple[Ints, Ints]:
        """The shuffles and places in the fold of the rows that change: in sparse data, few."""
        differs = self._values[self.donors[:, fold.test]] != self._values[fold.test]
        shuffles, places = np.nonzero(differs | (self._name in self.table.notes))
        return shuffles, places

    def rows(self, shuffles: Ints, rows: Ints) -> Table:
        part, notes, donors = self.table.take(rows), self.table.notes, self.donors[shuffles, rows]
        part = part.with_predictors(_with_column(part.matrix, self._column, self._values[donors]))
        if self._name in notes:  # the text of its cells
            part = part.with_notes({self._name: notes[self._name][donors]})
        return part


def _predictions(
    columns: Sequence[_ShuffledColumn], model: Learner, fold: Fold, usual: Predicted
) -> list[Predicted]:
    """One for each column and shuffle. Only rows that change are predicted again."""
    if not columns:
        return []
    changed = [column.changed(fold) for column in columns]
    owners = np.repeat(np.arange(len(columns)), [len(places) for _, places in changed])
    shuffles, places = map(np.concatenate, zip(*changed))
    outputs = np.tile(
        usual.outputs, (len(columns), len(columns[0].donors)) + (1,) * usual.outputs.ndim
    )
    step = _rows_at_once(columns[0].table)
    for block in np.split(np.arange(len(places)), range(step, len(places), step)):
        owned = ((columns[k], block[owners[block] == k]) for k in np.unique(owners[block]))
        if parts := [column.rows(shuffles[at], fold.test[places[at]]) for column, at in owned]:
            outputs[owners[block], shuffles[block], places[block]] = predict_blind(
                model, stacked(parts)
            )
    return [usual._replace(outputs=own) for by_shuffle in outputs for own in by_shuffle]


def _rows_at_once(table: Table) -> int:
    return max(_LEAST_ROWS_AT_ONCE, _CELLS_AT_ONCE // max(table.n_columns, 1))


def _with_column(matrix: Matrix, column: int, values: Floats) -> Matrix:
    if sparse.issparse(matrix):
        parts = [matrix[:, :column], sparse.csr_array(values[:, None]), matrix[:, column + 1 :]]
        return sparse.hstack(parts, format="csr")
    changed = matrix.copy(order="F")
    changed[:, column] = values
    return changed
