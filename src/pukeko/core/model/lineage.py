"""Which columns the columns of a filter's output were made from."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from pukeko.core.arrays import Ints, Matrix

Lineage = Matrix
"""Sparse: a line for each column made, with the share that it owes to each column read."""


def one_source_each(sources: Ints | Sequence[int], n_read: int) -> Lineage:
    """From the position of the column that each was made from."""
    return sparse.eye_array(n_read, format="csr")[np.asarray(sources, np.int64)]


def in_equal_shares(sources: Sequence[Sequence[int]], n_read: int) -> Lineage:
    """From the positions of all the columns that each was made from."""
    counts = np.array([len(own) for own in sources], np.int64)
    made = np.repeat(np.arange(len(sources)), counts)
    read = np.array([position for own in sources for position in own], np.int64)
    return sparse.csr_array((1 / counts[made], (made, read)), shape=(len(sources), n_read))
