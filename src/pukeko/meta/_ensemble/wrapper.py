"""What the schemes share that end up with one model."""

from typing import Any

from pukeko.core.arrays import Floats
from pukeko.core.learner import Learner
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.meta._ensemble.base import Ensemble, sections


class Wrapper(Ensemble):
    _members: list[Learner] = stored("1")

    @property
    def estimator_(self) -> Any:
        """The fitted model that predicts."""
        return self.estimators_[0]

    def _train_model(self, model: Learner, table: Table) -> None:
        self._members = [self._train_member(model, table, "the base learner")]

    def _predict(self, table: Table) -> Floats:
        return self._members[0]._predict(table)

    def _with_model(self, title: str) -> str:
        return sections(title, [("Classifier Model", self._members[0])])
