"""Random samples of the training rows."""

import numpy as np

from pukeko.core.arrays import Ints
from pukeko.core.errors import OptionError
from pukeko.core.jit import kernel
from pukeko.core.memory import require_memory
from pukeko.core.options import integer, real, seed, switch
from pukeko.core.random import JavaRandom, next_below
from pukeko.core.table import Table
from pukeko.filters.rows import RowFilter


class Sampler(RowFilter):
    _reseedable = True
    _takes_weights = False

    random_state: int = seed()


class PercentageSampler(Sampler):
    percentage: float = real("-Z", "The size of the sample.", default=100.0, above=0, at_most=1e9)
    replace: bool = switch("-no-replacement", "Let a row be drawn again.", default=True)
    invert: bool = switch("-V", "Without replacement, keep the rows that were not drawn.")

    def _check_options(self) -> None:
        if self.invert and self.replace:
            raise OptionError(f"{self._name}'s -V needs -no-replacement. Add that, or drop -V.")

    def _draw(self, rows: Ints, size: int, random: JavaRandom) -> Ints:
        if self.replace:
            require_memory(48 * size, f"A sample of {size:,} rows", "Lower the percentage (-Z).")
            return _with_replacement(rows, size, random.state)
        rows, left = rows.copy(), max(len(rows) - size, 0)
        _draw_to_the_end(rows, left, random.state)
        return rows[:left] if self.invert else rows[left:]


class Resample(PercentageSampler):
    """Draw a random sample of the training rows.

    Examples
    --------
    >>> X, _, _ = Resample(percentage=50).fit_apply([[x] for x in range(10)])
    >>> X.ravel().tolist()
    [5.0, 8.0, 7.0, 3.0, 4.0]
    """

    _weka_name = "weka.filters.unsupervised.instance.Resample"

    def _training_rows(self, table: Table) -> Table:
        size = int(len(table) * self.percentage / 100)
        return table.take(self._draw(np.arange(len(table)), size, JavaRandom(self.random_state)))


class SupervisedResample(PercentageSampler):
    """Draw a sample within each class, keeping the class shares or evening them out.

    Examples
    --------
    >>> _, y, _ = SupervisedResample(bias=1).fit_apply([[x] for x in range(6)], list("abbbbb"))
    >>> "".join(y)
    'aaabbb'
    """

    _weka_name = "weka.filters.supervised.instance.Resample"
    _supervised = _needs_classes = True

    bias: float = real(
        "-B", "1 makes the classes equally large.", default=0.0, at_least=0, at_most=1
    )

    def _training_rows(self, table: Table) -> Table:
        random, groups, drawn = JavaRandom(self.random_state), _rows_by_class(table), [np.arange(0)]
        for rows in groups:
            size = (1 - self.bias) * len(rows) + self.bias * len(table) / len(groups)
            drawn.append(self._draw(rows, int(self.percentage / 100 * size), random))
        return table.take(np.concatenate(drawn))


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

    def _training_rows(self, table: Table) -> Table:
        random, groups, drawn = JavaRandom(self.random_state), _rows_by_class(table), [np.arange(0)]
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


def _rows_by_class(table: Table) -> list[Ints]:
    return [np.flatnonzero(table.y == k) for k in np.unique(table.y)]


@kernel
def _with_replacement(rows: Ints, size: int, state: Ints) -> Ints:
    drawn = np.empty(size, np.int64)
    for i in range(size):
        drawn[i] = rows[next_below(state, len(rows))]
    return drawn


@kernel
def _draw_to_the_end(rows: Ints, left: int, state: Ints) -> None:
    """Move drawn rows to the end, until only `left` stand before them."""
    for last in range(len(rows) - 1, left - 1, -1):
        chosen = next_below(state, last + 1)
        rows[chosen], rows[last] = rows[last], rows[chosen]


@kernel
def _without_repeats(rows: Ints, size: int, state: Ints) -> Ints:
    drawn, taken, count = np.empty(size, np.int64), np.zeros(len(rows), np.bool_), 0
    while count < size:
        chosen = next_below(state, len(rows))
        if not taken[chosen]:
            taken[chosen], drawn[count] = True, rows[chosen]
            count += 1
    return drawn
