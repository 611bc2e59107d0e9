"""Which columns a blend needs, from as many held-out rows as the time that is left allows."""

from contextlib import suppress

import numpy as np

from pukeko.auto.budget import Budget
from pukeko.core.arrays import Floats
from pukeko.core.runtime.clock import OutOfTime, now, until
from pukeko.evaluation.folds import Fold
from pukeko.evaluation.held_out import Predicted, baseline_of, predict_blind
from pukeko.evaluation.importance import permutation_importances
from pukeko.meta._ensemble.aim import Aim
from pukeko.meta._ensemble.bags import Ground
from pukeko.meta.ensemble_selection import EnsembleSelection

MOST_MEASURED_COLUMNS = 1000
_FEWEST_ROWS, _PROBE_ROWS, _MOST_ROWS, _MOST_SHUFFLES = 20, 200, 2000, 3
_CELLS_IN_FITS = 10_000
_TIME_SHARE, _SPARE_SECONDS = 0.04, 0.15


def importances_within(
    budget: Budget, blend: EnsembleSelection, ground: Ground, aim: Aim
) -> Floats | None:
    """For each column, how much worse the measure gets when it is shuffled."""
    if not 0 < ground.table.n_columns <= MOST_MEASURED_COLUMNS:
        return None
    with suppress(OutOfTime, KeyboardInterrupt), until(budget.moment(1.05) + 3 * _SPARE_SECONDS):
        n_rows = max(
            _affordable_cells(budget, blend, ground) // ground.table.n_columns, _FEWEST_ROWS
        )
        n_rows = min(n_rows, _MOST_ROWS)
        folds = _first_rows(ground, n_rows)
        models, baseline = [blend._of_fold(k) for k in range(len(folds))], baseline_of(aim.rows)
        predicted = [
            Predicted(predict_blind(model, ground.table.take(fold.test)), baseline)
            for model, fold in zip(models, folds)
        ]
        n_shuffles = min(max(n_rows // len(aim.rows), 1), _MOST_SHUFFLES)
        found = permutation_importances(
            ground.table, folds, models, predicted, aim.scorer, blend.random_state, n_shuffles
        )
        return np.nan_to_num(found["importance"][ground.table.schema.names].to_numpy(), copy=True)
    return None


def _affordable_cells(budget: Budget, blend: EnsembleSelection, ground: Ground) -> int:
    """Each shuffled cell costs the prediction of a row."""
    if not budget.is_timed:
        return _CELLS_IN_FITS
    start, probe = now(), np.resize(ground.folds[0].test, _PROBE_ROWS)
    predict_blind(blend._of_fold(0), ground.table.take(probe))
    seconds = _TIME_SHARE * (start - budget.start) + _SPARE_SECONDS
    return int(seconds * _PROBE_ROWS / max(now() - start, 1e-6))


def _first_rows(ground: Ground, n_rows: int) -> list[Fold]:
    """Whole folds while they fit, and then a random part of one, since they are sorted by class."""
    folds, random = [], np.random.default_rng(0)
    for train, test in ground.folds:
        if n_rows > 0:
            folds.append(Fold(train, random.permutation(test)[:n_rows]))
            n_rows -= len(test)
    return folds
