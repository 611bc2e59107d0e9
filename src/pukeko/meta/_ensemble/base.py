"""What all meta learners share: they train members, which may be any scikit-learn estimators."""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Self

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.sampling import data_dependent_random, resample
from pukeko.core.data.schema import Schema
from pukeko.core.data.ties import take_named, with_ties
from pukeko.core.distributions import normalise
from pukeko.core.errors import PukekoError
from pukeko.core.learner import Classifier, Learner
from pukeko.core.model.estimator import Estimator
from pukeko.core.model.foreign import Foreign, as_learner, unwrapped
from pukeko.core.model.importance import WithImportances
from pukeko.core.options import jobs
from pukeko.core.runtime.jit import kernel
from pukeko.core.runtime.threads import run_each
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.evaluation.held_out import fitting_cells
from pukeko.simple.zero_r import zero_r_for

MOST_MEMBERS = 1_000_000


class MemberError(PukekoError):
    """A member of an ensemble failed. The cause is chained."""


class Ensemble(WithImportances):
    """A subclass keeps its fitted members in `_members`."""

    _ignored_flags = {**Learner._ignored_flags, "-num-slots": True}
    _reads_labels = False

    _refuses_some_members: ClassVar[bool] = False
    """Whether a member must do more than fit and predict, such as take a seed."""

    n_jobs: int | None = jobs()

    _members: list[Learner] = stored()

    def fit(
        self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None, time: Any = None
    ) -> Self:
        """Learn from a frame, an array, a list of rows or a sparse matrix.

        Rows without a target, and rows of weight 0, are left out. Any inner folds, here or in a
        member, keep the rows of each of `groups` together, and test only on rows of a later
        `time`. Each has a value for each row, or is a column's name.
        """
        self._forget()
        X, groups, time = take_named(X, groups, time)
        table = self._encode_examples(X, y, sample_weight)
        return self._fit_encoded(with_ties(table, groups, time))

    @property
    def estimators_(self) -> list[Any]:
        """The fitted members."""
        self._require_fitted()
        return [unwrapped(member) for member in self._members]

    def _base(self, name: str = "estimator") -> Any:
        """The unfitted base learner."""
        return as_learner(self._part(name))

    def _unfitted_members(self) -> list[Learner]:
        """One of each kind."""
        return [self._base()]

    def _train_each(
        self, members: Sequence[Learner], table: Table, view: Callable[[int], Table] | None = None
    ) -> list[Any]:
        """Fit members on the pool, each to the table or to the view for its position."""

        def train(position: int) -> Learner:
            rows = table if view is None else view(position)
            return self._train_member(members[position], rows, f"member {position + 1}")

        cells = fitting_cells(table, len(members))
        return run_each(train, range(len(members)), label="Members", cells=cells)

    def _train_member(self, member: Learner, table: Table, place: str) -> Any:
        """Fit a member. If that fails, say which one it was."""
        has_nothing_to_read = isinstance(member, Foreign) and not table.n_columns
        if has_nothing_to_read or not _has_examples(table.y, table.weights):
            return zero_r_for(table)
        try:
            return member._train(table)
        except Exception as error:
            ours = isinstance(error, PukekoError)
            cause = str(error) if ours else f"{type(error).__name__}: {error}"
            message = f"{member._name} failed as {place} of {self._name}. {cause}"
            raise (type(error) if ours else MemberError)(message) from error

    def _impurity_falls(self) -> Floats:
        falls = np.zeros(len(self._member_columns()))
        for position, member in enumerate(self._members):
            falls += self._credit(position, member._impurity_falls())
        return falls

    def _credit(self, position: int, falls: Floats) -> Floats:
        """What a member's falls count for. As in a forest, all members have the same say."""
        return normalise(falls)

    def _probability_caveat(self, n_classes: int) -> str:
        """That of the first member that has one."""
        members = self._members if self.__sklearn_is_fitted__() else self._unfitted_members()
        classifiers = (member for member in members if isinstance(member, Classifier))
        return next(filter(None, (m._probability_caveat(n_classes) for m in classifiers)), "")

    def _member_columns(self) -> Schema:
        """What its members read."""
        return self._schema

    def _columns_of_each(self) -> Sequence[Schema]:
        return [self._member_columns()] * len(self._members)

    def _member_classes(self) -> int:
        """How many classes its members tell apart, or 0 if they predict numbers."""
        return len(self._target.labels)

    def _is_sound(self) -> bool:
        pairs, n_classes = zip(self._members, self._columns_of_each()), self._member_classes()
        return super()._is_sound() and all(m._serves(columns, n_classes) for m, columns in pairs)


@kernel
def _has_examples(y: Floats, weights: Floats) -> bool:
    for i in range(len(y)):  # noqa: SIM110 (Numba has no generators)
        if weights[i] > 0 and not np.isnan(y[i]):
            return True
    return False


def rows_for(member: Estimator, table: Table, random: JavaRandom | int) -> Table:
    """The table, or a resample of it if its weights are uneven and the member cannot take them.

    A seed stands for the data-dependent generator.
    """
    if member._takes_weights or table.has_even_weights():
        return table
    if not isinstance(random, JavaRandom):
        random = data_dependent_random(table, random)
    return resample(table, random)


def sections(title: str, parts: Iterable[tuple[str, Learner]]) -> str:
    """A title, and then each member's own text under a heading."""
    texts = (f"{heading}\n\n{textwrap.indent(m._describe(), '    ')}" for heading, m in parts)
    return "\n\n".join([title, *texts])


def numbered(title: str, members: Iterable[Learner]) -> str:
    return sections(title, ((f"Member {n}", member) for n, member in enumerate(members, start=1)))
