"""GreedyStepwise: one column in, or one out, for as long as that helps."""

from typing import Any

import numpy as np

from pukeko.core.model.ranges import column_range
from pukeko.core.options import switch
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table
from pukeko.selection._base import (
    Found,
    Ranking,
    SubsetEvaluator,
    found_subset,
    start_text,
    starting_subset,
)


class GreedyStepwise(Ranking):
    """Add the column that helps most, again and again; or start from all and take them out.

    Examples
    --------
    >>> GreedyStepwise(backward=True)
    GreedyStepwise(backward=True)
    """

    _weka_name = "weka.attributeSelection.GreedyStepwise"
    _ignored_flags = {"-num-slots": True, "-D": False}

    backward: bool = switch("-B", "Start from all columns.")
    conservative: bool = switch("-C", "Go on adding while the merit does not fall.")
    ranking: bool = switch(
        "-R", "Go on to the end, and rank the columns by the order of the moves."
    )
    start: Any = column_range("The subset to start from.", default="", flag="-P")

    @property
    def _gives_ranking(self) -> bool:
        return self.ranking

    def _search(self, evaluator: SubsetEvaluator, table: Table) -> Found:
        merits, subset = evaluator._merits(table), starting_subset(self.start, table, self.backward)
        merit, ties_suffice = merits.of(subset), self.backward or self.conservative
        moves, scores = [], []
        while len(open_columns := np.flatnonzero(subset == self.backward)):
            checkpoint()
            offers = merits.of_neighbours(subset, open_columns)
            best = np.flatnonzero(offers == offers.max())[-1 if ties_suffice else 0]
            if not (
                self.ranking or offers[best] > merit or (ties_suffice and offers[best] == merit)
            ):
                break
            subset[open_columns[best]], merit = not self.backward, offers[best]
            moves.append(open_columns[best])
            scores.append(merit)
        if not self.ranking:
            return found_subset(merits, subset, merit)
        return self._best_of(np.array(moves, np.int64), np.array(scores))

    def _summary(self, numbers: list[int], n_evaluated: int) -> list[str]:
        direction, start = ("backwards", "all") if self.backward else ("forwards", "no")
        return [
            f"Greedy Stepwise ({direction}).",
            start_text(self.start, numbers, f"{start} attributes"),
        ]

    def _ranking_notes(self) -> list[str]:
        moved = "taken out" if self.backward else "added"
        meaning = f"The attributes are listed as they were {moved}, each with the merit after that."
        return ["", meaning, *super()._ranking_notes()]
