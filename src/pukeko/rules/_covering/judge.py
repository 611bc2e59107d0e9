"""What RIPPER asks about a list of rules for one class."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints, Records
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import kernel
from pukeko.rules._covering.description import (
    NEGATIVE,
    POSITIVE,
    TOTAL,
    Code,
    pared_length,
    theory_length,
)
from pukeko.rules._covering.foil import Examples
from pukeko.rules._covering.rule_list import covered

_SLACK = 64  # bits by which a list may be longer than it was at its shortest


class Draft(NamedTuple):
    """A rule that is being considered."""

    conditions: Records
    covers: Ints
    """The rows that meet them, whatever other rules there are."""
    length: float
    """The bits that describe it."""


class Judge:
    """Of lists of rules on the given rows. Their order can settle a tie, by rounding."""

    def __init__(self, examples: Examples, rows: Ints, code: Code) -> None:
        self._examples, self._rows, self._code = examples, rows, code
        self._length = self._shortest = self._pared_length([], 0)

    def draft(self, conditions: Records) -> Draft:
        covers = covered(self._rows, self._examples.columns, conditions)
        return Draft(conditions, covers, theory_length(len(conditions), self._code.n_conditions))

    def uncovered(self, rows: Ints, rules: Sequence[Draft]) -> Ints:
        """Those of the rows that no rule covers, in their order."""
        is_left = np.ones(len(self._examples.weights), np.bool_)
        for rule in rules:
            is_left[rule.covers] = False
        return rows[is_left[rows]]

    def has_positives(self, rows: Ints) -> bool:
        return bool(self._examples.positive[rows].sum() > TOLERANCE)

    def admits(self, rules: list[Draft], new: Draft) -> bool:
        """Whether a rule may be put last. Its bits are added to a running length."""
        self._length += self.relative_lengths(rules, [new], [])[0]
        self._shortest = min(self._shortest, self._length)
        if self._length > self._shortest + _SLACK:
            return False
        weight, negative, positive = self._shares([*rules, new])[-2]
        if not positive > TOLERANCE:
            return False
        return not (self._code.check_error and negative / weight >= 0.5)

    def relative_lengths(
        self, earlier: list[Draft], versions: list[Draft], later: list[Draft]
    ) -> list[float]:
        """The bits that each version adds, once later rules that it makes needless are gone."""
        without = self._pared_length([*earlier, *later], len(earlier))
        return [
            self._pared_length([*earlier, own, *later], len(earlier) + 1) + own.length - without
            for own in versions
        ]

    def worth_keeping(self, rules: list[Draft]) -> list[Draft]:
        """Without those, tried from the last to the first, that do not pay their way."""
        dropped = np.zeros(len(rules), np.bool_)
        pared_length(self._shares(rules), _lengths(rules), len(rules) - 1, -1, self._code, dropped)
        return [rule for rule, is_dropped in zip(rules, dropped) if not is_dropped]

    def _pared_length(self, rules: list[Draft], first: int) -> float:
        dropped = np.zeros(len(rules), np.bool_)
        return pared_length(self._shares(rules), _lengths(rules), first, 1, self._code, dropped)

    def _shares(self, rules: list[Draft]) -> Floats:
        weights, positive = self._examples.weights, self._examples.positive
        shares, is_taken = np.zeros((len(rules) + 1, 3)), np.zeros(len(weights), np.bool_)
        for line, rows in enumerate([*(rule.covers for rule in rules), self._rows]):
            _take(rows, weights, positive, is_taken, shares, line)
        return shares


def _lengths(rules: list[Draft]) -> Floats:
    return np.array([rule.length for rule in rules])


@kernel
def _take(
    rows: Ints, weights: Floats, positive: Floats, is_taken: Bools, shares: Floats, line: int
) -> None:
    """Count in a line those of the rows that no earlier line has."""
    weight, negative_weight, positive_weight = 0.0, 0.0, 0.0
    for row in rows:
        if not is_taken[row]:
            is_taken[row] = True
            weight += weights[row]
            negative_weight += weights[row] - positive[row]
            positive_weight += positive[row]
    shares[line, TOTAL] = weight
    shares[line, NEGATIVE], shares[line, POSITIVE] = negative_weight, positive_weight
