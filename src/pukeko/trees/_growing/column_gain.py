"""What a test on one column gains, for REPTree and RandomTree."""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Indices, Records
from pukeko.core.compat.impurity import (
    LN2,
    SQUARES,
    SUM,
    WEIGHT,
    add_row,
    clear,
    conditional_entropy,
    line_weight,
    prior_entropy,
    scatter,
)
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import inline_kernel
from pukeko.trees._growing.ordering import (
    Ordered,
    count_known,
    in_any_order,
    in_root_order,
    scan_entropies,
    sorted_again,
)
from pukeko.trees._growing.ranks import Predictors

ANY_ORDER, ROOT_ORDER, SORTED_AGAIN = range(3)


_NOISE = 1e-9


class Work(NamedTuple):
    order: int
    places: Indices
    """For ROOT_ORDER, each row's position in each column's order."""
    ordered: Ordered
    tally: Floats
    shares: Floats
    whole: Floats
    """One line, for the rows before they are split."""


@inline_kernel
def column_gain(
    rows: Records, data: Predictors, j: int, n_slots: int, work: Work, to_beat: float
) -> tuple[float, float]:
    """The gain and the threshold. The test's lines and shares are left in `work`.

    A gain that is clearly less than `to_beat` may be given as −∞.
    """
    ordered, tally, whole, numeric = work.ordered, work.tally, work.whole, n_slots == 0
    width, n_lines = 3 if numeric else n_slots, data.n_ranks[j] if data.is_nominal[j] else 2
    clear(tally, n_lines, width)
    clear(whole, 1, width)
    point, n_known = 0.0, 0
    if data.is_nominal[j]:
        length = _tally_labels(rows, data, j, n_slots, work)
    else:
        if work.order == ANY_ORDER:
            length = in_any_order(rows, data, j, n_slots, ordered)
        elif work.order == ROOT_ORDER:
            length = in_root_order(rows, data, j, n_slots, ordered, work.places)
        else:
            length = sorted_again(rows, data, j, n_slots, ordered)
        n_known = count_known(ordered.values, length)
        bar = np.inf
        if not numeric:
            bar, most = _screen(ordered, n_known, n_slots)
            if most < to_beat and n_known == length:
                return -np.inf, 0.0
        point = _best_cut(ordered, n_known, tally, whole, n_slots, bar)

    known = 0.0
    for line in range(n_lines):
        work.shares[line] = tally[line, WEIGHT] if numeric else line_weight(tally, line, width)
        known += work.shares[line]
    for line in range(n_lines):
        work.shares[line] = work.shares[line] / known if known >= TOLERANCE else 1 / n_lines
    for i in range(n_known, length):
        y, weight = ordered.y[i], ordered.weights[i]
        add_row(whole, 0, y, weight, numeric)
        for line in range(n_lines):
            share = work.shares[line]
            if numeric:
                tally[line, SUM] += share * y * weight
                tally[line, SQUARES] += share * y * y * weight
            tally[line, WEIGHT if numeric else int(y)] += share * weight
    if numeric:
        return scatter(whole, 1) - scatter(tally, n_lines), point
    return prior_entropy(tally, n_lines, width) - conditional_entropy(tally, n_lines, width), point


@inline_kernel
def _tally_labels(rows: Records, data: Predictors, j: int, n_slots: int, work: Work) -> int:
    """Count the rows whose label is known. List the others, and return their number."""
    n_labels, n_missing = data.n_ranks[j], 0
    for i in range(len(rows)):
        label, y = data.ranks[j, rows[i].row], rows[i].slot if n_slots else rows[i].y
        if label < n_labels:
            add_row(work.tally, label, y, rows[i].weight, n_slots == 0)
        else:
            work.ordered.y[n_missing], work.ordered.weights[n_missing] = y, rows[i].weight
            n_missing += 1
    for label in range(n_labels):
        for k in range(0 if n_slots else 3):
            work.whole[0, k] += work.tally[label, k]
    return n_missing


@inline_kernel
def _best_cut(
    ordered: Ordered, n: int, tally: Floats, whole: Floats, n_slots: int, bar: float
) -> float:
    """Start with all rows on the right, and move them left in turn. Leaves the best tally."""
    (values, y, weights, costs), numeric = ordered[:4], n_slots == 0
    width = n_slots if n_slots else 3
    for i in range(n):
        _count(whole, 0, y[i], weights[i], numeric)
    for k in range(width):
        tally[1, k] = whole[0, k]
    prior, most, n_left = 0.0 if numeric else prior_entropy(tally, 2, width), -np.inf, 0
    n_moved = max(n - 1, 0)
    while n_moved and not numeric and not costs[n_moved - 1] < bar:
        n_moved -= 1
    for i in range(n_moved):
        _count(tally, 0, y[i], weights[i], numeric)
        _count(tally, 1, y[i], -weights[i], numeric)
        if values[i] < values[i + 1] if numeric else costs[i] < bar:
            gain = prior - (scatter(tally, 2) if numeric else conditional_entropy(tally, 2, width))
            if gain > most:
                most, n_left = gain, i + 1
    if n_left < n_moved:  # going there again is cheaper than a copy at every improvement
        for k in range(width):
            tally[0, k], tally[1, k] = 0.0, whole[0, k]
        for i in range(n_left):
            _count(tally, 0, y[i], weights[i], numeric)
            _count(tally, 1, y[i], -weights[i], numeric)
    if n_left == 0:
        return -np.inf
    middle = values[n_left - 1] / 2 + values[n_left] / 2
    return middle if middle > values[n_left - 1] else values[n_left]


@inline_kernel
def _screen(ordered: Ordered, n: int, n_slots: int) -> tuple[float, float]:
    """The cost below which a cut may be the best, and the most that any can gain, in bits."""
    (unsplit, weight), least = scan_entropies(ordered, n, n_slots), np.inf
    for i in range(n - 1):
        least = min(least, ordered.costs[i])
    if weight < 2 * TOLERANCE:  # Weka takes all entropies to be 0
        return np.inf, np.inf
    noise = _NOISE * weight
    return least + noise, (max(unsplit - least, 0.0) + noise) / (weight * LN2)


@inline_kernel
def _count(tally: Floats, line: int, y: float, weight: float, numeric: bool) -> None:
    """`add_row`, with the square multiplied out in the order that Weka uses for a scan."""
    if numeric:
        tally[line, SUM] += y * weight
        tally[line, SQUARES] += y * (y * weight)
    tally[line, WEIGHT if numeric else int(y)] += weight
