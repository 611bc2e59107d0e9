"""How many rounds of boosting to run, for SimpleLogistic and LMT."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.runtime.threads import SMALL_JOB, run_each, thread_count
from pukeko.core.table import Table
from pukeko.evaluation.folds import Fold, cut_folds, stratified
from pukeko.functions._solvers.line_boosting import (
    DEVIANCE,
    ERROR_RATE,
    PROBABILITY_ERROR,
    Boosting,
    Measure,
    Scored,
    error_of,
)

FOLDS = 5


def unshuffled_folds(table: Table) -> list[Fold]:
    return cut_folds(stratified(table, np.arange(len(table)), FOLDS), FOLDS)


class RoundSearch(NamedTuple):
    """Each way of searching goes on from the rows' scores, and leaves them as they are."""

    max_rounds: int
    patience: int | None
    trimming: float
    probability_error: bool

    def by_cross_validation(self, rows: Scored, folds: list[Fold]) -> int:
        """Each fold adds its errors to the totals, and searches no further than the one before."""
        measure = PROBABILITY_ERROR if self.probability_error else ERROR_RATE
        at_start, totals = 0.0, None
        at_once = thread_count() if rows.columns.size >= SMALL_JOB else 1

        def guess(fold: Fold) -> tuple[Boosting, float]:
            """Search as if it came next, which runs about the rounds that it will need."""
            boosting = Boosting(rows.take(fold.train), self.trimming, rows.take(fold.test))
            error = error_of(boosting.held, measure)
            self._patiently(boosting, measure, totals)
            return boosting, error

        for first in range(0, len(folds), at_once):
            for boosting, error in run_each(guess, folds[first : first + at_once]):
                at_start, totals = at_start + error, self._patiently(boosting, measure, totals)
        assert totals is not None
        return int(np.argmin(np.append(at_start, totals)))

    def by_training_error(self, rows: Scored) -> int:
        errors = self._patiently(Boosting(rows.copy(), self.trimming, rows.copy()), ERROR_RATE)
        return int(np.argmin(np.append(error_of(rows, ERROR_RATE), errors)))

    def by_aic(self, rows: Scored) -> int:
        criteria = self._patiently(Boosting(rows.copy(), self.trimming, rows.copy()), DEVIANCE)
        return int(np.argmin(np.append(np.inf, criteria)))

    def _patiently(
        self, boosting: Boosting, measure: Measure, earlier: Floats | None = None
    ) -> Floats:
        """The value after each round, until too many in a row bring no new minimum.

        A value is the error plus that of the earlier folds, or the deviance plus 2 for each round.
        """
        limit = self.max_rounds if earlier is None else len(earlier)
        patience = limit if self.patience is None else self.patience

        def up_to(length: int) -> Floats:
            errors = boosting.run_to(min(length, limit), measure)
            if measure == DEVIANCE:
                errors = errors + 2 * np.arange(1, len(errors) + 1)
            return errors if earlier is None else earlier[: len(errors)] + errors

        length = patience + 2
        while len(values := up_to(length)) == length:
            length = int(values.argmin()) + patience + 2
            if length == len(values):  # as in Weka, an error gets one last chance
                return values if measure == DEVIANCE else up_to(length + 1)
        return values
