"""Two-way tables of labels, with one more row and column for missing values."""

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.impurity import LN2, conditional_entropy, prior_entropy
from pukeko.core.runtime.memory import require_memory
from pukeko.core.table import Table
from pukeko.filters.columns.discretize import SupervisedDiscretize


def as_labels(table: Table) -> tuple[Ints, Ints]:
    """Each column's codes, numbers being binned, and how many it has. The last means missing."""
    binned = SupervisedDiscretize(count_gaps=True)._train(table)
    sizes = binned.schema.n_labels
    codes = np.where(np.isnan(binned.columns), sizes[:, None], binned.columns)
    return codes.astype(np.int64), sizes + 1


def two_way(a: Ints, n_a: int, b: Ints, n_b: int, weights: Floats | None = None) -> Floats:
    require_memory(32 * n_a * n_b, f"A table of {n_a:,} by {n_b:,} labels", "Drop any id column.")
    return np.bincount(a * n_b + b, weights, n_a * n_b).reshape(n_a, n_b).astype(np.float64)


def spread(counts: Floats, by_complete_rows: bool = False) -> Floats:
    """Share out the counts that lack a value among the values, in proportion to their totals."""
    known = counts[:-1, :-1]
    if not known.any() or not (counts[-1].any() or counts[:, -1].any()):
        return counts
    rows = (known if by_complete_rows else counts[:-1]).sum(axis=1)
    columns = (known if by_complete_rows else counts[:, :-1]).sum(axis=0)
    shares = np.outer(rows / rows.sum(), counts[-1, :-1])
    shares += np.outer(counts[:-1, -1], columns / columns.sum())
    return known + (shares + known / known.sum() * counts[-1, -1])


def gain_of(counts: Floats) -> float:
    """What the row's label tells about the column's, in bits."""
    return prior_entropy(counts, *counts.shape) - conditional_entropy(counts, *counts.shape)


def uncertainty_of(counts: Floats) -> float:
    """The symmetrical uncertainty, 2·gain / (H(a) + H(b)); 0 if either is constant."""
    entropies = entropy_of(counts.sum(axis=0)), entropy_of(counts.sum(axis=1))
    return 2 * gain_of(counts) / sum(entropies) if all(entropies) else 0.0


def entropy_of(totals: Floats) -> float:
    """In bits; 0 if it is within Weka's tolerance of that."""
    entropy = prior_entropy(totals[None], 1, len(totals))
    return entropy if entropy * LN2 * totals.sum() >= 1e-6 else 0.0
