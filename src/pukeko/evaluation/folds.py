"""Weka's folds: shuffle, stratify, cut."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.errors import DataError
from pukeko.core.runtime.jit import kernel
from pukeko.core.table import Table


class Fold(NamedTuple):
    train: Ints
    test: Ints


def cross_validation_folds(table: Table, n_folds: int, random: JavaRandom) -> list[Fold]:
    """The folds of Weka's cross-validation, each training part shuffled once more."""
    order = stratified(table, random.permutation(len(table)), n_folds)
    return [Fold(random.shuffled(train), test) for train, test in cut_folds(order, n_folds)]


def stratified(table: Table, order: Ints, n_folds: int) -> Ints:
    """Reorder rows so that each of the folds to be cut gets its share of every class."""
    if not table.target.is_nominal:
        return order
    gathered = order.copy()
    _gather_classes(np.nan_to_num(table.y[order], nan=-1.0), gathered)
    return np.concatenate([gathered[start::n_folds] for start in range(min(n_folds, len(order)))])


def cut_folds(order: Ints, n_folds: int) -> list[Fold]:
    """Consecutive blocks as test folds, the longer ones first."""
    if n_folds > len(order):
        raise DataError(
            f"{n_folds} folds cannot be cut from {len(order)} row(s) (n_samples={len(order)}). "
            "Ask for fewer folds, or give more rows."
        )
    size, spare = divmod(len(order), n_folds)
    ends = [fold * size + min(fold, spare) for fold in range(n_folds + 1)]
    return [
        Fold(np.concatenate([order[:start], order[stop:]]), order[start:stop])
        for start, stop in pairwise(ends)
    ]


@kernel
def _gather_classes(classes: Floats, rows: Ints) -> None:
    """Bring the rows of each class together by exchanges, which is not a stable sort."""
    end = 0
    while end < len(rows):
        gathering = classes[end]
        for i in range(end, len(rows)):
            if classes[i] == gathering:
                classes[i], classes[end] = classes[end], classes[i]
                rows[i], rows[end] = rows[end], rows[i]
                end += 1
