"""Trying one candidate on the shared folds, here or on a worker of a cluster."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from pukeko.auto.growth import Growth
from pukeko.core.arrays import Floats
from pukeko.core.errors import PukekoError
from pukeko.core.growing import Growing
from pukeko.core.learner import Learner
from pukeko.core.runtime.clock import OutOfTime, now, until
from pukeko.evaluation.scorer import Scorer
from pukeko.meta._ensemble.aim import Aim
from pukeko.meta._ensemble.bags import Bag, Ground
from pukeko.meta._ensemble.blending import as_scores, calibration_for


class Candidate(NamedTuple):
    family: str
    learner: Learner


class Allowance(NamedTuple):
    """In seconds from now. Rounds pause after the first, and any work ends after the second."""

    fair: float
    most: float
    share_of_rounds: float = 1.0
    """Of a learner's limit. Without a time, only this ends a loss that falls for ever."""


@dataclass(eq=False)
class Trial:
    candidate: Candidate
    bag: Bag | None = None
    outputs: Floats | None = None
    """Those of the bag, calibrated."""
    scores: Floats = field(default_factory=lambda: np.zeros(0))
    """Likewise, as they are blended."""
    figure: float = np.nan
    seconds: float = 0.0
    problem: str = ""
    growth: Growth | None = None
    """If more rounds may still help."""

    def work(self, ground: Ground, aim: Aim, allowance: Allowance) -> None:
        """Train the bag, or go on growing it. What is found before any interruption is kept."""
        learner, start = self.candidate.learner, now()
        try:
            with self._noting_problems(), until(start + allowance.most):
                if not isinstance(learner, Growing):
                    self.bag = ground.bag(learner, lambda model, rows: model._train(rows))
                    return
                if self.growth is None:
                    self.growth = Growth(
                        learner, ground, lambda bag: aim.loss(_calibrated(bag, aim))
                    )
                self.growth.go_on(
                    min(now() + allowance.fair, start + 0.95 * allowance.most),
                    allowance.share_of_rounds,
                )
        finally:
            self._take_stock(aim)
            self.seconds += now() - start

    def _take_stock(self, aim: Aim) -> None:
        if self.growth is not None:
            self.bag = self.growth.best
            self.growth = None if self.growth.is_finished else self.growth
        if self.bag is not None and not np.isfinite(self.bag.outputs).all():
            self.bag, self.outputs, self.problem = None, None, "Some of its answers are not finite."
        if self.bag is not None:
            outputs = _calibrated(self.bag, aim)
            self.figure, self.scores = aim.figure(outputs), as_scores(outputs)
            self.outputs, self.problem = outputs, ""

    @contextmanager
    def _noting_problems(self) -> Iterator[None]:
        try:
            yield
        except OutOfTime:
            self.problem = "It ran out of time."
        except MemoryError:
            self.problem = "It ran out of memory."
        except Exception as error:
            is_ours = isinstance(error, PukekoError)
            self.problem = str(error) if is_ours else f"{type(error).__name__}: {error}"


def tried_remotely(ground: Ground, job: tuple[Candidate, Scorer, Allowance]) -> Trial:
    candidate, scorer, allowance = job
    trial = Trial(candidate)
    trial.work(ground, Aim(scorer, ground.held_out), allowance)
    trial.growth = None  # which cannot travel
    return trial


def _calibrated(bag: Bag, aim: Aim) -> Floats:
    return calibration_for(bag.outputs, aim.rows).apply(bag.outputs)
