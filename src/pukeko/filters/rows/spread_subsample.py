"""SpreadSubsample: fewer rows of the common classes."""

import numpy as np

from pukeko.core.arrays import Ints
from pukeko.core.compat.random import JavaRandom, next_below
from pukeko.core.options import integer, real, switch
from pukeko.core.runtime.jit import kernel
from pukeko.core.table import Table
from pukeko.filters.rows._sampler import Sampler, rows_by_class


class SpreadSubsample(Sampler):
    """Drop rows of the common classes, until none is more than so many times the rarest.

    Examples
    --------
    >>> _, y, _ = SpreadSubsample(spread=2).fit_apply([[x] for x in range(6)], list("abbbbb"))
    >>> "".join(y)
    'abb'
    """

    _weka_name = "weka.filters.supervised.instance.SpreadSubsample"
    _supervised = _needs_classes = True

    spread: float | None = real(
        "-M", "Most rows of a class for each of the rarest.", default=None, above=0, none=0
    )
    most_rows: int | None = integer("-X", "Most rows of a class.", default=None, above=0, none=0)
    keep_weight: bool = switch("-W", "Reweight the rows, so that each class keeps its weight.")

    def _shifts_classes(self) -> bool:
        return bool(self.spread or self.most_rows) and not self.keep_weight

    def _training_rows(self, table: Table) -> Table:
        random, groups, drawn = JavaRandom(self.random_state), rows_by_class(table), [np.arange(0)]
        rarest = min(groups, key=len, default=None)
        for rows in groups:
            size = len(rows)
            if self.spread and rarest is not None and rows is not rarest:
                size = int(min(size, self.spread * len(rarest)))
            drawn.append(_without_repeats(rows, min(size, self.most_rows or size), random.state))
        sample = table.take(np.concatenate(drawn))
        if not self.keep_weight:
            return sample
        kept = np.bincount(sample.classes)[sample.classes]
        return sample.with_weights(table.class_weights()[sample.classes] / kept)


@kernel
def _without_repeats(rows: Ints, size: int, state: Ints) -> Ints:
    drawn, taken, count = np.empty(size, np.int64), np.zeros(len(rows), np.bool_), 0
    while count < size:
        chosen = next_below(state, len(rows))
        if not taken[chosen]:
            taken[chosen], drawn[count] = True, rows[chosen]
            count += 1
    return drawn
