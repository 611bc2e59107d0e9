"""What learners and filters have in common: they are fitted to a Table, and remember its schema."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags

from pukeko.core.arrays import Floats, Labels
from pukeko.core.compat.random import JavaRandom
from pukeko.core.data.encoding import encode_like
from pukeko.core.data.schema import Column, Schema
from pukeko.core.data.target import encode_target_like
from pukeko.core.errors import DataError, PukekoError
from pukeko.core.model.component import Component
from pukeko.core.model.inputs import input_form
from pukeko.core.stored import Sizes, stored
from pukeko.core.table import Table


class UnfittedError(PukekoError, NotFittedError):
    """A model was used before `fit`."""


class Estimator(Component):
    _takes_weights: ClassVar[bool] = True

    _reseedable: ClassVar[bool] = False
    """Whether ensembles replace its `random_state`. In Weka, not all that have a seed allow it."""

    _weights_unlike_copies: ClassVar[str] = ""
    """Why a row of weight 2 does not give the same model as that row twice, if it does not."""

    _reads_labels: ClassVar[bool] = True
    """False if, once fitted, it only drops nominal columns or hands them on as they are."""

    _holds_rows: ClassVar[str] = ""
    """What a fitted one has to keep of its training rows, if anything. `show` tells of it."""

    _schema: Schema = stored()
    _target: Column = stored()

    def _fit(self, table: Table) -> None:
        """Learn from valid data, with valid options."""
        raise NotImplementedError

    def _with_seed(self, seed: int) -> Self:
        return self._fresh(random_state=seed)

    def _copy(self, random: JavaRandom) -> Self:
        """An unfitted copy, with a seed from `random` if it is reseedable."""
        return self._with_seed(random.next_int()) if self._reseedable else self._fresh()

    def _remember(self, table: Table) -> None:
        self._schema = table.schema
        self._target = table.target

    def _forget(self) -> None:
        for name in [name for name in vars(self) if name not in self._options]:
            if name.endswith("_") or name in self._stored:
                delattr(self, name)

    def _known_sizes(self) -> Sizes:
        """The names that the shapes of stored fields can rely on."""
        n_classes, answer = len(self._target.labels), self._answer_shape()
        return {"columns": len(self._schema), "classes": n_classes, "answer": answer}

    def _answer_shape(self) -> tuple[int, ...]:
        """That of one row's prediction: a share for each class, or a bare number."""
        return (len(self._target.labels),) if self._target.is_nominal else ()

    def _is_sound(self) -> bool:
        """Whether the stored fields fit each other, beyond their types and shapes."""
        return True

    def __sklearn_is_fitted__(self) -> bool:
        return "_schema" in vars(self)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags

    @property
    def n_features_in_(self) -> int:
        """The number of columns seen in `fit`."""
        self._require_fitted()
        return len(self._schema.given_names)

    @property
    def feature_names_in_(self) -> Labels:
        """Their names, if they had any."""
        self._require_fitted()
        if not self._schema.named:
            raise AttributeError("The columns seen in fit had no names.")
        return np.array(self._schema.given_names, dtype=object)

    @property
    def _name(self) -> str:
        return type(self).__name__

    @property
    def _reads_text(self) -> bool:
        """Whether some part of it takes the words of a cell, and not only its label."""
        return any(map(reads_text, self._parts()))

    @property
    def _carries_text(self) -> bool:
        """Whether text that was not seen in training is kept, and not taken as missing."""
        return self._reads_text

    def _labels_needed(self) -> Sequence[Column]:
        """The columns whose labels it needs itself once fitted. A model file has no others."""
        return self._schema.columns if self._reads_labels else ()

    def _words_needed(self) -> Sequence[Column]:
        """The columns of which it takes the text of each cell, which needs no list of labels."""
        return ()

    def _require_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise UnfittedError(f"This {self._name} is not fitted yet. Call fit(X, y) first.")

    def _encode(self, X: Any) -> Table:
        self._require_fitted()
        return self._encode_like(X, self._schema)

    def _encode_like(self, X: Any, schema: Schema) -> Table:
        return encode_like(X, schema, self._name, self._carries_text)

    def _encode_target_like(self, y: Any, n_rows: int, target: Column) -> Floats:
        return encode_target_like(y, n_rows, target, self._name)


def reads_text(part: Any) -> bool:
    return part._reads_text if isinstance(part, Estimator) else input_form(part) == "frame"


def require_cells(table: Table) -> None:
    """Refuse a user's table that has no rows or no columns, in the words scikit-learn expects."""
    shape = (len(table), table.n_columns)
    for count, what, remedy in zip(shape, ("sample(s)", "feature(s)"), ("row", "column")):
        if count == 0:
            raise DataError(
                f"The data has 0 {what} (shape={shape}) while a minimum of 1 is required. "
                f"Give at least one {remedy} to learn from."
            )
