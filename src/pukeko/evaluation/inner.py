"""The cross-validation that a learner runs inside itself, to tune or to combine its members."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.random import JavaRandom
from pukeko.core.data.target import decode_target
from pukeko.core.errors import DataError, OptionError
from pukeko.core.learner import UNCLASSIFIED, winners
from pukeko.core.options import Number, declare
from pukeko.core.table import GROUPS, Table
from pukeko.evaluation.folds import Fold, cross_validation_folds, cut_folds, stratified


@dataclass(frozen=True, kw_only=True)
class Folds(Number):
    def allows(self, value: Any) -> bool:
        return is_splitter(value) or super().allows(value)

    def expectation(self) -> str:
        return f"{super().expectation()}, or a scikit-learn splitter"

    def write(self, value: Any) -> str:
        if is_splitter(value):
            raise OptionError(f"{type(value).__name__} has no scheme string. Give a number.")
        return super().write(value)


def folds(default: int | None, help: str = "Inner folds.", flag: str = "-X") -> Any:
    none = 1 if default is None else None
    return declare(Folds(default=default, flag=flag, help=help, whole=True, at_least=2, none=none))


def is_splitter(cv: Any) -> bool:
    """Whether it is a splitter, or a list of the (train, test) positions that one gives."""
    if isinstance(cv, list | tuple):
        return all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in cv)
    return hasattr(cv, "get_n_splits") and not isinstance(cv, type)


def inner_folds(cv: Any, table: Table, seed: int, *, same_shuffle: bool = False) -> list[Fold]:
    """Weka's folds or a splitter's. Weka's tuners shuffle each training part from seed 1."""
    if is_splitter(cv):
        return _split(cv, table)
    if not same_shuffle:
        return cross_validation_folds(table, cv, JavaRandom(seed))
    order = stratified(table, JavaRandom(seed).permutation(len(table)), cv)
    return [Fold(JavaRandom(1).shuffled(train), test) for train, test in cut_folds(order, cv)]


def in_prepared_order(cv: Any, table: Table, parts: Sequence[Fold]) -> Table:
    """All rows, for the final fit: as Weka's folds left them, or as given for a splitter."""
    return table if is_splitter(cv) else table.take(np.concatenate([test for _, test in parts]))


def loss_of(outputs: Floats, test: Table) -> tuple[Any, Any]:
    """The weight of the wrong labels, or the squared error, and the weight that it is out of."""
    if test.target.is_nominal:
        labels = winners(outputs)
        return test.weights @ ((labels != test.y) & (labels != UNCLASSIFIED)), test.weights.sum()
    given = ~np.isnan(outputs)
    with np.errstate(over="ignore"):
        return test.weights[given] @ (outputs - test.y)[given] ** 2, test.weights[given].sum()


def error_of(losses: Floats, table: Table) -> Floats:
    """The error rate, or the root mean squared error, from lines of `loss_of` for each fold."""
    loss, weight = np.moveaxis(losses.sum(axis=-2), -1, 0)
    mean = np.where(weight > 0, loss / np.where(weight > 0, weight, 1), np.inf)
    return mean if table.target.is_nominal else np.sqrt(mean)


def _split(splitter: Any, table: Table) -> list[Fold]:
    name = type(splitter).__name__ if hasattr(splitter, "split") else "The list of splits"
    groups = table.notes.get(GROUPS)
    try:
        pairs = splitter
        if hasattr(splitter, "split"):
            pairs = splitter.split(np.empty((len(table), 1)), decode_target(table), groups)
        parts = [Fold(*(np.array(rows, np.int64).ravel() for rows in pair)) for pair in pairs]
    except ValueError as error:
        remedy = "Ask for fewer splits"
        if groups is None:
            remedy += ", or pass groups to fit"
        raise DataError(f"{name} cannot split the rows: {error} {remedy}.") from None
    halves = [rows for part in parts for rows in part]
    if not parts or not all(len(r) and 0 <= r.min() <= r.max() < len(table) for r in halves):
        raise DataError(
            f"{name} gave an empty part, or rows beyond the {len(table)} that have a target and a "
            "weight. Drop the others before you define the splits."
        )
    return parts
