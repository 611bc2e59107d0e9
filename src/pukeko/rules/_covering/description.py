"""RIPPER's measure of a list of rules for one class: the bits of the rules and of their errors.

A list is known by its *shares*: for each rule the total, negative and positive weight of the rows
that it is the first to cover, and in a last line those of the rows that no rule covers.
"""

import math
from typing import NamedTuple

from pukeko.core.arrays import Bools, Floats
from pukeko.core.compat.impurity import LN2
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import kernel

TOTAL, NEGATIVE, POSITIVE = range(3)


class Code(NamedTuple):
    n_conditions: float
    """How many there are to choose from."""
    false_alarms: float
    """The share of the errors that is expected among the covered rows."""
    check_error: bool


class Tally(NamedTuple):
    covered: float
    uncovered: float
    false_positives: float
    false_negatives: float


@kernel
def theory_length(n_used: int, n_conditions: float) -> float:
    """Half the bits that name a rule's conditions, since many rules say much the same."""
    if n_used == 0:
        return 0.0
    bits = log2(float(n_used))
    if n_used > 1:
        bits += 2 * log2(bits)
    return 0.5 * (bits + _subset_length(n_conditions, float(n_used), n_used / n_conditions))


@kernel
def pared_length(
    shares: Floats, theories: Floats, first: int, step: int, code: Code, dropped: Bools
) -> float:
    """The bits of the errors, less what is saved by dropping rules that do not pay their way.

    Rules are tried from `first` on, in the direction of `step`, and noted in `dropped`.
    """
    tally, saved, rule = _tally(shares), 0.0, first
    while 0 <= rule < len(theories):
        weight, negative, positive = (
            shares[rule, TOTAL],
            shares[rule, NEGATIVE],
            shares[rule, POSITIVE],
        )
        without = Tally(
            tally.covered - weight,
            tally.uncovered + weight,
            tally.false_positives - negative,
            tally.false_negatives + positive,
        )
        saving = _data_length(tally, code) + theories[rule] - _data_length(without, code)
        is_poor = code.check_error and negative / weight > 0.5 - TOLERANCE
        if saving > -TOLERANCE or is_poor:
            tally, saved, dropped[rule] = without, saved + saving, True
        rule += step
    return _data_length(tally, code) - saved


@kernel
def _tally(shares: Floats) -> Tally:
    covered, false_positives = 0.0, 0.0
    for rule in range(len(shares) - 1):
        covered += shares[rule, TOTAL]
        false_positives += shares[rule, NEGATIVE]
    return Tally(covered, shares[-1, TOTAL], false_positives, shares[-1, POSITIVE])


@kernel
def _data_length(tally: Tally, code: Code) -> float:
    """The bits that point out the errors. The larger side is coded by the expected rate."""
    covered, uncovered, false_positives, false_negatives = tally
    errors, inside, outside = false_positives + false_negatives, 0.0, 0.0
    if covered - uncovered > TOLERANCE:
        inside = _subset_length(covered, false_positives, code.false_alarms * errors / covered)
        if uncovered > TOLERANCE:
            outside = _subset_length(uncovered, false_negatives, false_negatives / uncovered)
    else:
        if covered > TOLERANCE:
            inside = _subset_length(covered, false_positives, false_positives / covered)
        rate = (1 - code.false_alarms) * errors / uncovered
        outside = _subset_length(uncovered, false_negatives, rate)
    return log2(covered + uncovered + 1) + inside + outside


@kernel
def _subset_length(n: float, k: float, chance: float) -> float:
    """The bits that name k of n things, each of which has this chance."""
    chosen = -k * log2(chance) if chance > TOLERANCE else 0.0
    return chosen - (n - k) * log2(1 - chance)


@kernel
def log2(x: float) -> float:
    """Rounded as Weka's is."""
    return math.log(x) / LN2
