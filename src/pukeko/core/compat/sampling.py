"""Drawing rows at random, as Weka draws them."""

import math

import numpy as np

from pukeko.core.arrays import Floats, Ints
from pukeko.core.compat.hashing import string_hash
from pukeko.core.compat.random import JavaRandom, next_double, signed32
from pukeko.core.compat.text import format_number, quote
from pukeko.core.data.encoding import texts_of
from pukeko.core.data.schema import Column
from pukeko.core.data.statistics import total
from pukeko.core.errors import DataError
from pukeko.core.runtime.jit import kernel
from pukeko.core.table import Table


def resample(table: Table, random: JavaRandom) -> Table:
    """As many rows again, drawn in proportion to their weights, each of weight 1."""
    rows = AliasSampler(table.weights).draw(len(table), random)
    return table.take(rows).with_weights(np.ones(len(rows)))


class AliasSampler:
    """Walker's alias method: each of n equal slots is shared by a row and its alias.

    >>> AliasSampler(np.array([1.0, 2, 3, 4, 10])).draw(5, JavaRandom(1)).tolist()
    [3, 2, 1, 4, 4]
    """

    def __init__(self, weights: Floats) -> None:
        if not (weight := total(weights)) > 0:
            raise DataError("Rows cannot be drawn when all have weight zero. Give some a weight.")
        shares = len(weights) * (weights / weight)
        light = np.flatnonzero(shares < 1)
        queue = np.concatenate([light, np.flatnonzero(shares >= 1)[::-1]])
        self._aliases = np.zeros(len(weights), np.int64)
        if 0 < len(light) < len(queue):
            _fill_slots(shares, queue, len(light), self._aliases)
        self._limits = shares + np.arange(len(weights))

    def draw(self, count: int, random: JavaRandom) -> Ints:
        rows = np.empty(count, np.int64)
        _draw(self._limits, self._aliases, random.state, rows)
        return rows


@kernel
def _draw(limits: Floats, aliases: Ints, state: Ints, rows: Ints) -> None:
    for i in range(len(rows)):
        point = len(limits) * next_double(state)
        slot = int(point)
        rows[i] = slot if point < limits[slot] else aliases[slot]


@kernel
def _fill_slots(shares: Floats, queue: Ints, donor: int, aliases: Ints) -> None:
    """Top up each light row's slot from a heavy one, which may turn light itself."""
    for row in queue[:-1]:
        aliases[row] = queue[donor]
        shares[queue[donor]] += shares[row] - 1
        if shares[queue[donor]] < 1:
            donor += 1
            if donor == len(queue):
                return


def data_dependent_random(table: Table, seed: int) -> JavaRandom:
    """A generator whose seed is mixed with the hash of one row, as it would stand in ARFF."""
    row = table.take(np.array([JavaRandom(seed).next_below(len(table))]))
    values, columns = row.columns[:, 0].tolist(), list(row.schema.columns)
    for j in np.flatnonzero(row.schema.is_free_text).tolist():
        (text,) = texts_of(row, j)
        values[j], columns[j] = 0.0 if text == text else math.nan, Column("", "text", (text,))
    values.insert(row.schema.target_place, row.y[0])
    columns.insert(row.schema.target_place, row.target)
    if row.is_sparse or row.was_sparse:
        entries = (f"{j} {_spell(x, columns[j])}" for j, x in enumerate(values) if x != 0)
        line = "{" + ",".join(entries) + "}"
    else:
        line = ",".join(map(_spell, values, columns))
    return JavaRandom(signed32(string_hash(line)) + int(seed))


def _spell(value: float, column: Column) -> str:
    if math.isnan(value):
        return "?"
    return quote(column.texts[int(value)]) if column.is_nominal else format_number(value)
