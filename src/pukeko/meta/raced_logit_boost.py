"""RacedIncrementalLogitBoost: boosting on a stream, one round for each chunk of rows."""

import warnings
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.random import JavaRandom
from pukeko.core.errors import FitWarning, OptionError
from pukeko.core.incremental import Incremental
from pukeko.core.learner import Learner
from pukeko.core.options import choice, integer
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.stored import storable, stored
from pukeko.core.table import Table, stacked
from pukeko.functions._solvers.logit_step import log_losses, shares_of
from pukeko.meta.logit_boost import LogitBooster
from pukeko.simple.zero_r import prior

_RESPONSE_BOUND = 4.0


@storable(scores="classes, rows")
class Committee(NamedTuple):
    chunk_size: int
    members: list[Learner]
    scores: Floats | None
    """On the validation rows, once it has members."""


class RacedIncrementalLogitBoost(Incremental, LogitBooster):
    """LogitBoost for data that does not fit in memory: each round sees only the latest chunk.

    Committees with chunks of different sizes race, and the one with the least error on the first
    rows, which are kept for validation, predicts. Only those rows and one chunk are held. Until a
    first chunk is complete, the model is ZeroR.

    Attributes
    ----------
    estimators_ : list
        The leader's members: for each round, one for each declared class.
    chunk_size_ : int or None
        The leader's chunk size.

    References
    ----------
    .. [1] E. Frank, G. Holmes, R. Kirkby and M. Hall, "Racing committees for large datasets",
       Discovery Science, 153-164, 2002.

    Examples
    --------
    >>> model, random = RacedIncrementalLogitBoost(), np.random.default_rng(0)
    >>> for X in random.normal(size=(20, 400, 2)):
    ...     model = model.partial_fit(X, X[:, 0] > X[:, 1])
    >>> model.predict([[1, -1], [-1, 1]]).tolist()
    [True, False]
    """

    _weka_name = "weka.classifiers.meta.RacedIncrementalLogitBoost"
    _holds_rows = "the training rows that validate it, and the latest ones"
    _reads_labels = True  # for members that it has yet to train
    _weights_unlike_copies = "rows are shuffled"
    _example_flags = "-C 20 -M 40 -V 20"
    _updateable_in_weka = True
    _takes_weights = False
    _is_weak = True

    min_chunk: int = integer("-C", "Rows in the smallest chunk.", default=500, at_least=1)
    max_chunk: int = integer("-M", "Most rows in a chunk.", default=2000, at_least=1)
    validation_size: int = integer("-V", "Rows kept for validation.", default=1000, at_least=1)
    pruning: str = choice(
        "-P",
        "Drop a round that does not help.",
        default="likelihood",
        words={"none": "0", "likelihood": "1"},
    )

    chunk_size_: int | None = stored()
    _committees: list[Committee] = stored()
    _validation: Table = stored()
    _recent: Table = stored()
    _n_streamed: int = stored()
    _random: JavaRandom = stored()

    def _check_options(self) -> None:
        if self.min_chunk > self.max_chunk:
            raise OptionError("The smallest chunk (-C) is above the largest (-M). Change one.")

    def _begin(self, table: Table) -> None:
        self._validation = self._recent = stacked([table.take(np.arange(0))])
        self._random, self._n_streamed = JavaRandom(self.random_state), 0
        doublings = range(int(self.max_chunk // self.min_chunk).bit_length())
        self._committees = [Committee(self.min_chunk << n, [], None) for n in doublings]
        self._members = []
        self.chunk_size_ = None

    def _fit(self, table: Table) -> None:
        self._begin(table)
        self._update(table.take(self._random.permutation(len(table))))
        if self.chunk_size_ is None:
            needed = self.validation_size + self.min_chunk
            message = (
                f"{self._name} needs {needed:,} rows for its first round, so with fewer it is "
                "ZeroR. Lower -V and -C, or use LogitBoost."
            )
            warnings.warn(message, FitWarning, stacklevel=2)

    def _update(self, table: Table) -> None:
        rows = np.arange(len(table))
        if room := self.validation_size - len(self._validation):
            self._validation = stacked([self._validation, table.take(rows[:room])])
            rows = rows[room:]
        while len(rows):
            checkpoint()
            room = self.min_chunk - self._n_streamed % self.min_chunk
            kept = _last(self._recent, self._committees[-1].chunk_size)
            self._recent = stacked([kept, table.take(rows[:room])])
            self._n_streamed, rows = self._n_streamed + len(rows[:room]), rows[room:]
            if self._n_streamed % self.min_chunk == 0:
                self._committees = list(map(self._advanced, self._committees))
                self._choose_leader()

    def _advanced(self, committee: Committee) -> Committee:
        """The committee after one more round, if its chunk is complete and the round helps."""
        size, members, checked = committee
        if self._n_streamed % size:
            return committee
        chunk, k = _last(self._recent, size), self._recent.n_classes
        chunk, scores = chunk.with_weights(chunk.weights * size), np.zeros((k, len(chunk)))
        for first in range(0, len(members), k):
            self._add_round(scores, members[first : first + k], chunk)
        shares = shares_of(scores)
        problems = [self._problem(chunk, shares, own, _RESPONSE_BOUND) for own in range(k)]
        if not all(rows.weights.any() for rows in problems):
            return committee
        new = self._train_round(problems, self._random, len(members) // k + 1)
        scores = np.zeros((k, len(self._validation))) if checked is None else checked.copy()
        self._add_round(scores, new, self._validation)
        if checked is None or self.pruning == "none" or self._loss(scores) < self._loss(checked):
            return Committee(size, members + new, scores)
        return committee

    def _loss(self, scores: Floats) -> float:
        return float(log_losses(shares_of(scores), self._validation.y).mean())

    def _choose_leader(self) -> None:
        least = 1.0
        for size, members, scores in self._committees:
            if scores is None:
                continue
            if (error := (scores.argmax(axis=0) != self._validation.y).mean()) < least:
                least, self._members, self.chunk_size_ = error, members, size

    def _scores(self, table: Table) -> Iterator[Floats]:
        shares = prior(self._validation)
        start = np.zeros(len(shares)) if self._members else np.log(shares)
        return self._staged_scores(table, start, len(start), 1)

    def _describe(self) -> str:
        title = f"{self._name}: best committee, with chunks of {self.chunk_size_}"
        return self._rounds_text(title, self._validation.n_classes)

    def _is_sound(self) -> bool:
        return (
            super()._is_sound()
            and self._can_hold(self._validation)
            and self._can_hold(self._recent)
            and len(self._members) % len(self._target.labels) == 0
            and all(map(self._is_own, self._committees))
        )

    def _is_own(self, committee: Committee) -> bool:
        _, members, scores = committee
        if scores is None:
            return not members
        k, n_held = len(self._target.labels), len(self._validation)
        return (
            scores.shape == (k, n_held) == (k, self.validation_size)
            and len(members) % k == 0
            and all(member._serves(self._schema, 0) for member in members)
        )


def _last(table: Table, count: int) -> Table:
    return table.take(np.arange(max(0, len(table) - count), len(table)))
