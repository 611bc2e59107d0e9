"""The nodes of a logistic model tree, while it is grown and pruned."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.table import Table
from pukeko.trees._growing.tree import AT_MOST, BY_LABEL, Tree

LEAST_BRANCH = 2.0
"""The weight that two branches of a test need."""


class Split(NamedTuple):
    column: int
    n_labels: int
    """0 for a numeric column."""
    point: float

    def parts(self, table: Table, rows: Ints, tolerant: bool) -> list[Ints]:
        """The rows that take each branch."""
        values = table.columns[self.column, rows]
        if self.n_labels:
            return [rows[values == label] for label in range(self.n_labels)]
        is_left = values <= self.point + (TOLERANCE if tolerant else 0.0)
        return [rows[is_left], rows[~is_left]]


@dataclass(eq=False)
class Node:
    model: Floats
    n_added: int
    """The rounds that it added to its parent's model."""
    n_rows: int
    tally: Floats
    error: float
    """The weight of its training rows that its model gets wrong."""
    held_error: float
    """Likewise of the rows that are held out."""
    split: Split | None = None
    children: list["Node"] = field(default_factory=list)


def breadth_first(root: Node) -> list[Node]:
    nodes = [root]
    for node in nodes:
        nodes.extend(node.children)
    return nodes


def depth_first(root: Node) -> list[Node]:
    nodes, waiting = [], [root]
    while waiting:
        nodes.append(waiting.pop())
        waiting.extend(reversed(nodes[-1].children))
    return nodes


def as_tree(nodes: list[Node]) -> Tree:
    """The flat form of nodes that are listed breadth first."""
    n_children = np.array([len(node.children) for node in nodes], np.int32)
    splits = [node.split or Split(0, 0, 0.0) for node in nodes]
    return Tree(
        n_children=n_children,
        first_child=(1 + n_children.cumsum() - n_children).astype(np.int32),
        column=np.array([split.column for split in splits], np.int32),
        test=np.array([BY_LABEL if split.n_labels else AT_MOST for split in splits], np.int32),
        point=np.array([split.point for split in splits]),
        share=np.zeros(len(nodes)),
        gain=np.zeros(len(nodes)),
        tally=np.array([node.tally for node in nodes]),
    )
