"""What an evaluation may be asked beyond its usual figures."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal, Self

from pukeko.core.arrays import Floats
from pukeko.core.errors import OptionError, suggestion
from pukeko.core.table import Table
from pukeko.evaluation.decisions import decision_for
from pukeko.evaluation.folds import Fold
from pukeko.evaluation.importance import is_cheap
from pukeko.evaluation.measures import (
    chosen_measure,
    positive_class,
    rarest_class,
    require_order_for,
)
from pukeko.evaluation.scorer import Scorer


@dataclass(frozen=True)
class Questions:
    """`cross_validate` says what each means."""

    threshold: float | None = None
    cheapest: bool = False
    positive: Any = None
    thresholds: bool = False
    importance: bool | Literal["if_cheap"] = False
    learning_curve: bool = False
    measure: str | None = None

    @classmethod
    def of(cls, keywords: dict[str, Any]) -> Self:
        known = [field.name for field in fields(cls)]
        for name in keywords.keys() - known:
            raise OptionError(f"There is no option {name!r}. {suggestion(name, known)}")
        return cls(**keywords)

    def wants_importances(self, table: Table, folds: Sequence[Fold]) -> bool:
        return is_cheap(table, folds) if self.importance == "if_cheap" else bool(self.importance)

    def scorer(
        self, learner: Any, train: Table | None, test: Table, costs: Floats | None
    ) -> Scorer:
        """Check the questions, and settle how predictions are made and judged."""
        target = test.target
        if not target.is_nominal and (self.thresholds or self.positive is not None):
            raise OptionError(
                f"{target.name!r} is numeric, so it has no positive class and no thresholds. "
                "Leave them out."
            )
        if self.learning_curve and train is None:
            raise OptionError("A learning curve needs training rows. Give a scheme, and its data.")
        if self.measure is not None and not (self.importance or self.learning_curve):
            raise OptionError(
                "The measure is that of --importance or --learning-curve. Ask for one of them."
            )
        measure = chosen_measure(self.measure, learner._task, costs is not None)
        require_order_for(measure, test)
        positive = positive_class(test if train is None else train, self.positive)
        if train is None and target.is_nominal and self.positive is None:
            positive = rarest_class(target, learner._prior * learner._seen)
        decision = decision_for(target, self.threshold, self.positive, self.cheapest, costs)
        return Scorer(measure, positive, costs, decision)
