"""How much a tree owes to each column."""

import numpy as np
from scipy.special import xlogy

from pukeko.core.arrays import Floats
from pukeko.core.compat.impurity import SUM
from pukeko.core.data.schema import Column
from pukeko.trees._growing.base import node_weights
from pukeko.trees._growing.tree import Tree


def impurity_falls(tree: Tree, target: Column, n_columns: int) -> Floats:
    """For each column, how far its tests lower the rows' total entropy or squared error.

    That is summed from how far each child lies from its parent, which loses no digits.
    """
    tally = np.maximum(tree.tally, 0) if target.is_nominal else tree.tally
    weights, parents = node_weights(tally, target), tree.parents()
    means = tally / np.where(weights > 0, weights, 1)[:, None]
    if target.is_nominal:
        above = means[parents]
        ratios = np.divide(means, above, out=np.ones_like(means), where=above > 0)
        distances = xlogy(means, ratios).sum(axis=1)
    else:
        distances = (means[:, SUM] - means[parents, SUM]) ** 2
    falls = np.maximum(weights * distances, 0)
    return np.bincount(tree.column[parents[1:]], falls[1:], n_columns).astype(np.float64)
