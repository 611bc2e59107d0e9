"""One figure from the predictions of some folds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pukeko.core.arrays import Floats
from pukeko.core.table import Table
from pukeko.evaluation.decisions import Decision
from pukeko.evaluation.folds import Fold
from pukeko.evaluation.held_out import Predicted
from pukeko.evaluation.measures import MEASURES
from pukeko.evaluation.methods import pooled


class Scorer(NamedTuple):
    measure: str
    positive: str | None
    costs: Floats | None
    decision: Decision | None = None

    @property
    def lower_is_better(self) -> bool:
        return MEASURES[self.measure].lower_is_better

    def figure(self, table: Table, folds: Sequence[Fold], predicted: Sequence[Predicted]) -> float:
        result = replace(pooled(table, folds, predicted, costs=self.costs), _decision=self.decision)
        place = 0 if self.positive is None else table.target.texts.index(self.positive)
        return float(MEASURES[self.measure].figure(result, place))
