"""Asking of each row only whether its class is among some."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pukeko.core.arrays import Bools, Floats
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.distributions import normalise
from pukeko.core.table import Table


def two_class_problem(table: Table, inside: Bools) -> Table:
    """The rows with two classes, the second for those `inside`. The labels are Weka's."""
    members = np.flatnonzero(inside)
    name = table.target.texts[members[0]] if len(members) == 1 else "_".join(map(str, members + 1))
    target = replace(table.target, kind="nominal", labels=(f"neg_{name}", f"pos_{name}"))
    return table.with_target(
        inside[table.classes].astype(float), replace(target, dtype="object", is_unordered=False)
    )


def numeric_problem(table: Table, values: Floats) -> Table:
    return table.with_target(values * 1.0, replace(table.target, kind="numeric", labels=()))


def from_memberships(predictions: Sequence[Floats]) -> Floats:
    """A distribution from a regression for each class. If any has no answer, there is none."""
    clipped = np.clip(np.column_stack(predictions), 0, 1)
    return normalise(np.where(np.isnan(clipped).any(axis=1, keepdims=True), 0.0, clipped))


def or_else(scores: Floats, prior: Floats) -> Floats:
    """Normalise the scores, or give the prior where there are none."""
    return np.where(scores.sum(axis=1, keepdims=True) > TOLERANCE, normalise(scores), prior)
