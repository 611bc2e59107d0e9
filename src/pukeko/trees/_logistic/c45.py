"""C4.5's tests, as LMT takes them."""

import numpy as np

from pukeko.core.arrays import Ints
from pukeko.core.compat.sorting import index_sort
from pukeko.core.data.schema import Schema
from pukeko.core.table import Table
from pukeko.trees._growing.gain_ratio import (
    Rules,
    grown_by_gain_ratio,
)
from pukeko.trees._growing.tree import Tree
from pukeko.trees._logistic.nodes import LEAST_BRANCH, Split


def c45_tree(table: Table, rows: Ints, actual_cuts: bool) -> Tree:
    """C4.5's tests do not depend on the models, so all of them can be found beforehand."""
    rules = Rules.for_table(table, LEAST_BRANCH, binary=False, mdl=True, actual_cuts=actual_cuts)
    return grown_by_gain_ratio(table.take(rows), rules).tree()


def split_at(tree: Tree, node: int, schema: Schema) -> Split | None:
    if not tree.n_children[node]:
        return None
    column = int(tree.column[node])
    return Split(column, int(schema.n_labels[column]), float(tree.point[node]))


def c45_order(table: Table, rows: Ints) -> Ints:
    """How Weka's search for a test leaves the rows: sorted by each numeric column in turn."""
    for j in np.flatnonzero(~table.schema.is_nominal):
        rows = rows[index_sort(table.columns[j, rows])]
    return rows
