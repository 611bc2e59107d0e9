"""Spending the budget: the portfolio first, and then more of whatever is doing well."""

import math
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from pukeko.auto.budget import Budget
from pukeko.auto.plan import Shape
from pukeko.auto.portfolio import Portfolio
from pukeko.auto.trial import Allowance, Trial, tried_remotely
from pukeko.core.runtime.clock import now
from pukeko.core.runtime.progress import announce, tracking
from pukeko.core.runtime.seeds import numpy_random
from pukeko.core.table import TIMES
from pukeko.evaluation.cluster import ClusterError, run_anywhere, sent_to
from pukeko.meta._ensemble.aim import Aim
from pukeko.meta._ensemble.bags import Ground
from pukeko.meta._ensemble.blending import blended

_SEARCH_SHARE = 0.95  # the rest is for the last selection, and for importances
_BREADTH_SHARE = 0.5  # after this, going on with a member of the blend comes before a new one
_TURN_SHARE, _LEAST_TURN_SHARE = 0.15, 0.01
_ROWS_FOR_ALL_ROUNDS, _FEWEST_ROUNDS = 20_000, 0.03
_QUICK_STEPS, _WAVE, _LEAST_GAIN, _PATIENCE = 6, 4, 0.002, 3


class Search:
    def __init__(self, ground: Ground, aim: Aim, budget: Budget, seed: int, cluster: Any) -> None:
        self._ground, self._aim, self._budget, self._cluster = ground, aim, budget, cluster
        self._random = numpy_random(seed)
        n_folds = len(ground.folds)
        self._n_at_once = 1 if cluster is None else max(1, sum(cluster.nthreads().values()))
        self._turn = min(_TURN_SHARE * self._n_at_once, _SEARCH_SHARE) * budget.seconds
        a_fold = _TURN_SHARE * budget.seconds * min(budget.n_threads, n_folds) / n_folds
        self._portfolio = Portfolio(Shape.of(ground.parts[0].train), a_fold, aim.is_absolute, seed)
        self._waiting = deque(self._portfolio.candidates())
        self._weights: dict[Trial, float] = {}
        self._loss, self._losses_after_waves = math.inf, list[float]()
        self._shared: Any = None
        self.trials: list[Trial] = []
        self.ending = "the budget was spent"

    @property
    def usable(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.outputs is not None]

    def run(self) -> None:
        self._try(Trial(self._portfolio.baseline()), Allowance(math.inf, math.inf))
        with tracking("Searching", 100) as advance:
            n_shown = 0
            while self._has_budget() and (step := self._next_step()):
                step()
                self._reblend()
                while n_shown < min(100 * self._share_spent(), 100):
                    advance()
                    n_shown += 1

    def _next_step(self) -> Callable[[], None] | None:
        unfinished = [trial for trial in self._weights if trial.growth is not None]
        if unfinished and (self._share_spent() > _BREADTH_SHARE or not self._waiting):
            neediest = max(unfinished, key=lambda trial: self._weights[trial] / trial.seconds)
            return lambda: self._resume(neediest)
        if not self._waiting and self._is_gaining():
            parents = {trial.candidate: weight for trial, weight in self._weights.items()}
            self._waiting += self._portfolio.variations(parents, _WAVE, self._random)
        if not self._waiting:
            self.ending = "more was not helping"
            return None
        return self._try_next if self._cluster is None else self._try_several

    def _is_gaining(self) -> bool:
        losses = self._losses_after_waves
        losses.append(self._loss)
        return len(losses) <= _PATIENCE or losses[-1] < losses[-1 - _PATIENCE] * (1 - _LEAST_GAIN)

    def _try_next(self) -> None:
        self._try(Trial(self._waiting.popleft()), self._allowance())

    def _try(self, trial: Trial, allowance: Allowance) -> None:
        self.trials.append(trial)
        trial.work(self._ground, self._aim, allowance)

    def _resume(self, trial: Trial) -> None:
        bag, allowance = trial.bag, self._allowance()
        enough = max(allowance.fair, trial.seconds / 2)  # for rounds that make a difference
        trial.work(self._ground, self._aim, allowance._replace(fair=enough))
        if trial.bag is bag:  # the rounds did not help, or too few would fit
            trial.growth = None

    def _try_several(self) -> None:
        n_left = self._budget.n_fits - self._n_tried
        size = int(min(self._n_at_once, len(self._waiting), n_left))
        trials = [Trial(self._waiting.popleft()) for _ in range(size)]
        start, allowance = len(self.trials), self._allowance()
        self.trials += trials
        jobs = [(trial.candidate, self._aim.scorer, allowance) for trial in trials]
        self._shared = self._shared or sent_to(self._cluster, self._ground)

        def keep(job: Any, trial: Trial) -> None:
            self.trials[start + jobs.index(job)] = trial

        with suppress(ClusterError):
            run_anywhere(tried_remotely, self._shared, jobs, self._cluster, None, keep)
        for trial in self.trials[start:]:
            if trial in trials:
                trial.problem = "The cluster lost it, as when a worker runs out of memory."

    def _reblend(self) -> None:
        """A quick selection, to steer by."""
        usable = self.usable
        scores = [trial.scores for trial in usable]
        counts = self._aim.counts(scores, _QUICK_STEPS, None)
        self._weights = {trial: float(n) for trial, n in zip(usable, counts) if n}
        mean, _ = blended(scores, counts, self._aim.rows)
        if (loss := self._aim.loss(mean)) < self._loss * (1 - _LEAST_GAIN):
            seconds, figure = now() - self._budget.start, self._aim.figure(mean)
            score = f"{self._aim.scorer.measure} {figure:.5g}"
            announce(f"{seconds:5.1f} s, {self._n_tried:3} tried: the best so far has {score}")
            self._loss = loss

    # Time

    @property
    def _n_tried(self) -> int:
        return len(self.trials) - 1  # the baseline is free

    def _share_spent(self) -> float:
        return self._budget.share_spent(self._n_tried)

    def _has_budget(self) -> bool:
        has_time = self._seconds_left() > _LEAST_TURN_SHARE * self._budget.seconds
        return has_time and self._n_tried < self._budget.n_fits

    def _allowance(self) -> Allowance:
        if not self._budget.is_timed:
            share = np.clip(len(self._ground.table) / _ROWS_FOR_ALL_ROUNDS, _FEWEST_ROUNDS, 1)
            return Allowance(math.inf, math.inf, float(share))
        left = self._seconds_left()
        return Allowance(min(self._turn, 0.9 * left), min(3 * self._turn, left))

    def _seconds_left(self) -> float:
        """For new work. Where members will be trained anew, each second of it costs more."""
        again = self._share_trained_again()
        owed = again * sum(trial.seconds for trial in self._weights)
        return (self._budget.moment(_SEARCH_SHARE) - now() - owed) / (1 + again)

    def _share_trained_again(self) -> float:
        ground = self._ground
        if TIMES not in ground.table.notes:
            return 0.0
        n_rows_trained = sum(len(fold.train) for fold in ground.folds)
        return len(ground.table) / n_rows_trained * min(self._budget.n_threads, len(ground.folds))
