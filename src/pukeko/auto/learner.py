"""Auto: the best blend of learners that a budget allows."""

import warnings
from contextlib import nullcontext
from contextvars import ContextVar
from typing import Any, Self

import pandas as pd

from pukeko.auto.account import Account, account_of
from pukeko.auto.budget import Budget
from pukeko.auto.importances import importances_within
from pukeko.auto.plan import ground_options, most_columns
from pukeko.auto.portfolio import every_learner
from pukeko.auto.preparation import preparation
from pukeko.auto.report import report
from pukeko.auto.search import Search
from pukeko.auto.steps import steps_taken
from pukeko.core.arrays import Floats
from pukeko.core.errors import FitWarning
from pukeko.core.learner import Classifier, Learner, Regressor
from pukeko.core.options import integer, nested, real, seed, switch
from pukeko.core.runtime.clock import now
from pukeko.core.runtime.progress import announcing_to, print_news
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.evaluation.cluster import cluster_in_use, using_cluster
from pukeko.filters.multi_filter import AllFilter
from pukeko.meta._ensemble.aim import Aim
from pukeko.meta._ensemble.measured import ClassAims, Measured
from pukeko.meta._ensemble.wrapper import Wrapper
from pukeko.meta.ensemble_selection import (
    EnsembleSelection,
    EnsembleSelectionClassifier,
    EnsembleSelectionRegressor,
)

_called_at: ContextVar[float | None] = ContextVar("called_at", default=None)
"""When the user called for this very model. None in a fold, or inside another learner."""


class Auto(Measured, Wrapper):
    _weka_name = "pukeko.auto.Auto"
    _weights_unlike_copies = "rows are put in folds"
    _example_flags = "-fits 1"
    _reseedable = _uses_cluster = _drops_ids = True

    time_limit: float | None = real(
        "-time",
        "Seconds to spend, besides any compiling. By default 30 or, with -fits, no limit.",
        default=None,
        above=0,
        at_most=1e7,
        none=-1,
    )
    n_fits: int | None = integer(
        "-fits",
        "Most candidates to try. Unlike a time, this budget can be repeated.",
        default=None,
        at_least=1,
        none=0,
    )
    filter: Any = nested("-F", "Fitted in each fold, besides Auto's own.", "filter", AllFilter)
    random_state: int = seed()
    verbose: bool = switch(None, "Print the best score so far, to standard error.")

    _account: Account = stored()
    _importances: Floats | None = stored("columns")

    def fit(
        self,
        X: Any,
        y: Any,
        sample_weight: Any = None,
        groups: Any = None,
        time: Any = None,
        client: Any = None,
    ) -> Self:
        """Search and blend. Ctrl-C ends the search, and keeps the best model so far.

        The folds keep the rows of each of `groups` together, and test only on rows of a later
        `time`. Each has a value for each row, or is a column's name. `client` is a Dask Client, or
        a scheduler's address, to try the candidates on.
        """
        token = _called_at.set(now())
        try:
            with using_cluster(client):
                return super().fit(X, y, sample_weight, groups, time)
        finally:
            _called_at.reset(token)

    @property
    def leaderboard_(self) -> pd.DataFrame:
        self._require_fitted()
        return pd.DataFrame(self._account.entries).dropna(axis="columns", how="all")

    @property
    def recipe_(self) -> Any:
        return self.estimator_._fresh()

    @property
    def score_(self) -> float:
        return self.estimator_.score_

    @property
    def best_readable_(self) -> str | None:
        self._require_fitted()
        return None if (entry := self._account.best_readable) is None else entry.scheme

    @property
    def importances_(self) -> pd.Series | None:
        self._require_fitted()
        if self._importances is None:
            return None
        found = pd.Series(self._importances, self._schema.names, name="importance")
        return found.sort_values(ascending=False, kind="stable")

    @property
    def _reads_text(self) -> bool:
        return True

    @classmethod
    def _own_members(cls) -> list[Any]:
        return every_learner(cls._task)

    def _fit_encoded(self, table: Table) -> Self:
        token = _called_at.set(_called_at.get() or now())
        try:
            with announcing_to(print_news) if self.verbose else nullcontext():
                return super()._fit_encoded(table)
        finally:
            _called_at.reset(token)

    def _fit(self, table: Table) -> None:
        self._require_rows(table, 2)
        is_for_user = _called_at.get() is not None
        budget = Budget.of(_called_at.get() or now(), self.time_limit, self.n_fits)
        blend = self._blend_for(table, budget)
        ground = blend._ground(table)
        aim = Aim(self._scorer(table), ground.held_out)
        search = Search(ground, aim, budget, self.random_state, cluster_in_use())
        try:
            with nullcontext() if is_for_user else announcing_to(lambda news: None):
                search.run()
        except KeyboardInterrupt:
            if not is_for_user or len(search.usable) < 2:
                raise
            search.ending = "it was interrupted"

        trials = search.usable
        counts = blend._select(aim, [trial.scores for trial in trials])
        bags = [trial.bag for trial, count in zip(trials, counts) if count and trial.bag]
        blend.set_params(
            estimators=[bag.learner for bag in bags], counts=counts[counts > 0].tolist()
        )
        blend._remember(table)
        blend._blend(ground, bags)
        self._importances = importances_within(budget, blend, ground, aim) if is_for_user else None
        blend._catch_up(ground, bags)
        self._members = [blend]
        self._account = account_of(
            search,
            dict(zip(trials, counts / counts.sum())),
            blend,
            ground,
            steps_taken(ground, table, self.filter, most_columns(table, budget.seconds)),
            now() - budget.start,
        )
        if len(trials) == 1:
            warnings.warn(self._account.why_only_the_baseline, FitWarning, stacklevel=2)

    def _blend_for(self, table: Table, budget: Budget) -> EnsembleSelection:
        """As yet without members."""
        options = ground_options(table, budget.seconds, budget.n_threads)
        options["filter"] = preparation(table, self.filter, most_columns(table, budget.seconds))
        options |= {"measure": self.measure, "random_state": self.random_state}
        if isinstance(self, Classifier):
            return EnsembleSelectionClassifier(**options, positive=self.positive, cost=self.cost)
        return EnsembleSelectionRegressor(**options)

    def _impurity_falls(self) -> Floats:
        if self._importances is None:
            return Learner._impurity_falls(self)
        return self._importances.clip(0)

    def _probability_caveat(self, n_classes: int) -> str:
        return self._caveat_of_aim()

    def _search(self) -> str:
        return report(self._account, self.estimator_, self.importances_)

    def _describe(self) -> str:
        return self._search()

    def _is_sound(self) -> bool:
        return super()._is_sound() and isinstance(self._members[0], EnsembleSelection)


class AutoClassifier(ClassAims, Auto, Classifier):
    """Try many learners on the same folds within a budget, and blend those that are best together.

    It takes a table as it is: ids are left out, and dates, text, many labels, skewed numbers and
    gaps are prepared inside the folds. `describe()` says what was done, and what was found. The
    blend is an EnsembleSelection.

    Attributes
    ----------
    leaderboard_ : DataFrame
        Each candidate's scheme, family, held-out score, seconds and weight; the best first.
    recipe_ : estimator
        An unfitted EnsembleSelection that, on the same rows, trains to the same model.
    score_ : float
        The blend's measure on the held-out rows. They chose it, so it is optimistic.
    best_readable_ : str or None
        The scheme of the best single tree, rule list or linear model.
    importances_ : Series or None
        How much worse the measure gets when each column is shuffled. None if there was no time,
        or above 1,000 columns.
    estimator_ : estimator
        The fitted blend.

    Examples
    --------
    >>> import pukeko
    >>> wine = pukeko.sample("wine")
    >>> model = AutoClassifier(n_fits=4).fit(wine.X, wine.y)
    >>> len(model.leaderboard_), model.score(wine.X, wine.y) > 0.98
    (5, True)
    """


class AutoRegressor(Auto, Regressor):
    """Like AutoClassifier, for numbers.

    Examples
    --------
    >>> X, squares = [[x / 20] for x in range(-40, 40)], [x * x / 400 for x in range(-40, 40)]
    >>> AutoRegressor(n_fits=4).fit(X, squares).predict([[1.0]]).round(1).tolist()
    [1.0]
    """
