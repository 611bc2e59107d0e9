"""The base of learners that can be paused, so that a model of fewer rounds is had on the way."""

import copy
from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar, Self

from pukeko.core.learner import Learner
from pukeko.core.model.moments import Moment
from pukeko.core.table import Table

Grow = Callable[[int], None]
"""Trains on until there are so many rounds in all. It replaces stored fields, and changes none."""


class Growing(Learner):
    """A subclass writes `_start`. Pauses must not change what it learns."""

    _rounds_option: ClassVar[str]
    """The name of the option that counts the rounds."""

    def _start(self, table: Table) -> Grow:
        raise NotImplementedError

    @property
    def _n_rounds(self) -> int:
        return getattr(self, self._rounds_option)

    def _fit(self, table: Table) -> None:
        self._start(table)(self._n_rounds)

    def _limited_to(self, n_rounds: int) -> Self:
        return self._fresh(**{self._rounds_option: max(1, n_rounds)})

    def _moments_of(self, train: Table, watched: Table) -> Iterator[Moment]:
        model_of = self._growth(train)
        for n_rounds in range(1, self._n_rounds + 1):
            outputs = partial(lambda n: model_of(n)._predict(watched), n_rounds)
            yield Moment(f"After {n_rounds} round(s)", outputs)

    def _growth(self, table: Table) -> Callable[[int], Learner]:
        """A function that, for ever larger numbers of rounds, gives the model of that many."""
        grow = self._start(table)
        self._remember(table)

        def model_of(n_rounds: int) -> Learner:
            grow(n_rounds)
            model = copy.copy(self)
            setattr(model, self._rounds_option, n_rounds)
            return model

        return model_of
