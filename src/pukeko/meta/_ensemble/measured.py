"""The options of the learners that optimise a measure, or a cost."""

from pathlib import Path
from typing import Any, cast

from pukeko.core.model.caveats import DECIDE_LATER, caveat
from pukeko.core.model.component import Component
from pukeko.core.options import Label, choice, declare
from pukeko.core.table import Table
from pukeko.evaluation.costs import Costs, is_file
from pukeko.evaluation.measures import (
    MEASURES,
    chosen_measure,
    measures_for,
    positive_class,
    require_order_for,
)
from pukeko.evaluation.methods import costs_for
from pukeko.evaluation.scorer import Scorer
from pukeko.io.named import named_file
from pukeko.meta._ensemble.base import Ensemble

_POSITIVE_HELP = "The class that precision, recall and the like are of; by default the rarest."


def measure_option(task: str, default: str, help: str = "What to optimise.") -> Any:
    words = dict.fromkeys([default, *measures_for(task, has_costs=True)])
    return choice("-measure", help, default=default, words=list(words))


class ClassAims(Component):
    """The options of such a classifier. It comes first among the bases."""

    measure: str = measure_option("classification", "log_loss")
    positive: Any = declare(Label(default=None, flag="-positive", help=_POSITIVE_HELP))
    cost: Any = declare(Costs(default=None, flag="-cost-matrix", help="For the measure 'cost'."))


class Measured(Ensemble):
    positive = cost = cast(Any, None)  # a regressor has neither

    measure: str = measure_option("regression", "rmse")

    @property
    def _measure(self) -> str:
        """Costs take the place of the default."""
        is_default = self._options["measure"].is_default(self.measure)
        return "cost" if is_default and self.cost is not None else self.measure

    def _check_options(self) -> None:
        if self._measure in MEASURES:
            chosen_measure(self._measure, self._task, self.cost is not None)

    def _check_target(self, table: Table) -> None:
        super()._check_target(table)
        require_order_for(self._measure, table)

    def _scorer(self, table: Table) -> Scorer:
        return Scorer(
            self._measure, positive_class(table, self.positive), costs_for(self.cost, table)
        )

    def _caveat_of_aim(self) -> str:
        """For one that reweights its shares, so that the greatest is the class to predict."""
        if not MEASURES[self._measure].favours_classes:
            return ""
        remedy = f"optimise the log loss, and {DECIDE_LATER}"
        return caveat(self._name, f"reweighted for the {self._measure}", remedy)

    def _files_read(self, table: Table) -> list[Path]:
        own = [named_file(self.cost)] if self.cost is not None and is_file(self.cost) else []
        return own + super()._files_read(table)
