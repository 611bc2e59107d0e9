"""What Perceptron and Winnow share: two classes, one weighted sum, and learning from mistakes."""

from collections.abc import Iterable, Iterator

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.overflow import finite_answers
from pukeko.core.distributions import two_classes
from pukeko.core.incremental import Incremental
from pukeko.core.learner import Classifier
from pukeko.core.model.caveats import caveat
from pukeko.core.model.moments import Moment
from pukeko.core.stored import stored
from pukeko.core.table import Table
from pukeko.functions._linear_text import linear_formula
from pukeko.functions.linear import FunctionLearner


class ThresholdUnit(FunctionLearner, Incremental, Classifier):
    """It says the second declared class if slopes·inputs + offset is positive."""

    _two_classes_only = True

    n_mistakes_: int = stored()

    def _line(self) -> tuple[Floats, float]:
        """The slopes and the offset."""
        raise NotImplementedError

    def _inputs(self, table: Table) -> Floats:
        return self._terms(table).by_row

    @property
    def coef_(self) -> Floats:
        self._require_fitted()
        slopes, _ = self._line()
        return self._listed(self._by_public_class(np.array([np.zeros_like(slopes), slopes])))

    @property
    def intercept_(self) -> Floats:
        self._require_fitted()
        _, offset = self._line()
        return self._by_public_class(np.array([0, offset]))

    @finite_answers
    def _predict(self, table: Table) -> Floats:
        slopes, offset = self._line()
        signs = np.sign(self._inputs(table) @ slopes + offset)  # an infinite sum still has one
        return two_classes(np.maximum(signs, 0), len(self._target.labels))

    def _passes(self, n_rows: int) -> Iterable[Ints]:
        """The order of the rows in each pass."""
        raise NotImplementedError

    def _moments_of(self, train: Table, watched: Table) -> Iterator[Moment]:
        self._begin(train)
        self._remember(train)
        yield Moment("Before any mistake", lambda: self._predict(watched))
        for number, order in enumerate(self._passes(len(train)), start=1):
            n_before = self.n_mistakes_
            for row in order.tolist():
                n_so_far = self.n_mistakes_
                self._update(train.take(np.array([row])))
                if self.n_mistakes_ > n_so_far:
                    caption = (
                        f"Pass {number}: row {row + 1} was wrong, and has corrected the weights"
                    )
                    yield Moment(caption, lambda: self._predict(watched), row=row)
            if self.n_mistakes_ == n_before:
                return

    def _probability_caveat(self, n_classes: int) -> str:
        return caveat(self._name, "0 or 1")

    def _describe(self) -> str:
        formula = linear_formula(self._term_names.tolist(), *self._line())
        return (
            f"{self._name}\n\n{self._target.texts[-1]} if this is positive:\n\n{formula}\n\n"
            f"Mistakes in training: {self.n_mistakes_}"
        )

    def _begin(self, table: Table) -> None:
        self.n_mistakes_ = 0
