"""The base of the learners that try several candidates, and keep the best by some measure."""

from collections.abc import Sequence

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.learner import Learner
from pukeko.core.model.caveats import warn_of_caveat
from pukeko.core.table import Table
from pukeko.evaluation.folds import Fold
from pukeko.evaluation.held_out import Predicted, baseline_of
from pukeko.evaluation.inner import error_of, loss_of
from pukeko.evaluation.measures import MEASURES
from pukeko.meta._ensemble.combiner import on_held_out
from pukeko.meta._ensemble.measured import ClassAims, Measured, measure_option
from pukeko.meta._ensemble.wrapper import Wrapper

_MEASURE_HELP = "What decides. Weka has only the error: the share of wrong labels, or the RMSE."


class ClassMeasures(ClassAims):
    """The options of a classifier that judges. It comes first among the bases."""

    measure: str = measure_option("classification", "error", _MEASURE_HELP)


class Judging(Measured, Wrapper):
    measure: str = measure_option("regression", "error", _MEASURE_HELP)

    def _held_out_figures(
        self, candidates: Sequence[Learner], table: Table, parts: Sequence[Fold]
    ) -> Floats:
        if self._measure == "error":  # a sum over the folds, so no outputs need be kept
            return error_of(np.array(on_held_out(self, candidates, table, parts, loss_of)), table)
        figures = []
        for candidate in candidates:
            if self._measure == "log_loss":
                warn_of_caveat(candidate._probability_caveat(table.n_classes))
            (outputs,) = on_held_out(self, [candidate], table, parts, lambda outputs, _: outputs)
            figures.append(self._figure(table, parts, outputs))
        return np.array(figures)

    def _figure(self, table: Table, parts: Sequence[Fold], outputs: Sequence[Floats]) -> float:
        """Of one candidate, from its outputs for the test rows of each fold."""
        if self._measure == "error":
            losses = [loss_of(own, table.take(part.test)) for own, part in zip(outputs, parts)]
            return float(error_of(np.array(losses), table))
        baselines = (baseline_of(table.take(part.train)) for part in parts)
        predicted = list(map(Predicted, outputs, baselines))
        return self._scorer(table).figure(table, parts, predicted)

    def _best(self, figures: Floats) -> int:
        """The first of the best. One that is undefined is the worst."""
        is_loss = self._measure == "error" or MEASURES[self._measure].lower_is_better
        return int(np.where(np.isnan(figures), np.inf, figures if is_loss else -figures).argmin())

    def _search(self) -> str:
        """What was tried, and what was chosen."""
        raise NotImplementedError

    def _describe(self) -> str:
        return self._with_model(self._search())
