"""Many small binary trees in flat arrays, whose leaves are added up."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.runtime.jit import inline_kernel, kernel, unsigned
from pukeko.core.runtime.threads import run_each
from pukeko.core.stored import storable
from pukeko.core.table import Table

WORD = 32
"""Labels to a word of `words`."""
_VISITS_AT_ONCE, _CELLS_AT_ONCE, _CACHED_ROWS = 2**21, 2**22, 128


@storable(
    roots="any",
    column="tests",
    threshold="tests",
    missing_goes_left="tests",
    first_word="tests",
    n_words="tests",
    children="tests, 2",
    gain="tests",
    words="any",
    values="any",
)
class Grove(NamedTuple):
    """A link in `roots` or `children` is the position of a test or, if negative, ~ that of a leaf.

    A number goes left if it is at most the threshold. A label goes left if its bit is set among the
    test's words.
    """

    roots: Ints
    column: Ints
    threshold: Floats
    missing_goes_left: Bools
    first_word: Ints
    n_words: Ints
    """0 for a test of numbers."""
    children: Ints
    gain: Floats
    words: Ints
    values: Floats

    def _is_sound(self) -> bool:
        links = np.concatenate([self.roots, self.children.ravel()])
        leads_on = (self.children < 0) | (self.children > np.arange(len(self.column))[:, None])
        spans = np.stack([self.first_word, self.n_words, self.first_word + self.n_words])
        return bool(
            ((-len(self.values) <= links) & (links < len(self.column))).all()
            and leads_on.all()
            and ((spans >= 0) & (spans <= len(self.words))).all()
            and (self.column >= 0).all()
            and np.isfinite(self.values).all()
        )


def no_trees() -> Grove:
    whole, real = np.zeros(0, np.int64), np.zeros(0)
    children = whole.reshape(0, 2)
    return Grove(whole, whole, real, real > 0, whole, whole, children, real, whole, real)


def shifted(links: Ints, n_tests: Ints | int, n_leaves: Ints | int) -> Ints:
    """The same links, once so many tests and leaves stand before their own."""
    return np.where(links < 0, links - n_leaves, links + n_tests)


def joined(first: Grove, second: Grove) -> Grove:
    before = len(first.column), len(first.values)
    second = second._replace(
        roots=shifted(second.roots, *before),
        children=shifted(second.children, *before),
        first_word=second.first_word + len(first.words),
    )
    return Grove._make(map(np.concatenate, zip(first, second)))


def sums(grove: Grove, table: Table, n_sums: int) -> Floats:
    """For each row, the totals of its leaves. The trees add to each total in turn."""
    totals = np.zeros((len(table), n_sums))
    most = min(_VISITS_AT_ONCE // max(len(grove.roots), 1), _CELLS_AT_ONCE // (table.n_columns + 1))
    step = max(most, _CACHED_ROWS)

    def add_block(start: int) -> None:
        rows = table.matrix[start : start + step]
        rows = rows.toarray() if table.is_sparse else np.array(rows, order="C")
        _add_leaves(grove, rows, totals[start : start + step])

    run_each(add_block, range(0, len(table), step))
    return totals


@kernel
def _add_leaves(grove: Grove, rows: Floats, totals: Floats) -> None:
    for start in range(0, len(rows), _CACHED_ROWS):
        for tree in range(len(grove.roots)):
            total = tree % totals.shape[1]
            for i in range(start, min(start + _CACHED_ROWS, len(rows))):
                link = grove.roots[tree]
                while link >= 0:
                    test = unsigned(link)
                    is_left = _goes_left(grove, test, rows[i, unsigned(grove.column[test])])
                    link = grove.children[test, unsigned(not is_left)]
                totals[i, total] += grove.values[~link]


@inline_kernel
def _goes_left(grove: Grove, test: int, value: float) -> bool:
    if np.isnan(value):
        return grove.missing_goes_left[test]
    if grove.n_words[test] == 0:
        return value <= grove.threshold[test]
    if not 0 <= value < WORD * grove.n_words[test]:
        return False
    word, bit = divmod(int(value), WORD)
    return (grove.words[grove.first_word[test] + word] >> bit) & 1 == 1
