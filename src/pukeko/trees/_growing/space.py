"""The space in which a node's best test is sought, and the tally of a column of labels."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints, Records
from pukeko.core.compat.impurity import add_row, tally_width
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import inline_kernel, kernel, unsigned
from pukeko.core.table import Table
from pukeko.trees._growing.ranks import Predictors

STEP = np.dtype(
    [
        ("rank", np.int32),
        ("row", np.uint32),
        ("y", np.float64),  # the target, or the slot of the class
        ("weight", np.float64),
        ("cost", np.float64),  # weight times entropy, in nats, after a cut behind this step
    ]
)
"""A row, or several of the same value, on the way up a numeric column."""

SLOT = np.dtype(
    [
        ("label", np.int64),
        ("total", np.float64),
        ("left", np.float64),
        ("terms", np.float64),  # Σ w·ln w of its weights to the left and right of a cut
    ]
)
"""One of the classes that a node has. They are numbered anew, so that the others cost nothing."""

BRANCH = np.dtype([("label", np.int64), ("share", np.float64)])


class Branches(NamedTuple):
    """What a test makes of a node's rows. Labels that none of them has are left out."""

    tally: Floats
    lines: Records
    """For each line of the tally, its branch, and its part of the weight whose value is known."""

    @classmethod
    def for_table(cls, table: Table) -> "Branches":
        """With room for the lines of any test, and for one more."""
        n_lines = 1 + table.schema.n_labels.max(initial=2)
        return cls(np.zeros((n_lines, tally_width(table.target))), np.zeros(n_lines, BRANCH))


class Space(NamedTuple):
    steps: Records
    slots: Records
    slot_of: Ints
    """For each class."""
    trial: Branches
    """For the column in hand."""
    by_label: Branches
    """A line for every label, and then for missing. Those in use have a label of 1, others 0."""

    @classmethod
    def for_table(cls, table: Table, n_rows: int) -> "Space":
        """For so many of a table's rows."""
        return cls(
            steps=np.empty(n_rows + 1, STEP),
            slots=np.empty(table.n_classes, SLOT),
            slot_of=np.empty(table.n_classes, np.int64),
            trial=Branches.for_table(table),
            by_label=Branches.for_table(table),
        )


@kernel
def tally_labels(
    rows: Records, data: Predictors, j: int, width: int, space: Space
) -> tuple[int, bool]:
    """Fill in `space.trial` from the rows that have a label.

    Returns the number of lines, and whether there are other rows. If hardly any weight has a label,
    those others will go to all branches alike, so then none is left out.
    """
    (sums, marks), (tally, lines) = space.by_label, space.trial
    n_labels, numeric, known = data.n_ranks[j], len(space.slots) == 0, 0.0
    for i in range(len(rows)):
        label, y, weight = unsigned(data.ranks[j, rows[i].row]), rows[i].y, rows[i].weight
        if numeric:
            add_row(sums, label, y, weight, True)
        else:
            sums[label, unsigned(space.slot_of[unsigned(int(y))])] += weight
        marks[label].label = 1
        known += weight if label != unsigned(n_labels) else 0.0
    n_lines, keeps_all = 0, known < TOLERANCE
    for label in range(n_labels):
        lines[unsigned(n_lines)].label = label
        n_lines += marks[label].label | keeps_all  # an unused line is written over: no jump
    lines[n_lines].label, has_others = n_labels, marks[n_labels].label != 0
    for line in range(n_lines + 1):
        label = lines[line].label
        marks[label].label = 0
        for k in range(width):
            tally[line, k], sums[label, k] = sums[label, k], 0.0
    return n_lines, has_others


@inline_kernel
def list_lacking(rows: Records, data: Predictors, j: int, space: Space) -> int:
    """Put the rows that lack a column's value into `space.steps`, and count them."""
    steps, length = space.steps, unsigned(0)
    for i in range(len(rows)):
        steps[length].y, steps[length].weight = slot_or_number(space, rows[i].y), rows[i].weight
        length += unsigned(data.ranks[j, rows[i].row] == data.n_ranks[j])
    return int(np.int64(length))


@inline_kernel
def slot_or_number(space: Space, y: float) -> float:
    return float(space.slot_of[unsigned(int(y))]) if len(space.slots) else y


@inline_kernel
def to_shares(lines: Records, n_lines: int) -> None:
    """From each line's weight, which its `share` holds."""
    known = 0.0
    for line in range(n_lines):
        known += lines[line].share
    for line in range(n_lines):
        lines[line].share = lines[line].share / known if known >= TOLERANCE else 1 / n_lines


@inline_kernel
def threshold(data: Predictors, j: int, steps: Records, n_left: int) -> float:
    """A point that just the first `n_left` of the steps lie below."""
    if n_left == 0:
        return -np.inf
    below, above = data.distinct[j, steps[n_left - 1].rank], data.distinct[j, steps[n_left].rank]
    middle = below / 2 + above / 2
    return middle if middle > below else above
