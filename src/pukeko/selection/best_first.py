"""BestFirst: hill climbing that can go back to an earlier subset."""

from typing import Any

import numpy as np

from pukeko.core.model.ranges import column_range
from pukeko.core.options import choice, integer
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table
from pukeko.selection._base import (
    Found,
    Search,
    SubsetEvaluator,
    flipped,
    found_subset,
    start_text,
    starting_subset,
)

_LEAST_GAIN = 1e-5


class BestFirst(Search):
    """Always expand the best subset that is waiting, until several steps bring nothing better.

    Examples
    --------
    >>> BestFirst(direction="both")
    BestFirst(direction='both')
    """

    _weka_name = "weka.attributeSelection.BestFirst"

    direction: str = choice(
        "-D",
        "Whether columns are added, taken out, or both.",
        default="forward",
        words={"backward": "0", "forward": "1", "both": "2"},
    )
    patience: int = integer("-N", "Steps without a gain before it stops.", default=5, at_least=1)
    start: Any = column_range("The subset to start from.", default="", flag="-P")
    cache_size: int = integer(
        "-S",
        "Merits remembered for each column. Only DecisionTable with folds depends on it.",
        default=1,
        at_least=0,
    )

    def _search(self, evaluator: SubsetEvaluator, table: Table) -> Found:
        merits = evaluator._merits(table)
        merits.limit_cache(self.cache_size * (table.n_columns + 1))
        best = starting_subset(self.start, table, self.direction == "backward")
        best_merit = merits.of(best)
        queue, stale = [(best_merit, best)], 0
        while queue and stale < self.patience:
            checkpoint()
            _, subset = queue.pop(0)
            absent = np.flatnonzero(~subset & (self.direction != "backward"))
            columns = np.append(absent, np.flatnonzero(subset & (self.direction != "forward")))
            offers = merits.of_neighbours(subset, columns)
            stale += 1
            for column, merit in zip(columns.tolist(), offers.tolist()):
                if subset[column]:
                    wins = merit > best_merit or (
                        merit == best_merit and subset.sum() <= best.sum()
                    )
                else:
                    wins = merit - best_merit > _LEAST_GAIN
                if wins:
                    best, best_merit, stale = flipped(subset, column), merit, 0
            leading = np.argsort(-offers, kind="stable")[: self.patience]
            queue += [(offers[i], flipped(subset, columns[i])) for i in leading]
            queue = sorted(queue, key=lambda entry: -entry[0])[: self.patience]
        return found_subset(merits, best, best_merit)

    def _summary(self, numbers: list[int], n_evaluated: int) -> list[str]:
        every = "".join(f"{number}," for number in numbers)
        return [
            "Best first.",
            start_text(
                self.start, numbers, every if self.direction == "backward" else "no attributes"
            ),
            f"Search direction: {'bi-directional' if self.direction == 'both' else self.direction}",
            f"Stale search after {self.patience} node expansions",
            f"Total number of subsets evaluated: {n_evaluated}",
        ]
