"""EnsembleSelection: a blend of the members that are best together."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.schema import Schema
from pukeko.core.errors import OptionError
from pukeko.core.filter import Filter
from pukeko.core.learner import Classifier, Learner, Regressor
from pukeko.core.model.foreign import as_filter
from pukeko.core.model.scheme import short_scheme
from pukeko.core.options import Option, declare, integer, nested
from pukeko.core.runtime.threads import run_each
from pukeko.core.stored import stored
from pukeko.core.table import TIMES, Table
from pukeko.evaluation.held_out import baseline_of
from pukeko.evaluation.inner import folds
from pukeko.evaluation.splitters import is_splitter
from pukeko.filters.multi_filter import AllFilter
from pukeko.meta._ensemble.aim import Aim, decided
from pukeko.meta._ensemble.bags import Bag, Ground, answered, at_most, some_folds
from pukeko.meta._ensemble.blending import (
    Calibration,
    as_outputs,
    as_scores,
    blended,
    calibration_for,
    mixed,
)
from pukeko.meta._ensemble.combiner import Combiner, classifiers, regressors
from pukeko.meta._ensemble.measured import ClassAims, Measured

_LEAST_WEIGHT = 0.015  # a member with less is not worth its time and space


@dataclass(frozen=True, kw_only=True)
class Counts(Option):
    def allows(self, value: Any) -> bool:
        if not isinstance(value, list | tuple):
            return value is None
        return all(isinstance(n, int | np.integer) and 0 <= n < 2**31 for n in value) and any(value)

    def expectation(self) -> str:
        return "a whole number for each member, not all 0, as 3,0,1"

    def read(self, word: str) -> Any:
        return [int(part) for part in word.split(",")]

    def write(self, value: Any) -> str:
        return ",".join(map(str, value))


class EnsembleSelection(Measured, Combiner):
    _weka_name = "pukeko.meta.EnsembleSelection"
    _weights_unlike_copies = "rows are put in folds"

    cv: Any = folds(8)
    n_folds_used: int | None = integer(
        "-use", "Train on only so many of the folds.", default=None, at_least=1, none=0
    )
    most_rows: int | None = integer(
        "-rows", "Take a sample, or the latest rows, of more.", default=None, at_least=2, none=0
    )
    n_steps: int = integer("-I", "Steps of selection.", default=12, at_least=1, at_most=10_000)
    counts: Any = declare(
        Counts(default=None, flag="-counts", help="Fixed shares, in place of selecting.")
    )
    filter: Any = nested("-F", "Fitted once in each fold, for all members.", "filter", AllFilter)

    counts_: Ints = stored("given")
    _losses: Floats = stored("given")
    _members: list[Learner] = stored("any")
    """Those that were chosen, for one fold after another."""
    _filters: list[Filter] = stored("any")
    _calibrations: list[Calibration] = stored("any")
    _sharpness: float = stored()
    _gains: Floats | None = stored("classes, classes")
    _baseline: Floats = stored("answer")
    score_: float = stored()

    @property
    def weights_(self) -> Floats:
        self._require_fitted()
        return self.counts_ / self.counts_.sum()

    def _check_options(self) -> None:
        super()._check_options()
        if self.most_rows and not is_splitter(self.cv) and self.most_rows < self.cv:
            raise OptionError(f"{self._title('most_rows')} is less than the folds. Raise it.")
        if self.counts is not None and len(self.counts) != (n_members := len(self._bases())):
            raise OptionError(
                f"{self._title('counts')} has {len(self.counts)} number(s) for {n_members} "
                "member(s). Give one for each, or none."
            )

    def _fit(self, table: Table) -> None:
        ground = self._ground(table)
        bags = [
            ground.bag(base, lambda model, rows: self._train_member(model, rows, f"member {n}"))  # noqa: B023
            for n, base in enumerate(self._bases(), start=1)
        ]
        self._blend(ground, bags)
        self._catch_up(ground, bags)

    def _ground(self, table: Table) -> Ground:
        table = at_most(self.most_rows, table, self.random_state)
        parts = some_folds(self.cv, self.n_folds_used, table, self.random_state)
        return Ground(table, parts, as_filter(self._part("filter")))

    def _select(self, aim: Aim, scores: Sequence[Floats]) -> Ints:
        counts = aim.counts(scores, self.n_steps, self.random_state)
        return np.where(counts >= min(_LEAST_WEIGHT * counts.sum(), counts.max()), counts, 0)

    def _blend(self, ground: Ground, bags: Sequence[Bag]) -> None:
        rows, aim = ground.held_out, Aim(self._scorer(ground.table), ground.held_out)
        calibrations = [calibration_for(bag.outputs, rows) for bag in bags]
        outputs = [own.apply(bag.outputs) for own, bag in zip(calibrations, bags)]
        self._losses = np.array([aim.loss(own) for own in outputs])
        scores = list(map(as_scores, outputs))
        is_fixed = self.counts is not None
        self.counts_ = np.array(self.counts, np.int64) if is_fixed else self._select(aim, scores)
        blend, self._sharpness = blended(scores, self.counts_, rows)
        self._gains = aim.gains(blend)
        self.score_ = aim.figure_of_decided(decided(blend, self._gains))

        chosen = np.flatnonzero(self.counts_).tolist()
        self._calibrations = [calibrations[n] for n in chosen]
        self._filters = [part.filter for part in ground.parts]
        self._members = [bags[n].models[k] for k in range(len(ground.parts)) for n in chosen]
        self._baseline = np.array(baseline_of(ground.table))

    def _catch_up(self, ground: Ground, bags: Sequence[Bag]) -> None:
        """In time, no fold has learned from the latest rows. So the members are trained anew."""
        if TIMES in ground.table.notes:
            self._filters = [as_filter(self._part("filter"))._fresh()]
            rows = self._filters[0]._train(ground.table)
            chosen = [bag.learner._fresh() for bag, count in zip(bags, self.counts_) if count]
            self._members = self._train_each(chosen, rows)

    def _predict(self, table: Table) -> Floats:
        n_folds = len(self._filters)
        cells = len(table) * table.n_columns * len(self._members)
        by_fold = run_each(lambda k: self._scores_of_fold(k, table), range(n_folds), cells=cells)
        return decided(as_outputs(np.mean(by_fold, axis=0), self._sharpness), self._gains)

    def _scores_of_fold(self, k: int, table: Table) -> Floats:
        rows = self._filters[k]._transform(table)
        pairs = zip(self._calibrations, self._members_of_fold(k))
        outputs = [own.apply(answered(m._predict(rows), self._baseline)) for own, m in pairs]
        return mixed(list(map(as_scores, outputs)), self.counts_[self.counts_ > 0])

    def _members_of_fold(self, k: int) -> list[Learner]:
        n_chosen = len(self._calibrations)
        return self._members[k * n_chosen : (k + 1) * n_chosen]

    def _of_fold(self, k: int) -> Self:
        """The blend of those models alone that have not seen that fold's test rows."""
        part = copy.copy(self)
        part._filters, part._members = [self._filters[k]], self._members_of_fold(k)
        return part

    def _impurity_falls(self) -> Floats:
        return Learner._impurity_falls(self)

    def _probability_caveat(self, n_classes: int) -> str:
        """The members are calibrated, whatever they give."""
        return self._caveat_of_aim()

    def _describe(self) -> str:
        stand_in = "log loss" if self._target.is_nominal else "error"
        lines = (
            f"{weight:7.1%}  {loss:9.5g}  {short_scheme(base)}"
            for weight, loss, base in zip(self.weights_, self._losses, self._bases())
        )
        return "\n".join(
            [
                f"EnsembleSelection, with {len(self._filters)} model(s) of each chosen member",
                "",
                f"{'weight':>7}  {stand_in:>9}  scheme",
                *lines,
                "",
                f"The blend's {self._measure} on the rows that chose it, and so optimistic: "
                f"{self.score_:.5g}",
            ]
        )

    def _columns_of_each(self) -> Sequence[Schema]:
        return [step._schema_out for step in self._filters for _ in self._calibrations]

    def _is_sound(self) -> bool:
        return (
            super()._is_sound()
            and bool((self.counts_ >= 0).all())
            and 0 < len(np.flatnonzero(self.counts_)) == len(self._calibrations)
            and 0 < len(self._members) == len(self._filters) * len(self._calibrations)
            and all(step._schema.agrees(self._schema) for step in self._filters)
        )


class EnsembleSelectionClassifier(ClassAims, EnsembleSelection, Classifier):
    """Train all members on the same folds, and blend those whose held-out answers do best together.

    From an empty blend, the member that improves it most is added again and again, so each ends
    with a count. On few rows the counts are summed over random weightings of the rows, which keeps
    them from following accidents. Each member's probabilities are first raised to the power that
    suits them best. The blend is their geometric mean, raised likewise. The models of the folds are
    kept as a bag. Only where rows have times are the chosen members trained anew, on all of them.

    Attributes
    ----------
    counts_, weights_ : ndarray of shape (n_members,)
        How often each member was chosen, and its share.
    score_ : float
        The blend's measure on the held-out rows. They chose it, so it is optimistic.
    estimators_ : list
        The models of the chosen members, for one fold after another.

    References
    ----------
    .. [1] R. Caruana, A. Niculescu-Mizil, G. Crew and A. Ksikes, "Ensemble selection from libraries
       of models", International Conference on Machine Learning, 2004.

    Examples
    --------
    >>> import pukeko
    >>> wine, members = pukeko.sample("wine"), [pukeko.simple.OneR(), pukeko.simple.NaiveBayes()]
    >>> blend = EnsembleSelectionClassifier(members).fit(wine.X, wine.y)
    >>> int(blend.weights_.argmax())
    1
    """

    _example_flags = "-X 3 -I 5 -B J48 -B NaiveBayes"

    estimators: Any = classifiers()


class EnsembleSelectionRegressor(EnsembleSelection, Regressor):
    """Like EnsembleSelectionClassifier, with a weighted mean of the members' numbers.

    Examples
    --------
    >>> from pukeko.functions import LinearRegression
    >>> from pukeko.simple import ZeroRRegressor
    >>> blend = EnsembleSelectionRegressor([ZeroRRegressor(), LinearRegression()])
    >>> blend.fit([[x] for x in range(16)], [2.0 * x for x in range(16)]).weights_.tolist()
    [0.0, 1.0]
    """

    _example_flags = "-X 3 -I 5 -B REPTree -B LinearRegression"

    estimators: Any = regressors()
