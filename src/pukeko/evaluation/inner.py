"""The cross-validation that a learner runs inside itself, to tune or to combine its members."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.compat.random import JavaRandom
from pukeko.core.data.tied_folds import possible_folds
from pukeko.core.data.ties import has_ties
from pukeko.core.errors import OptionError
from pukeko.core.learner import UNCLASSIFIED, winners
from pukeko.core.options import Number, declare
from pukeko.core.table import Table
from pukeko.evaluation.folds import Fold, cross_validation_folds, cut_folds, stratified
from pukeko.evaluation.splitters import folds_from, is_splitter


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


def inner_folds(
    cv: Any, table: Table, seed: int | JavaRandom, *, same_shuffle: bool = False
) -> list[Fold]:
    """Weka's folds or a splitter's. Weka's tuners shuffle each training part from seed 1.

    Groups and times are respected, with fewer folds if need be. Where all rows are of one group,
    or one time, there is nothing to keep apart.
    """
    if is_splitter(cv):
        return folds_from(cv, table)
    random = seed if isinstance(seed, JavaRandom) else JavaRandom(seed)
    if n_tied := possible_folds(table, cv):
        return cross_validation_folds(table, n_tied, random)
    order = stratified(table, random.permutation(len(table)), cv)
    parts = cut_folds(order, cv)
    return [Fold((JavaRandom(1) if same_shuffle else random).shuffled(a), b) for a, b in parts]


def in_prepared_order(cv: Any, table: Table, parts: Sequence[Fold]) -> Table:
    """All rows, for the final fit: as Weka's folds left them, or else as given."""
    if is_splitter(cv) or has_ties(table):
        return table
    return table.take(np.concatenate([test for _, test in parts]))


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
