"""Folds that keep each group's rows together, or that test only on later rows."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.compat.random import JavaRandom
from pukeko.core.runtime.jit import kernel
from pukeko.core.table import GROUPS, TIMES, Table

Parts = tuple[Ints, Ints]
"""The rows to train on, and those to test on."""


def most_folds(table: Table) -> int:
    """Each fold needs a group of its own, or a time that is not the first."""
    if TIMES in table.notes:
        return len(np.unique(_starts(table))) - 1
    return len(np.unique(table.notes[GROUPS]))


def possible_folds(table: Table, wanted: int) -> int:
    """As many of the wanted folds as the groups or times allow. 0 if there are none to respect."""
    if TIMES in table.notes:
        return min(wanted, most_folds(table))
    return min(wanted, most) if GROUPS in table.notes and (most := most_folds(table)) > 1 else 0


def tied_folds(table: Table, n_folds: int, random: JavaRandom) -> Iterator[Parts]:
    """No more than `most_folds`."""
    if TIMES in table.notes:
        return _later_rows(table, np.arange(1, n_folds + 1) / (n_folds + 1), random)
    fold_of = _folds_of_groups(table, n_folds, random)
    return (_parts(fold_of != fold, fold_of == fold, random) for fold in range(n_folds))


def tied_split(table: Table, share: float, random: JavaRandom | None) -> Parts:
    """About that share of the rows to train on: the earliest, or whole groups."""
    if TIMES in table.notes:
        return next(_later_rows(table, np.array([share]), random))
    _, first_rows, groups = np.unique(table.notes[GROUPS], return_index=True, return_inverse=True)
    places = first_rows if random is None else random.permutation(len(first_rows))
    (cut,) = _cuts(places[groups], np.array([share]))
    return _parts(places[groups] < cut, places[groups] >= cut, random)


def _parts(train: Bools, test: Bools, random: JavaRandom | None) -> Parts:
    rows = np.flatnonzero(train)
    return rows if random is None else random.shuffled(rows), np.flatnonzero(test)


def _later_rows(table: Table, shares: Floats, random: JavaRandom | None) -> Iterator[Parts]:
    """Expanding windows: each stretch of time is tested on what was known before it began."""
    times, starts = table.notes[TIMES], _starts(table)
    for begin, end in pairwise([*_cuts(starts, shares), np.inf]):
        yield _parts(times < begin, (begin <= starts) & (starts < end), random)


def _starts(table: Table) -> Floats:
    """Each row's time or, if there are groups too, the first time of its group."""
    times = table.notes[TIMES]
    if GROUPS not in table.notes:
        return times
    groups = table.notes[GROUPS]
    first = np.full(groups.max(initial=0) + 1, np.inf)
    np.minimum.at(first, groups, times)
    return first[groups]


def _cuts(values: np.ndarray, shares: Floats) -> np.ndarray:
    """Different values that have as nearly as possible these shares of the rows below them."""
    distinct, counts = np.unique(values, return_counts=True)
    halfway = (np.cumsum(counts) - counts / 2) / len(values)
    places, ranks = halfway.searchsorted(shares), np.arange(len(shares))
    # Each cut leaves room for those before it and after it.
    spare = np.maximum.accumulate(places - ranks).clip(1, len(distinct) - len(shares))
    return distinct[spare + ranks]


def _folds_of_groups(table: Table, n_folds: int, random: JavaRandom) -> Ints:
    """Each row's fold. Groups are dealt out in random order, but the very large ones first."""
    _, groups, sizes = np.unique(table.notes[GROUPS], return_inverse=True, return_counts=True)
    order = random.permutation(len(sizes))
    is_large = sizes[order] > len(table) / (2 * n_folds)
    order = order[np.argsort(-sizes[order] * is_large, kind="stable")]
    rows = np.argsort(order.argsort()[groups], kind="stable")
    classes = np.zeros(len(table), np.int64)
    if table.target.is_nominal:
        classes = np.nan_to_num(table.y, nan=table.n_classes).astype(np.int64)
    fold_of = np.empty(len(table), np.int64)
    fold_of[rows] = _deal(classes[rows], np.cumsum(sizes[order]), np.bincount(classes), n_folds)
    return fold_of


@kernel
def _deal(classes: Ints, ends: Ints, class_sizes: Ints, n_folds: int) -> Ints:
    """Give each group to the fold that has least of its classes, and then the fewest rows."""
    shares, sizes = np.zeros((n_folds, len(class_sizes))), np.zeros(n_folds, np.int64)
    fold_of, start = np.empty(len(classes), np.int64), 0
    for end in ends:
        best, least = 0, np.inf
        for fold in range(n_folds):
            overlap = 0.0
            for i in range(start, end):
                overlap += shares[fold, classes[i]] / class_sizes[classes[i]]
            if overlap < least or (overlap == least and sizes[fold] < sizes[best]):
                best, least = fold, overlap
        for i in range(start, end):
            fold_of[i] = best
            shares[best, classes[i]] += 1 / class_sizes[classes[i]]
        sizes[best] += end - start
        start = end
    return fold_of
