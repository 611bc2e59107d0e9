"""Averaging the answers of equal members."""

from collections.abc import Callable, Sequence

import numpy as np

from pukeko.core.arrays import Floats
from pukeko.core.distributions import normalise
from pukeko.core.learner import Learner
from pukeko.core.runtime.threads import checkpoint, run_each, thread_count
from pukeko.core.table import Table

_LEAST_BLOCK_ROWS = 512
_MOST_BLOCK_ROWS = 8192


class Pool:
    """A running sum of distributions, or of the numbers that were given."""

    def __init__(self, n_rows: int, n_classes: int) -> None:
        self.sums = np.zeros((n_rows, n_classes) if n_classes else n_rows)
        self.counts = np.zeros(n_rows)

    def add(self, answers: Floats) -> None:
        if answers.ndim == 1:
            given = answers == answers
            self.counts += given
            answers = np.where(given, answers, 0.0)
        self.sums += answers

    def average(self) -> Floats:
        if self.sums.ndim == 2:
            return normalise(self.sums)
        return self.sums / np.where(self.counts > 0, self.counts, np.nan)


def pooled(
    members: Sequence[Learner], table: Table, answer: Callable[[Learner, Table], Floats]
) -> Floats:
    def pool_block(block: Table) -> Floats:
        pool = Pool(len(block), len(members[0]._target.labels))
        for member in members:
            checkpoint()
            pool.add(answer(member, block))
        return pool.average()

    return in_blocks(pool_block, table)


def own_answer(member: Learner, table: Table) -> Floats:
    return member._predict(table)


def in_blocks(predict: Callable[[Table], Floats], table: Table) -> Floats:
    """Predict blocks of rows on the pool, which also bounds the memory that the members need."""
    if len(table) < 2 * _LEAST_BLOCK_ROWS:
        return predict(table)
    n_threads = min(thread_count(), len(table) // _LEAST_BLOCK_ROWS)
    n_blocks = n_threads * (1 + len(table) // (n_threads * _MOST_BLOCK_ROWS))
    blocks = np.array_split(np.arange(len(table)), n_blocks)
    return np.concatenate(run_each(lambda rows: predict(table.take(rows)), blocks))
