"""Weka's folds: shuffle, stratify, cut. Rows that have groups or times get folds of their own."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.data.tied_folds import most_folds, tied_folds, tied_split
from pukeko.core.data.ties import has_ties
from pukeko.core.errors import DataError
from pukeko.core.runtime.jit import kernel
from pukeko.core.runtime.memory import require_memory
from pukeko.core.table import GROUPS, TIMES, Table


class Fold(NamedTuple):
    train: Ints
    test: Ints


def cross_validation_folds(table: Table, n_folds: int, random: JavaRandom) -> list[Fold]:
    """The folds of Weka's cross-validation, each training part shuffled once more."""
    _require_room(n_folds, len(table))
    return list(each_fold(table, n_folds, random))


def each_fold(table: Table, n_folds: int, random: JavaRandom) -> Iterator[Fold]:
    """`cross_validation_folds`, one at a time."""
    require_folds(n_folds, table)
    if has_ties(table):
        return (Fold(*parts) for parts in tied_folds(table, n_folds, random))
    order = stratified(table, random.permutation(len(table)), n_folds)
    return (Fold(random.shuffled(train), test) for train, test in _blocks(order, n_folds))


def experimenter_split(table: Table, percentage: float, random: JavaRandom) -> Fold:
    """Unlike Weka's other splits, it is stratified, and chance rounds each share up or down."""
    if has_ties(table):
        require_folds(1 if TIMES in table.notes else 2, table)
        return Fold(*tied_split(table, percentage / 100, random))
    order = random.permutation(len(table))
    strata = [order]
    if table.target.is_nominal:
        classes = np.nan_to_num(table.y[order], nan=table.n_classes)
        strata = [order[classes == k] for k in range(table.n_classes + 1)]
    cuts = []
    for rows in strata:
        whole, rest = divmod(len(rows) * percentage / 100, 1)
        cuts.append(int(whole) + (random.next_double() < rest))
    train = np.concatenate([rows[:cut] for rows, cut in zip(strata, cuts)])
    test = np.concatenate([rows[cut:] for rows, cut in zip(strata, cuts)])
    if not (len(train) and len(test)):
        raise empty_split(len(table), percentage, "test" if len(train) else "train")
    if not table.target.is_nominal:
        return Fold(train, test)
    return Fold(random.shuffled(train), random.shuffled(test))


def empty_split(n_rows: int, percentage: float, side: str) -> DataError:
    return DataError(
        f"{percentage:g}% of {n_rows} row(s) leaves none to {side} on. "
        "Choose another percentage, or give more rows."
    )


def stratified(table: Table, order: Ints, n_folds: int) -> Ints:
    """Reorder rows so that each of the folds to be cut gets its share of every class."""
    if not table.target.is_nominal:
        return order
    gathered = order.copy()
    _gather_classes(np.nan_to_num(table.y[order], nan=-1.0), gathered)
    return np.concatenate([gathered[start::n_folds] for start in range(min(n_folds, len(order)))])


def cut_folds(order: Ints, n_folds: int) -> list[Fold]:
    """Consecutive blocks as test folds, the longer ones first."""
    _require_room(n_folds, len(order))
    return list(_blocks(order, n_folds))


def require_folds(n_folds: int, table: Table) -> None:
    if not has_ties(table):
        require_rows_for(n_folds, len(table))
    elif n_folds > (most := most_folds(table)):
        if TIMES not in table.notes:
            source = f"{most} group(s)"
        elif GROUPS in table.notes:
            source = f"groups that begin at {most + 1} different time(s)"
        else:
            source = f"{most + 1} different time(s)"
        remedy = f"Ask for at most {most}, as in --folds {most}." if most > 1 else "Give more."
        raise DataError(f"{n_folds} fold(s) cannot be cut from {source}. {remedy}")


def require_rows_for(n_folds: int, n_rows: int) -> None:
    if n_folds > n_rows:
        raise DataError(
            f"{n_folds} folds cannot be cut from {n_rows} row(s) (n_samples={n_rows}). "
            "Ask for fewer folds, or give more rows."
        )


def _require_room(n_folds: int, n_rows: int) -> None:
    require_rows_for(n_folds, n_rows)
    what = f"Cutting {n_folds:,} folds from {n_rows:,} rows"
    require_memory(8 * n_folds * n_rows, what, "Ask for fewer folds.")


def _blocks(order: Ints, n_folds: int) -> Iterator[Fold]:
    size, spare = divmod(len(order), n_folds)
    ends = [fold * size + min(fold, spare) for fold in range(n_folds + 1)]
    for start, stop in pairwise(ends):
        yield Fold(np.concatenate([order[:start], order[stop:]]), order[start:stop])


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
