"""Random samples of the training rows, in all or class by class."""

import numpy as np

from pukeko.core.arrays import Ints
from pukeko.core.compat.random import JavaRandom, next_below
from pukeko.core.errors import OptionError
from pukeko.core.options import real, switch
from pukeko.core.runtime.jit import kernel
from pukeko.core.runtime.memory import require_memory
from pukeko.core.table import Table
from pukeko.filters.rows._sampler import Sampler, rows_by_class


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

    def _shifts_classes(self) -> bool:
        return self.bias > 0

    def _training_rows(self, table: Table) -> Table:
        random, groups, drawn = JavaRandom(self.random_state), rows_by_class(table), [np.arange(0)]
        for rows in groups:
            size = (1 - self.bias) * len(rows) + self.bias * len(table) / len(groups)
            drawn.append(self._draw(rows, int(self.percentage / 100 * size), random))
        return table.take(np.concatenate(drawn))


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
