"""The base of the learners that try several candidates, and keep the best by some measure."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.learner import Learner
from pukeko.core.model.caveats import warn_of_caveat
from pukeko.core.model.component import Component
from pukeko.core.options import Label, choice, declare
from pukeko.core.table import Table
from pukeko.evaluation.costs import Costs, is_file
from pukeko.evaluation.folds import Fold
from pukeko.evaluation.held_out import Predicted, baseline_of
from pukeko.evaluation.inner import error_of, loss_of
from pukeko.evaluation.measures import (
    MEASURES,
    chosen_measure,
    measures_for,
    positive_class,
    require_order_for,
)
from pukeko.evaluation.methods import costs_for
from pukeko.evaluation.scorer import Scorer
from pukeko.meta._ensemble.combiner import on_held_out
from pukeko.meta._ensemble.wrapper import Wrapper

_MEASURE_HELP = "What decides. Weka has only the error: the share of wrong labels, or the RMSE."
_POSITIVE_HELP = "The class that precision, recall and the like are of; by default the rarest."


def _measure_option(task: str) -> Any:
    words = ["error", *measures_for(task, has_costs=True)]
    return choice("-measure", _MEASURE_HELP, default="error", words=words)


class ClassMeasures(Component):
    """The options of a classifier that judges. It comes first among the bases."""

    measure: str = _measure_option("classification")
    positive: Any = declare(Label(default=None, flag="-positive", help=_POSITIVE_HELP))
    cost: Any = declare(Costs(default=None, flag="-cost-matrix", help="For the measure 'cost'."))


class Judging(Wrapper):
    positive = cost = cast(Any, None)  # a regressor has neither

    measure: str = _measure_option("regression")

    @property
    def _measure(self) -> str:
        return "cost" if self.measure == "error" and self.cost is not None else self.measure

    def _check_options(self) -> None:
        if self._measure != "error":
            chosen_measure(self._measure, self._task, self.cost is not None)

    def _check_target(self, table: Table) -> None:
        super()._check_target(table)
        require_order_for(self._measure, table)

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
        positive, costs = positive_class(table, self.positive), costs_for(self.cost, table)
        return Scorer(self._measure, positive, costs).figure(table, parts, predicted)

    def _best(self, figures: Floats) -> int:
        """The first of the best. One that is undefined is the worst."""
        is_loss = self._measure == "error" or MEASURES[self._measure].lower_is_better
        return int(np.where(np.isnan(figures), np.inf, figures if is_loss else -figures).argmin())

    def _search(self) -> str:
        """What was tried, and what was chosen."""
        raise NotImplementedError

    def _describe(self) -> str:
        return self._with_model(self._search())

    def _files_read(self, table: Table) -> list[Path]:
        own = [Path(self.cost)] if self.cost is not None and is_file(self.cost) else []
        return own + super()._files_read(table)
