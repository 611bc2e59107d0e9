"""The conditions of an ordered list of rules as flat arrays, and the rows that meet them."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints, Records
from pukeko.core.data.schema import Schema
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import inline_kernel, kernel, unsigned
from pukeko.core.stored import storable
from pukeko.rules._form import Condition, Operator

IS, IS_NOT, AT_MOST, ABOVE, AT_LEAST = range(5)
_SYMBOLS: tuple[Operator, ...] = ("=", "!=", "<=", ">", ">=")

CONDITION = np.dtype(
    [("column", np.int64), ("operator", np.int64), ("point", np.float64), ("share", np.float64)]
)
"""While learning, a rule's conditions are an array of these."""

NO_CONDITIONS = np.empty(0, CONDITION)


@storable(
    starts="any", column="conditions", operator="conditions", point="conditions", share="conditions"
)
class RuleList(NamedTuple):
    """Rule r has the conditions from starts[r] to starts[r + 1]. The last rule has none."""

    starts: Ints
    column: Ints
    operator: Ints
    point: Floats
    """A threshold, or the position of a label."""
    share: Floats
    """How much of a row that lacks the value meets the condition."""

    @classmethod
    def of(cls, rules: Sequence[Records]) -> "RuleList":
        joined = np.concatenate(rules, dtype=CONDITION)
        starts = np.cumsum([0, *map(len, rules)], dtype=np.int64)
        return cls(starts, *(joined[name].copy() for name in cls._fields[1:]))

    @property
    def n_rules(self) -> int:
        return len(self.starts) - 1

    def conditions(
        self, schema: Schema, spell: Callable[[float], str]
    ) -> list[tuple[Condition, ...]]:
        """Those of each rule, with the thresholds printed by `spell`."""
        listed = []
        for j, operator, point in zip(self.column, self.operator, self.point.tolist()):
            column = schema[j]
            if column.is_nominal:
                value, text = column.labels[int(point)], column.texts[int(point)]
            else:
                value, text = point, spell(point)
            listed.append(Condition(column.name, _SYMBOLS[operator], value, text))
        return [tuple(listed[start:stop]) for start, stop in pairwise(self.starts)]

    def fits(self, schema: Schema) -> bool:
        """Whether it tests only such columns and labels, and has a rule for every row."""
        starts = self.starts
        if not (self.n_rules > 0 and starts[0] == 0 and (starts[:-1] <= starts[1:]).all()):
            return False
        if not ((self.column >= 0) & (self.column < len(schema))).all():
            return False
        return bool(
            starts[-2] == starts[-1] == len(self.column)
            and np.isin(self.operator, range(len(_SYMBOLS))).all()
            and ((self.share >= 0) & (self.share <= 1)).all()
            and not np.isnan(self.point).any()
            and all(schema[j].allows(self.point[self.column == j]) for j in set(self.column))
        )


@inline_kernel
def meets(value: float, operator: int, point: float) -> bool:
    """A missing value meets no condition."""
    if operator == IS:
        return value == point
    if operator == IS_NOT:
        return (value < point) | (value > point)
    if operator == AT_MOST:
        return value <= point
    return value > point if operator == ABOVE else value >= point


@kernel
def keep_meeting(rows: Ints, values: Floats, operator: int, point: float) -> int:
    """Move the rows that meet a condition to the front, in their order, and count them."""
    n_kept = 0
    for i in range(len(rows)):
        row = rows[i]
        rows[unsigned(n_kept)] = row
        n_kept += meets(values[unsigned(row)], operator, point)  # no jump to guess
    return n_kept


@kernel
def covered(rows: Ints, columns: Floats, conditions: Records) -> Ints:
    """Those of the rows that meet every condition."""
    kept, n_kept = rows.copy(), len(rows)
    for own in conditions:
        n_kept = keep_meeting(kept[:n_kept], columns[own.column], own.operator, own.point)
    return kept[:n_kept].copy()


@kernel
def first_rules(rules: RuleList, columns: Floats) -> Ints:
    """For each row, the first rule that covers it."""
    n_left = columns.shape[1]
    first, left = np.full(n_left, -1, np.int64), np.arange(n_left)
    for rule in range(len(rules.starts) - 1):
        kept, n_kept = left[:n_left].copy(), n_left
        for c in range(rules.starts[rule], rules.starts[rule + 1]):
            values = columns[rules.column[c]]
            n_kept = keep_meeting(kept[:n_kept], values, rules.operator[c], rules.point[c])
        for row in kept[:n_kept]:
            first[row] = rule
        n_before, n_left = n_left, 0
        for i in range(n_before):
            row = left[i]
            left[unsigned(n_left)] = row
            n_left += first[unsigned(row)] < 0
    return first


@kernel
def mixtures(rules: RuleList, answers: Floats, columns: Floats) -> Floats:
    """For each row, the rules' lines of `answers`, each for the part of it that the rule takes.

    A rule takes only a share of a row that lacks a tested value, and leaves the rest to others.
    """
    result = np.zeros((columns.shape[1], answers.shape[1]))
    for row in range(len(result)):
        left = 1.0
        for rule in range(len(answers)):
            part = 1.0
            for c in range(rules.starts[rule], rules.starts[rule + 1]):
                value = columns[rules.column[c], row]
                if np.isnan(value):
                    part *= rules.share[c]
                elif not meets(value, rules.operator[c], rules.point[c]):
                    part = 0.0
                    break
            if part > TOLERANCE:
                for k in range(answers.shape[1]):
                    result[row, k] += left * part * answers[rule, k]
                left *= 1 - part
                if not left > TOLERANCE:
                    break
    return result
