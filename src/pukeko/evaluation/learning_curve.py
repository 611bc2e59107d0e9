"""How a figure changes as a learner gets more of its training rows."""

import warnings
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import pandas as pd

from pukeko.core.arrays import Floats
from pukeko.core.errors import DataError, PukekoWarning
from pukeko.core.learner import Learner, training_rows
from pukeko.core.runtime.seeds import numpy_random
from pukeko.core.runtime.threads import run_each
from pukeko.core.table import GROUPS, TIMES, Table
from pukeko.evaluation.folds import Fold
from pukeko.evaluation.held_out import Predicted, baseline_of, predict_blind
from pukeko.evaluation.methods import all_rows
from pukeko.evaluation.scorer import Scorer

SHARES = (0.1, 0.2, 0.4, 0.6, 0.8, 1.0)


def learning_curve(
    learner: Learner,
    trains: Sequence[Table],
    table: Table,
    folds: Sequence[Fold],
    scorer: Scorer,
    seed: int,
) -> pd.DataFrame:
    """Train on growing shares of each fold's training rows, `trains`, and test as usual.

    A share that is too small for the learner is left out.
    """
    random = numpy_random(seed)
    trains = list(map(training_rows, trains))
    turns = [_turns(train, random) for train in trains]

    def fit(job: tuple[Table, Fold]) -> tuple[float, Predicted]:
        train, fold = training_rows(job[0]), job[1]
        model, baseline = learner._fresh()._train(train), baseline_of(train)
        own = Predicted(predict_blind(model, train), baseline)
        held_out = Predicted(predict_blind(model, table.take(fold.test)), baseline)
        return scorer.figure(train, [all_rows(train)], [own]), held_out

    points = []
    for share in SHARES:
        parts = [train.where(turn < share) for train, turn in zip(trains, turns)]
        with suppress(DataError), warnings.catch_warnings():
            warnings.simplefilter("ignore", PukekoWarning)  # they would be of no model that is used
            own, held_out = zip(*run_each(fit, zip(parts, folds), label=f"{share:.0%} of the rows"))
            n_rows = round(np.mean([len(part.labelled()) for part in parts]))
            points.append((share, n_rows, np.mean(own), scorer.figure(table, folds, held_out)))
    return pd.DataFrame(points, columns=["share", "rows", "training", "test"]).set_index("share")


def _turns(train: Table, random: np.random.Generator) -> Floats:
    """For each row, the share of the rows that come before it.

    The latest come first, or whole groups at random, or rows at random within each class.
    """
    if TIMES in train.notes:
        keys = -train.notes[TIMES]
    elif GROUPS in train.notes:
        groups, own = np.unique(train.notes[GROUPS], return_inverse=True)
        keys = random.permutation(len(groups))[own]
    else:
        keys = random.permutation(len(train))
    is_stratified = train.target.is_nominal and not (TIMES in train.notes or GROUPS in train.notes)
    strata = np.nan_to_num(train.y, nan=-1) if is_stratified else np.zeros(len(train))
    by_stratum = pd.Series(keys).groupby(strata)
    return ((by_stratum.rank(method="min") - 1) / by_stratum.transform("size")).to_numpy()
