"""What evaluators and searches ask of each other. A subset is a mask over the columns."""

from typing import Any, ClassVar, NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.compat.text import aligned
from pukeko.core.data.schema import Schema
from pukeko.core.errors import DataError
from pukeko.core.filter import Filter
from pukeko.core.model.component import Component
from pukeko.core.model.ranges import chosen_columns, expand_range
from pukeko.core.options import integer, real
from pukeko.core.stored import storable
from pukeko.core.table import Table


class Evaluator(Component):
    _role = "evaluator"
    _ignored_flags = {"-output-debug-info": False, "-do-not-check-capabilities": False}

    _needs_classes: ClassVar[bool] = False
    _takes_weights: ClassVar[bool] = True
    _keeps_unlabelled: ClassVar[bool] = False
    """Whether rows without a target take part in its folds, draws or ranges, as in Weka."""

    def _rows_of(self, table: Table) -> Table:
        """Those that it looks at. It refuses a target that it cannot handle."""
        if self._needs_classes and not table.target.is_nominal:
            raise DataError(
                f"{type(self).__name__} needs classes, but the target {table.target.name!r} is "
                "numeric. Use CfsSubsetEval, ReliefFAttributeEval or WrapperSubsetEval or, if "
                "the numbers are labels, make the column categorical."
            )
        return table if self._keeps_unlabelled and len(table.labelled()) else table.labelled()

    def _summary(self, table: Table) -> list[str]:
        """The lines in which Weka tells of it."""
        raise NotImplementedError


class ColumnEvaluator(Evaluator):
    def _scores(self, table: Table) -> Floats:
        raise NotImplementedError


class TransformingEvaluator(Evaluator):
    """It makes new columns with a filter, and scores those. It needs no target."""

    def _filter(self) -> Filter:
        raise NotImplementedError

    def _scores_of(self, fitted: Any) -> Floats:
        raise NotImplementedError

    def _details(self, fitted: Any, table: Table) -> list[str]:
        """What Weka prints of the filter that was fitted to this table."""
        raise NotImplementedError


class Merits:
    """The merits of the subsets of one table's columns."""

    def of(self, subset: Bools) -> float:
        raise NotImplementedError

    def of_neighbours(self, subset: Bools, columns: Ints) -> Floats:
        """The merit after each of the columns in turn is added, or taken out."""
        raise NotImplementedError

    def limit_cache(self, capacity: int) -> None:
        """Keep so many merits at a time. That matters only if asking again can give another."""

    def completed(self, chosen: Ints, merit: float) -> Ints:
        """The last word on what a search has found."""
        return chosen


class SubsetEvaluator(Evaluator):
    def _merits(self, table: Table) -> Merits:
        raise NotImplementedError


@storable(columns="found", scores="found")
class Found(NamedTuple):
    columns: Ints
    """Ascending for a subset, and best first for a ranking."""
    scores: Floats
    """For a ranking, each column's score; for a subset, its merit each time."""


class Search(Component):
    _role = "search"

    _ranks_columns: ClassVar[bool] = False
    """Whether it takes the scores of single columns, rather than a SubsetEvaluator."""

    @property
    def _gives_ranking(self) -> bool:
        return self._ranks_columns

    def _search(self, evaluator: Any, table: Table) -> Found:
        raise NotImplementedError

    def _summary(self, numbers: list[int], n_evaluated: int) -> list[str]:
        """The lines in which Weka tells of a search among the columns so numbered."""
        raise NotImplementedError


class Ranking(Search):
    n_columns: int | None = integer(
        "-N", "How many to keep of a ranking.", default=None, at_least=1, none=0
    )
    threshold: float | None = real(
        "-T", "Without -N, keep those that score above this.", default=None, none=-1.797e308
    )

    def _best_of(self, columns: Ints, scores: Floats) -> Found:
        if self.n_columns is None and self.threshold is not None:
            return Found(columns[scores > self.threshold], scores[scores > self.threshold])
        return Found(columns[: self.n_columns], scores[: self.n_columns])

    def _ranking_notes(self) -> list[str]:
        """The lines that follow its summary if it gives a ranking."""
        if self.threshold is None:
            return []
        return [f"Threshold for discarding attributes: {aligned(self.threshold, 8, 4)}"]


def starting_subset(choice: Any, table: Table, full: bool) -> Bools:
    subset = np.full(table.n_columns, full and not len(choice))
    subset[chosen_columns(choice, table)] = True
    return subset


def listed(choice: Any, numbers: list[int]) -> str:
    """A choice among the columns so numbered, with its ranges spelled out."""
    if isinstance(choice, str):
        choice = sorted({j + 1 for j in expand_range(choice, len(numbers) + 1)} & set(numbers))
    return ",".join(map(str, choice))


def start_text(choice: Any, numbers: list[int], default: str) -> str:
    return f"Start set: {listed(choice, numbers) or default}"


def file_numbers(schema: Schema) -> list[int]:
    """The number of each column as Weka counts: from 1, and the target too."""
    return [j + 1 + (j >= schema.target_place) for j in range(len(schema))]


def flipped(subset: Bools, column: int) -> Bools:
    neighbour = subset.copy()
    neighbour[column] = not subset[column]
    return neighbour


def found_subset(merits: Merits, subset: Bools, merit: float) -> Found:
    columns = np.sort(merits.completed(np.flatnonzero(subset), merit))
    return Found(columns, np.full(len(columns), merit))
