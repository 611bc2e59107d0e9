"""Dropping the rows that a learner gets wrong."""

from typing import Any

import numpy as np

from pukeko.core.arrays import Bools, Ints
from pukeko.core.filter import Filter
from pukeko.core.learner import winners
from pukeko.core.model.foreign import as_learner
from pukeko.core.options import integer, real, switch
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table
from pukeko.evaluation.folds import Fold, cut_folds, stratified
from pukeko.evaluation.held_out import predict_folds, tested_rows
from pukeko.filters._teacher import learner_for, learner_option
from pukeko.filters.rows._base import RowSampler


class RemoveMisclassified(RowSampler):
    """Train a learner, drop the training rows that it gets wrong, and repeat on the rest.

    References
    ----------
    .. [1] G. John, "Robust decision trees: removing outliers from databases", KDD, 174-179, 1995.

    Examples
    --------
    >>> from pukeko.trees import DecisionStumpClassifier
    >>> step = RemoveMisclassified(DecisionStumpClassifier())
    >>> "".join(step.fit_resample([[x] for x in range(8)], list("aabaabbb"))[1])
    'aaaabbb'
    """

    _weka_name = "weka.filters.unsupervised.instance.RemoveMisclassified"
    _ignored_flags = {**Filter._ignored_flags, "-C -1": True}
    _example_flags = "-I 1 -T 2"
    _supervised = True

    estimator: Any = learner_option("The learner.")
    n_folds: int = integer("-F", "From 2, test by cross-validation.", default=0, at_least=0)
    tolerance: float = real("-T", "A number within this is right.", default=0.1, at_least=0)
    max_rounds: int | None = integer("-I", "Most rounds.", default=None, at_least=1, none=0)
    invert: bool = switch("-V", "Keep the wrong rows instead.")

    def _task_for(self, y: Any) -> Any:
        return super()._task_for(y) if self.estimator is None else as_learner(self.estimator)._task

    def _training_rows(self, table: Table) -> Table:
        kept, dropped = np.arange(len(table)), [np.arange(0)]
        while len(kept) >= max(self.n_folds, 1) and len(dropped) - 1 != self.max_rounds:
            checkpoint()
            tested, is_right = self._round(table, kept)
            kept = tested[is_right]
            dropped.append(tested[~is_right])
            if is_right.all():
                break
        return table.take(np.concatenate(dropped) if self.invert else kept)

    def _round(self, table: Table, rows: Ints) -> tuple[Ints, Bools]:
        """The rows in the order in which they are tested, and whether each is right."""
        parts = [Fold(rows, rows)]
        if self.n_folds >= 2:
            parts = cut_folds(stratified(table, rows, self.n_folds), self.n_folds)
        learner = learner_for(self.estimator, table)
        outputs = np.concatenate([own.outputs for own in predict_folds(learner, table, parts)])
        tested = tested_rows(parts)
        if table.target.is_nominal:
            return tested, winners(outputs) == table.y[tested]
        y = table.y[tested]
        return tested, (y - self.tolerance <= outputs) & (outputs <= y + self.tolerance)
