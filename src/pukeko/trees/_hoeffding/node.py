"""A node of a Hoeffding tree."""

from dataclasses import dataclass, field

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.data.schema import Schema
from pukeko.core.stored import storable
from pukeko.simple.naive_bayes import NaiveBayes
from pukeko.trees._hoeffding.counting import ColumnCounts, Counters

NO_TEST = -1


@storable()
@dataclass(eq=False)
class HoeffdingNode:
    counters: Counters
    counts: ColumnCounts | None
    """None once it has split, or has settled never to."""
    bayes: NaiveBayes | None = None
    mark: float = 0.0
    """Its weight when it last tried to split."""
    lead: float = 0.0
    """By how much weight its largest class has foretold its rows better than its naive Bayes."""
    column: int = NO_TEST
    point: float = 0.0
    branches: list[int] = field(default_factory=list)
    """The label that leads to each child, or 0 for x ≤ point and 1 for the rest."""
    children: list[int] = field(default_factory=list)
    fall: float = 0.0
    """The fall in total entropy that its test promised."""

    @property
    def weight(self) -> float:
        return self.counters.total()

    def branches_of(self, columns: Floats, rows: Ints, schema: Schema) -> Floats:
        """NaN for the rows that lack the tested value."""
        values = columns[self.column, rows]
        if schema.is_nominal[self.column]:
            return values
        return np.where(values == values, values > self.point, np.nan)

    def fits(self, schema: Schema, n_classes: int) -> bool:
        """Whether every row of a table with such columns stays inside its arrays."""
        if self.counts is not None and (
            len(self.counts.moments) != len(schema)
            or self.counts.labels.shape != (schema.n_labels.sum(), n_classes)
        ):
            return False
        if not NO_TEST <= self.column < len(schema) or len(self.branches) != len(self.children):
            return False
        n_branches = 0 if self.column == NO_TEST else schema.n_labels[self.column] or 2
        return (
            len(self.counters.weights) == n_classes
            and len(set(self.branches)) == len(self.branches)
            and all(0 <= branch < n_branches for branch in self.branches)
            and (self.bayes is None or self.bayes.numeric == "normal")
            and (self.bayes is None or self.bayes._serves(schema, n_classes))
        )
