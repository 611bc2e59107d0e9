"""How much a tree owes to each column."""

import numpy as np
from scipy.special import xlogy

from pukeko.core.arrays import Floats
from pukeko.core.compat.impurity import SUM
from pukeko.core.data.schema import Column
from pukeko.trees._growing.tree import Tree


def falls_by_column(tree: Tree, weights: Floats, target: Column, n_columns: int) -> Floats:
    """How far each column's tests lower the total impurity, given the weight at each node."""
    sums = np.maximum(tree.tally, 0) if target.is_nominal else tree.tally[:, SUM]
    means, parents = (sums.T / np.where(weights > 0, weights, 1)).T, tree.parents()
    falls = branch_falls(weights, means, means[parents])
    return np.bincount(tree.column[parents[1:]], falls[1:], n_columns).astype(np.float64)


def branch_falls(weights: Floats, means: Floats, above: Floats) -> Floats:
    """Each branch's part in the fall of entropy (for lines of class shares) or of squared error.

    That follows from how far its mean lies from its parent's, which loses no digits.
    """
    if means.ndim == 1:
        return np.maximum(weights * (means - above) ** 2, 0)
    ratios = np.divide(means, above, out=np.ones_like(means), where=above > 0)
    return np.maximum(weights * xlogy(means, ratios).sum(axis=1), 0)
