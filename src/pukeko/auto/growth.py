"""Growing one learner on all folds in step, to find the one number of rounds that suits them all.

If each fold stopped at its own best, its held-out score would be too good, and no scheme could
say what the bag holds.
"""

import math
from collections.abc import Callable

from pukeko.core.growing import Growing
from pukeko.core.runtime.clock import now
from pukeko.meta._ensemble.bags import Bag, Ground, for_fold

_FIRST_ROUNDS, _FACTOR, _LEAST_FACTOR = 12, 1.5, 1.1
_LEAST_GAIN, _CLEAR_RISE = 0.003, 0.01
_EARLY_SHARE = 0.01  # of the most rounds. Before those, a rise may yet be followed by a fall


class Growth:
    """`best` is the best bag so far. The learner's own number of rounds is the most to try."""

    def __init__(self, learner: Growing, ground: Ground, loss: Callable[[Bag], float]) -> None:
        self._learner, self._ground, self._loss = learner, ground, loss
        self._models = ground.on_each(lambda k: for_fold(learner, k)._growth(ground.parts[k].train))
        self._n_rounds, self._seconds_a_round = 0, 0.0
        self._least, self._n_misses = math.inf, 0
        self.best: Bag | None = None
        self.is_finished = False

    def go_on(self, pause: float, share_of_rounds: float) -> None:
        """Until more rounds stop helping, or no useful number of them fits before that moment."""
        most = math.ceil(share_of_rounds * self._learner._n_rounds)
        while not self.is_finished:
            wanted = max(_FIRST_ROUNDS, math.ceil(self._n_rounds * _FACTOR))
            if self._seconds_a_round and pause < math.inf:
                wanted = min(wanted, self._n_rounds + int((pause - now()) / self._seconds_a_round))
                if wanted <= self._n_rounds * _LEAST_FACTOR:
                    return
            self._grow_to(min(wanted, most))
            self.is_finished |= self._n_rounds == most

    def _grow_to(self, n_rounds: int) -> None:
        start, self.is_finished = now(), True  # unless it gets through, the folds are out of step
        learner = self._learner._limited_to(n_rounds)
        bag = self._ground.bag_of(learner, lambda k: self._models[k](n_rounds))
        loss = self._loss(bag)
        self._n_misses = 0 if loss < self._least * (1 - _LEAST_GAIN) else self._n_misses + 1
        has_risen = loss > self._least * (1 + _CLEAR_RISE)
        if loss < self._least or self.best is None:
            self.best, self._least = bag, loss
        self._seconds_a_round = (now() - start) / (n_rounds - self._n_rounds)
        self._n_rounds = n_rounds
        is_early = n_rounds < _EARLY_SHARE * self._learner._n_rounds
        self.is_finished = (has_risen or self._n_misses >= 2) and not is_early
