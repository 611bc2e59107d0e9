"""What all meta learners share: they train members, which may be any scikit-learn estimators."""

import textwrap
from collections.abc import Iterable
from dataclasses import field
from typing import TYPE_CHECKING, Any

from pukeko.core.errors import PukekoError
from pukeko.core.foreign import as_learner, unwrapped
from pukeko.core.learner import Learner
from pukeko.core.table import Table


class MemberError(PukekoError):
    """A member of an ensemble failed. The cause is chained."""


class Ensemble(Learner):
    """A subclass keeps its fitted members in `_members`."""

    if TYPE_CHECKING:
        _members: list[Any] = field(init=False)

    @property
    def estimators_(self) -> list[Any]:
        """The fitted members."""
        self._require_fitted()
        return [unwrapped(member) for member in self._members]

    def _base(self, name: str = "estimator") -> Any:
        """The unfitted base learner."""
        return as_learner(self._part(name))

    def _train_member(self, member: Learner, table: Table, place: str) -> Any:
        """Fit a member. If that fails, say which one it was."""
        try:
            return member._train(table)
        except Exception as error:
            ours = isinstance(error, PukekoError)
            cause = str(error) if ours else f"{type(error).__name__}: {error}"
            message = f"{member._name} failed as {place} of {self._name}. {cause}"
            raise (type(error) if ours else MemberError)(message) from error


def sections(title: str, parts: Iterable[tuple[str, Learner]]) -> str:
    """A title, and then each member's own text under a heading."""
    texts = (f"{heading}\n\n{textwrap.indent(m._describe(), '    ')}" for heading, m in parts)
    return "\n\n".join([title, *texts])
