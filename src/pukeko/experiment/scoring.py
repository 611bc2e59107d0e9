"""How the learners are scored on one data set: the task, the measure and the positive class."""

import math
from typing import Any, NamedTuple

from pukeko.core.data.target import Task
from pukeko.evaluation.measures import MEASURES, measures_for

Figures = dict[str, float | None]
"""Those of one fold, with None for the undefined. That of a class is named as `recall:yes`."""


class Scoring(NamedTuple):
    task: Task
    measure: str
    positive: str | None
    """The class that precision, recall and the like are of. None for regression."""

    @property
    def title(self) -> str:
        """The measure, in words that leave no doubt."""
        measure = MEASURES[self.measure]
        if measure.of_a_class:
            return f"{self.measure} of {self.positive!r}"
        if self.task == "classification" and "regression" in measure.tasks:
            return f"{self.measure} of probabilities"
        return self.measure

    def is_among(self, figures: Figures) -> bool:
        return self._key(self.measure) in figures

    def figures_of(self, result: Any) -> Figures:
        """Every measure of the task, so that stored folds serve a later choice too."""
        place = 0 if self.positive is None else result._target.texts.index(self.positive)
        figures: Figures = {}
        for name, measure in measures_for(self.task, result._costs is not None).items():
            value = float(measure.figure(result, place))
            figures[self._key(name)] = value if math.isfinite(value) else None
        return figures

    def _key(self, name: str) -> str:
        return f"{name}:{self.positive}" if MEASURES[name].of_a_class else name


def as_columns(figures: Figures, positive: str | None) -> dict[str, Any]:
    """A fold's part of a row of scores. The figures of a class are those of `positive`."""
    columns: dict[str, Any] = {} if positive is None else {"positive": positive}
    for key, value in figures.items():
        name, is_of_a_class, label = key.partition(":")
        if not is_of_a_class or label == positive:
            columns[name] = math.nan if value is None else value
    return columns
