"""The predictors as a tree reads them, worked out once for all folds, bags and rounds."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Indices, Ints
from pukeko.core.runtime.jit import kernel
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table, shared


class Predictors(NamedTuple):
    columns: Floats
    is_nominal: Bools
    ranks: Indices
    """Each cell's label, or its position among the column's distinct values. Missing comes last."""
    n_ranks: Ints
    """For each column, the number of labels or distinct values, and so the rank of missing."""
    distinct: Floats
    """For each numeric column, the value of each rank."""


def predictors_of(table: Table) -> Predictors:
    """Those of the whole table, in which the view's rows are `table.rows`.

    Other rows than the view's only leave gaps among the ranks, so nothing is learned from them.
    """
    return _ranked(table.whole)


@shared
def _ranked(table: Table) -> Predictors:
    columns, schema = table.columns, table.schema
    ranks, n_ranks = np.empty(columns.shape, np.int32), schema.n_labels.copy()
    distinct = np.empty(columns.shape)
    for j, values in enumerate(columns):
        checkpoint()
        if schema.is_nominal[j]:
            ranks[j] = np.where(np.isnan(values), n_ranks[j], values)
        else:
            n_ranks[j] = rank(values, values.argsort(), ranks[j], distinct[j])
    return Predictors(columns, schema.is_nominal, ranks, n_ranks, distinct)


@kernel
def rank(values: Floats, order: Ints, ranks: Indices, distinct: Floats) -> int:
    """Number the distinct values from 0, missing ones last, and return how many are known."""
    n_known, previous = 0, -np.inf
    for row in order:
        if values[row] > previous:
            previous = distinct[n_known] = values[row]
            n_known += 1
        ranks[row] = n_known if np.isnan(values[row]) else n_known - 1
    return n_known
