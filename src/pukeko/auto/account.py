"""What a search did and found, as a model file keeps it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from pukeko.auto.families import READABLE
from pukeko.auto.search import Search
from pukeko.auto.trial import Trial
from pukeko.core.arrays import Floats
from pukeko.core.learner import Classifier, Learner
from pukeko.core.model.scheme import short_scheme
from pukeko.core.stored import storable
from pukeko.core.table import Table
from pukeko.evaluation.measures import MEASURES
from pukeko.meta._ensemble.bags import Ground
from pukeko.meta.ensemble_selection import EnsembleSelection
from pukeko.meta.filtered import FilteredClassifier, FilteredRegressor


@storable()
class Entry(NamedTuple):
    scheme: str
    family: str
    score: float
    accuracy: float
    """NaN for a numeric target."""
    seconds: float
    weight: float


@storable()
class Account(NamedTuple):
    entries: list[Entry]
    """The best first."""
    skipped: list[tuple[str, str]]
    """A scheme, and what went wrong."""
    steps: list[str]
    ending: str
    seconds: float

    @property
    def best_readable(self) -> Entry | None:
        return next((entry for entry in self.entries if entry.family == READABLE), None)

    @property
    def why_only_the_baseline(self) -> str:
        causes = dict.fromkeys(problem for _, problem in self.skipped) or ["There was no time."]
        return (
            "No candidate got through, so Auto predicts the same for every row. "
            f"{' '.join(causes)} Mend the cause, or give it more time (-time)."
        )


def account_of(
    search: Search,
    weights: Mapping[Trial, float],
    blend: EnsembleSelection,
    ground: Ground,
    steps: list[str],
    seconds: float,
) -> Account:
    entries = [
        Entry(
            _scheme(trial.bag.learner, blend.filter),
            trial.candidate.family,
            trial.figure,
            _accuracy(np.asarray(trial.outputs), ground.held_out),
            trial.seconds,
            float(weight),
        )
        for trial, weight in weights.items()
        if trial.bag is not None
    ]
    sign = 1 if MEASURES[blend._measure].lower_is_better else -1
    entries.sort(key=lambda entry: np.nan_to_num(sign * entry.score, nan=np.inf))
    failed = (trial for trial in search.trials if trial.problem)
    skipped = [(_scheme(own.candidate.learner, blend.filter), own.problem) for own in failed]
    return Account(entries, skipped, steps, search.ending, seconds)


def _scheme(learner: Learner, step: Any) -> str:
    """With the filter of the folds, so that it can be pasted."""
    kind = FilteredClassifier if isinstance(learner, Classifier) else FilteredRegressor
    return short_scheme(learner if step is None else kind(learner, filter=step))


def _accuracy(outputs: Floats, rows: Table) -> float:
    if outputs.ndim == 1:
        return np.nan
    return float(np.average(outputs.argmax(axis=1) == rows.y, weights=rows.weights))
