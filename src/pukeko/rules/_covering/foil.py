"""Growing one rule by FOIL's information gain, and cutting it back on other rows."""

from typing import Any, NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Indices, Ints, Records
from pukeko.core.compat.impurity import LN2
from pukeko.core.compat.sorting import sort_together
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import inline_kernel, kernel, unsigned
from pukeko.core.runtime.threads import checkpoint
from pukeko.core.table import Table
from pukeko.rules._covering.description import log2
from pukeko.rules._covering.rule_list import AT_LEAST, AT_MOST, CONDITION, IS, keep_meeting, meets
from pukeko.trees._growing.ranks import predictors_of

_RANKS_PER_ROW = 32  # summing by rank is slower than sorting if there are more than this
_SPELL, _FINISHED = 10**6, -1
_MARGIN = 1 + 1e-9  # on a bound, for rounding


class Examples(NamedTuple):
    """The rows of a table, as the class in hand sees them."""

    columns: Floats
    is_nominal: Bools
    ranks: Indices
    n_ranks: Ints
    distinct: Floats
    weights: Floats
    positive: Floats
    """Each row's weight if it is of the class, and otherwise 0."""
    sums_are_exact: bool
    """If not, rounding decides between equal conditions, and rows must be in Weka's order."""

    @classmethod
    def of(cls, table: Table) -> "Examples":
        """With no class in hand yet."""
        data, weights = predictors_of(table), np.array(table.weights)
        return cls(
            columns=table.columns,
            is_nominal=data.is_nominal,
            ranks=data.ranks.take(table.rows, axis=1),
            n_ranks=data.n_ranks,
            distinct=data.distinct,
            weights=weights,
            positive=np.zeros(len(table)),
            sums_are_exact=bool(((weights % 1 == 0) & (weights > 0) & (weights < 2**20)).all()),
        )

    def n_conditions(self) -> float:
        """One for each label, and two for each number that occurs."""
        count = int(self.n_ranks[self.is_nominal].sum())
        for j in np.flatnonzero(~self.is_nominal):
            count += 2 * int(np.count_nonzero(np.bincount(self.ranks[j])[: self.n_ranks[j]]))
        return float(count)


class Sums(NamedTuple):
    """Room for the values of one column, ascending, with their weights."""

    values: Floats
    weights: Floats
    positive: Floats


class Candidate(NamedTuple):
    gain: float
    column: int
    operator: int
    point: float
    positive: float
    accuracy: float


def grown(examples: Examples, rows: Ints, start: Records, min_weight: float) -> Records:
    """Add the condition of greatest gain, until only positive rows are covered or none gains.

    `rows` are those that meet the conditions of `start`. They may be left in another order.
    """
    conditions = np.empty(len(start) + len(rows), CONDITION)
    conditions[: len(start)] = start
    is_spent = np.zeros(len(examples.n_ranks), np.bool_)
    is_spent[start["column"]] = start["operator"] == IS
    orders, space = (
        np.array([rows, rows]),
        np.empty((3, max(len(rows), examples.n_ranks.max(initial=0) + 1))),
    )
    weight, positive = _weigh(examples.weights, examples.positive, rows)
    best = np.array(Candidate(0.0, 0, IS, 0.0, 0.0, (positive + 1) / (weight + 1)))
    progress: Any = (len(start), len(rows), 0, best[-1])
    arrays: Any = tuple(examples)  # Numba is quicker to take in a plain tuple
    while weight > TOLERANCE and progress[2] != _FINISHED:
        checkpoint()
        progress = _grow(
            arrays, rows, orders, space, conditions, is_spent, best, min_weight, _SPELL, *progress
        )
    return conditions[: progress[0]].copy()


@kernel
def _grow(
    arrays: Any,
    given: Ints,
    orders: Ints,
    space: Floats,
    conditions: Records,
    is_spent: Bools,
    noted: Floats,
    min_weight: float,
    spell: int,
    length: int,
    n_rows: int,
    j: int,
    accuracy: float,
) -> tuple[int, int, int, float]:
    """A spell of growing. It goes on from its last four arguments, and returns their next values.

    The first line of `orders` has the covered rows, and the second has them as the best column so
    far saw them. That column's Candidate is `noted`.
    """
    examples, sums, work = Examples(*arrays), Sums(space[0], space[1], space[2]), 0
    best = Candidate(noted[0], int(noted[1]), int(noted[2]), noted[3], noted[4], noted[5])
    while 1 - accuracy > TOLERANCE and length < len(conditions):
        rows, as_seen, log_before = orders[0][:n_rows], orders[1][:n_rows], log2(accuracy)
        while j < len(is_spent):
            if work > spell:
                noted[0], noted[1], noted[2], noted[3], noted[4], noted[5] = best
                return length, n_rows, j, accuracy
            if not is_spent[j]:
                gain_before, work = best.gain, work + n_rows
                best = _best_in_column(best, examples, rows, j, sums, accuracy, log_before)
                if best.gain > gain_before and not examples.sums_are_exact:
                    _copy(rows, as_seen)
            j += 1
        if length + len(given) == len(conditions):  # the first pass, whose sorting the caller gets
            _copy(rows, given)
        if not best.gain > 0 or min_weight - best.positive > TOLERANCE:
            break
        added = conditions[length]
        added.column, added.operator, added.point = best.column, best.operator, best.point
        added.share, is_spent[best.column] = 0.0, best.operator == IS
        n_rows = keep_meeting(as_seen, examples.columns[best.column], best.operator, best.point)
        _copy(as_seen[:n_rows], rows)
        length, accuracy, j = length + 1, best.accuracy, 0
        best = Candidate(0.0, 0, IS, 0.0, 0.0, accuracy)
    return length, n_rows, _FINISHED, accuracy


@kernel
def _copy(source: Ints, destination: Ints) -> None:
    for i in range(len(source)):
        destination[i] = source[i]


@kernel
def best_length(examples: Examples, rows: Ints, conditions: Records, by_accuracy: bool) -> int:
    """How many conditions to keep: the fewest that do best on these rows.

    A rule is worth the precision on the rows that it covers or, `by_accuracy`, that on all.
    """
    total, all_positive = _weigh(examples.weights, examples.positive, rows)
    if not total > TOLERANCE:
        return len(conditions)
    rows, length, most = rows.copy(), 0, (all_positive + 1) / (total + 2)
    spared = 0.0  # the negative weight that is not covered
    for i in range(len(conditions)):
        own = conditions[i]
        values = examples.columns[own.column]
        for row in rows:
            if not meets(values[row], own.operator, own.point):
                spared += examples.weights[row] - examples.positive[row]
        rows = rows[: keep_meeting(rows, values, own.operator, own.point)]
        weight, positive = _weigh(examples.weights, examples.positive, rows)
        worth = (positive + spared) / total if by_accuracy else (positive + 1) / (weight + 2)
        if worth > most:
            length, most = i + 1, worth
    return length


@kernel
def _weigh(weights: Floats, positives: Floats, rows: Ints) -> tuple[float, float]:
    weight, positive = 0.0, 0.0
    for row in rows:
        weight += weights[unsigned(row)]
        positive += positives[unsigned(row)]
    return weight, positive


@inline_kernel
def _best_in_column(
    best: Candidate,
    examples: Examples,
    rows: Ints,
    j: int,
    sums: Sums,
    accuracy: float,
    log_before: float,
) -> Candidate:
    """The first of greatest gain. It may sort the rows."""
    n_ranks = examples.n_ranks[j]
    if examples.is_nominal[j]:
        _sum_by_rank(examples, rows, j, sums)
        for label in range(n_ranks):
            positive, weight = sums.positive[label], sums.weights[label]
            best = _better(best, j, IS, float(label), positive, weight, accuracy, log_before)
        return best
    if examples.sums_are_exact and n_ranks < _RANKS_PER_ROW * len(rows):
        length = _ascending_by_rank(examples, rows, j, sums)
    else:
        length = _ascending_by_sorting(examples, rows, j, sums)
    return _best_threshold(best, j, sums, length, accuracy, log_before)


@inline_kernel
def _best_threshold(
    best: Candidate, j: int, sums: Sums, length: int, accuracy: float, log_before: float
) -> Candidate:
    below, below_positive, above, above_positive = 0.0, 0.0, 0.0, 0.0
    for i in range(length):
        above, above_positive = above + sums.weights[i], above_positive + sums.positive[i]
    i = 0
    while i < length:
        value, from_here, from_here_positive = sums.values[i], above, above_positive
        while i < length and sums.values[i] == value:
            below, below_positive = below + sums.weights[i], below_positive + sums.positive[i]
            above, above_positive = above - sums.weights[i], above_positive - sums.positive[i]
            i += 1
        best = _better(
            best, j, AT_LEAST, value, from_here_positive, from_here, accuracy, log_before
        )
        best = _better(best, j, AT_MOST, value, below_positive, below, accuracy, log_before)
    return best


@inline_kernel
def _better(
    best: Candidate,
    column: int,
    operator: int,
    point: float,
    positive: float,
    weight: float,
    accuracy_before: float,
    log_before: float,
) -> Candidate:
    """The best so far, or a condition that covers this positive and total weight."""
    # ln x ≤ x − 1 rules out nearly every condition, without a logarithm or a division.
    expected = accuracy_before * (weight + 1)
    if positive * ((positive + 1) * _MARGIN - expected) <= best.gain * LN2 * expected:
        return best
    accuracy = (positive + 1) / (weight + 1)
    gain = positive * (log2(accuracy) - log_before)
    if gain > best.gain:
        return Candidate(gain, column, operator, point, positive, accuracy)
    return best


@inline_kernel
def _sum_by_rank(examples: Examples, rows: Ints, j: int, sums: Sums) -> None:
    for rank in range(examples.n_ranks[j] + 1):
        sums.weights[rank] = sums.positive[rank] = 0.0
    for i in range(len(rows)):
        row = unsigned(rows[i])
        rank = unsigned(examples.ranks[j, row])
        sums.weights[rank] += examples.weights[row]
        sums.positive[rank] += examples.positive[row]


@inline_kernel
def _ascending_by_rank(examples: Examples, rows: Ints, j: int, sums: Sums) -> int:
    """An entry for each known value that the rows have. Returns their number."""
    _sum_by_rank(examples, rows, j, sums)
    length = 0
    for rank in range(examples.n_ranks[j]):
        place, weight = unsigned(length), sums.weights[rank]
        sums.values[place] = examples.distinct[j, rank]
        sums.weights[place], sums.positive[place] = weight, sums.positive[rank]
        length += weight > 0  # an empty entry is written over, which spares a jump
    return length


@inline_kernel
def _ascending_by_sorting(examples: Examples, rows: Ints, j: int, sums: Sums) -> int:
    """Sort the rows as Weka does, and list each that has a value. Returns their number."""
    length = 0
    for i in range(len(rows)):
        sums.values[i] = examples.columns[j, rows[i]]
        length += not np.isnan(sums.values[i])
    sort_together(sums.values[: len(rows)], rows)
    for i in range(length):
        sums.weights[i], sums.positive[i] = examples.weights[rows[i]], examples.positive[rows[i]]
    return length
