"""Permutation importance: how much worse held-out predictions get when a column is shuffled."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from pukeko.core.arrays import Floats, Ints, Matrix
from pukeko.core.data.statistics import column_values
from pukeko.core.learner import Learner
from pukeko.core.runtime.threads import run_each
from pukeko.core.table import TIMES, Table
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
) -> pd.DataFrame:
    """For each given column, the mean loss over some shuffles and its spread; the greatest first.

    Each fold's own model predicts its rows, and the figure is pooled as the result's is.
    """
    random = np.random.default_rng(seed % 2**32)
    donors = np.array([_donors(table, folds, random) for _ in range(N_SHUFFLES)])
    usual = scorer.figure(table, folds, predicted)

    def changes(column: int) -> list[float]:
        shuffled = _ShuffledColumn(table, column, donors)
        by_fold = map(shuffled.predictions, models, folds, predicted)
        return [scorer.figure(table, folds, parts) - usual for parts in zip(*by_fold)]

    losses = np.reshape(
        run_each(changes, range(table.n_columns), label="Columns"), (-1, N_SHUFFLES)
    )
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
        self._table, self._column, self._donors = table, column, donors
        self._name = table.schema[column].name
        self._values = column_values(table, column)

    def predictions(self, model: Learner, fold: Fold, usual: Predicted) -> list[Predicted]:
        """One for each shuffle. Only rows that change are predicted again: in sparse data, few."""
        donors = self._donors[:, fold.test]
        differs = self._values[donors] != self._values[fold.test]
        shuffles, places = np.nonzero(differs | (self._name in self._table.notes))
        outputs = np.repeat(usual.outputs[None], len(donors), axis=0)
        step = max(_LEAST_ROWS_AT_ONCE, _CELLS_AT_ONCE // self._table.n_columns)
        for start in range(0, len(places), step):
            shuffle, place = shuffles[start : start + step], places[start : start + step]
            rows = self._rows(fold.test[place], donors[shuffle, place])
            outputs[shuffle, place] = predict_blind(model, rows)
        return [usual._replace(outputs=own) for own in outputs]

    def _rows(self, rows: Ints, donors: Ints) -> Table:
        part, notes = self._table.take(rows), self._table.notes
        part = part.with_predictors(_with_column(part.matrix, self._column, self._values[donors]))
        if self._name in notes:  # the text of its cells
            part = part.with_notes({self._name: notes[self._name][donors]})
        return part


def _with_column(matrix: Matrix, column: int, values: Floats) -> Matrix:
    if sparse.issparse(matrix):
        parts = [matrix[:, :column], sparse.csr_array(values[:, None]), matrix[:, column + 1 :]]
        return sparse.hstack(parts, format="csr")
    changed = matrix.copy(order="F")
    changed[:, column] = values
    return changed
