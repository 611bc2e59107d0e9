"""What the schemes share that take a list of different members, or test members on inner folds."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, TypeVar

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.learner import Learner
from pukeko.core.model.foreign import as_learner
from pukeko.core.options import seed, several
from pukeko.core.runtime.threads import run_each
from pukeko.core.table import Table
from pukeko.evaluation.folds import Fold
from pukeko.evaluation.held_out import fitting_cells, predict_blind
from pukeko.meta._ensemble.base import Ensemble
from pukeko.simple.zero_r import ZeroRClassifier, ZeroRRegressor

Kept = TypeVar("Kept")


def classifiers() -> Any:
    return several("-B", "The members.", "classifier", ZeroRClassifier)


def regressors() -> Any:
    return several("-B", "The members.", "regressor", ZeroRRegressor)


class Combiner(Ensemble):
    _reseedable = True

    random_state: int = seed()

    def _bases(self) -> list[Learner]:
        return [as_learner(member) for member in self._part("estimators")]

    def _unfitted_members(self) -> list[Learner]:
        return self._bases()

    def _check_target(self, table: Table) -> None:
        super()._check_target(table)
        for base in self._bases():
            base._check_target(table)


def on_held_out(
    owner: Ensemble,
    bases: Sequence[Learner],
    table: Table,
    parts: Sequence[Fold],
    keep: Callable[[Floats, Table], Kept],
) -> list[list[Kept]]:
    """For each base learner and each fold, what to keep of its outputs for the held-out rows."""

    def test(job: tuple[int, int]) -> Kept:
        (train, held_out), place = parts[job[1]], f"member {job[0] + 1}, inner fold {job[1] + 1}"
        model = owner._train_member(bases[job[0]]._fresh(), table.take(train), place)
        rows = table.take(held_out)
        return keep(predict_blind(model, rows), rows)

    jobs = list(product(range(len(bases)), range(len(parts))))
    kept = run_each(test, jobs, label="Inner folds", cells=fitting_cells(table, len(jobs)))
    return [kept[start : start + len(parts)] for start in range(0, len(kept), len(parts))]


def held_out_outputs(
    owner: Ensemble, bases: Sequence[Learner], table: Table, parts: Sequence[Fold]
) -> list[Floats]:
    """Each base learner's outputs for the held-out rows, fold after fold."""
    outputs = on_held_out(owner, bases, table, parts, lambda outputs, _: outputs)
    return [np.concatenate(by_fold) for by_fold in outputs]
