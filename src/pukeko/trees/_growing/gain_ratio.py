"""C4.5's choice of a test: the best gain ratio among the columns of at least average gain.

Comparisons are tolerant, as Weka's are, so the order of the rows does not matter.
"""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints, Records
from pukeko.core.compat.impurity import LN2, clear, line_weight, x_ln_x
from pukeko.core.compat.text import format_number, java_number
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import borrowed, inline_kernel, kernel
from pukeko.core.table import Table
from pukeko.trees._growing.growth import (
    NONE,
    Growth,
    close,
    count_classes,
    distribute,
    if_moved,
    may_go_on,
    split,
)
from pukeko.trees._growing.ordering import (
    Ordered,
    assign_slots,
    count_known,
    in_any_order,
    scan_entropies,
)
from pukeko.trees._growing.ranks import Predictors
from pukeko.trees._growing.tree import AT_MOST, BY_LABEL, EQUAL

_LEAST_GAP = 1e-5
_MANY_LABELS = 0.3  # for each row


class Rules(NamedTuple):
    min_weight: float
    binary: bool
    mdl: bool
    many_valued: Bools


class Offer(NamedTuple):
    """A column's best test. The gain is negative if it has none."""

    gain: float
    ratio: float
    point: float


_NO_OFFER = Offer(-1.0, 0.0, 0.0)


def many_valued_columns(table: Table) -> Bools:
    """The columns with so many labels that their gain would distort the average, unless all are."""
    has_many = table.schema.n_labels >= _MANY_LABELS * len(table) - TOLERANCE
    return np.zeros_like(has_many) if has_many.all() else has_many


@kernel
def grow_by_gain_ratio(
    growth: Growth,
    entries: Records,
    data: Predictors,
    ordered: Ordered,
    tally: Floats,
    rules: Rules,
) -> Records | None:
    growth, data, ordered, tally, rules = borrowed((growth, data, ordered, tally, rules))
    offers, cells = np.empty((3, len(data.n_ranks))), 0
    while may_go_on(growth, cells):
        current = growth.cursor.current
        cells += (growth.nodes[current].stop - growth.nodes[current].start) * len(data.n_ranks)
        if split_by_gain_ratio(growth, borrowed(entries), data, ordered, tally, rules, offers):
            entries = distribute(growth, entries, data.columns, current, False)
        else:
            close(growth)
    return if_moved(growth, entries)


@inline_kernel
def split_by_gain_ratio(
    growth: Growth,
    entries: Records,
    data: Predictors,
    ordered: Ordered,
    tally: Floats,
    rules: Rules,
    offers: Floats,
) -> bool:
    """Count the current node's classes, and `split` it if any test will do.

    `offers` is room for three figures on each column.
    """
    node, counts = growth.nodes[growth.cursor.current], growth.tallies[growth.cursor.current]
    rows = entries[node.start : node.stop]
    weight = count_classes(entries, node, counts)
    is_light = 2 * rules.min_weight - weight > TOLERANCE
    is_pure = weight - counts[majority(counts)] < TOLERANCE
    if is_light or is_pure:
        return False

    offers = borrowed(offers)
    gains, ratios, points = offers[0], offers[1], offers[2]
    width = assign_slots(rows, ordered)
    for j in range(len(gains)):
        if data.is_nominal[j]:
            offer = _nominal_offer(rows, data, j, weight, tally, width, rules)
        else:
            offer = _numeric_offer(rows, data, j, weight, ordered, width, rules)
        gains[j], ratios[j], points[j] = offer.gain, offer.ratio, offer.point
    column = _winner(gains, ratios, rules.many_valued)
    if column == NONE:
        return False

    test = AT_MOST
    if data.is_nominal[column]:
        test = EQUAL if rules.binary else BY_LABEL
    node.gain = gains[column]
    split(growth, data, column, test, points[column])
    return True


@kernel
def lower_cuts(nodes: Records, data: Predictors, rows: Ints) -> None:
    """Move each threshold down to the nearest value that one of the rows has."""
    n_columns, n_rows = data.ranks.shape
    occurs, is_marked = np.zeros((n_columns, n_rows + 1), np.bool_), np.zeros(n_columns, np.bool_)
    for node in nodes:
        if node.n_children and node.test == AT_MOST:
            j = node.column
            if not is_marked[j]:
                for row in rows:
                    occurs[j, data.ranks[j, row]] = True
                is_marked[j] = True
            rank = np.searchsorted(data.distinct[j, : data.n_ranks[j]], node.point, "right") - 1
            while not occurs[j, rank]:
                rank -= 1
            node.point = data.distinct[j, rank]


@kernel
def majority(counts: Floats) -> int:
    """The first class that no later one clearly outweighs."""
    best, most = 0, 0.0
    for k in range(len(counts)):
        if counts[k] - most > TOLERANCE:
            best, most = k, counts[k]
    return best


@kernel
def majorities(distributions: Floats) -> Ints:
    classes = np.empty(len(distributions), np.int64)
    for i in range(len(classes)):
        classes[i] = majority(distributions[i])
    return classes


@kernel
def _winner(gains: Floats, ratios: Floats, many_valued: Bools) -> int:
    """The column of highest ratio among those of at least average gain."""
    total, count = 0.0, 0
    for j in range(len(gains)):
        if gains[j] >= 0 and not many_valued[j]:
            total, count = total + gains[j], count + 1
    if count == 0:
        return NONE
    least_gain, best, highest = max(total / count - 0.001, 0.0), NONE, 0.0
    for j in range(len(gains)):
        if gains[j] >= least_gain and ratios[j] - highest > TOLERANCE:
            best, highest = j, ratios[j]
    return best


@kernel
def _nominal_offer(
    rows: Records, data: Predictors, j: int, weight: float, tally: Floats, width: int, rules: Rules
) -> Offer:
    n_labels = data.n_ranks[j]
    clear(tally, n_labels + 1, width)
    for i in range(len(rows)):
        tally[data.ranks[j, rows[i].row], rows[i].slot] += rows[i].weight
    totals = tally[n_labels]  # the line of the missing values is not needed
    for k in range(width):
        totals[k] = 0.0
        for label in range(n_labels):
            totals[k] += tally[label, k]
    known, unsplit = line_weight(tally, n_labels, width), _information(tally, n_labels, width)
    remaining, spread, n_large, best = 0.0, 0.0, 0, _NO_OFFER
    for label in range(n_labels):
        own, inside = line_weight(tally, label, width), _information(tally, label, width)
        is_large = rules.min_weight - own < TOLERANCE
        remaining += inside
        spread += x_ln_x(own)
        if is_large:
            n_large += 1
        if rules.binary and is_large and rules.min_weight - (known - own) < TOLERANCE:
            outside = x_ln_x(known - own)
            for k in range(width):
                outside -= x_ln_x(totals[k] - tally[label, k])
            gain = _gain(unsplit - inside - outside, known, weight)
            ratio = _ratio(gain, x_ln_x(own) + x_ln_x(known - own), known, weight)
            if label == 0 or ratio - best.ratio > TOLERANCE:
                best = Offer(gain, ratio, float(label))
            elif best.gain < 0:
                best = Offer(0.0, 0.0, float(label))
    if rules.binary or n_large < 2:
        return best
    gain = _gain(unsplit - remaining, known, weight)
    return Offer(gain, _ratio(gain, spread, known, weight), 0.0)


@inline_kernel
def _numeric_offer(
    rows: Records,
    data: Predictors,
    j: int,
    weight: float,
    ordered: Ordered,
    width: int,
    rules: Rules,
) -> Offer:
    values, weights, costs = ordered.values, ordered.weights, ordered.costs
    length = in_any_order(rows, data, j, width, ordered)
    n_known = count_known(values, length)
    unsplit, known = scan_entropies(ordered, n_known, width)
    least = _least_side(known, len(ordered.classes), rules.min_weight)
    n_rows = len(rows) if n_known == length else _count_rows_with_value(rows, data, j)
    if 2 * least - n_rows > TOLERANCE:
        return _NO_OFFER

    left, n_cuts = 0.0, 0
    gain, cut, cut_left, to_beat = 0.0, 0, 0.0, unsplit
    for i in range(n_known - 1):
        # Whether a place is a cut is too hard for the processor to guess, so nothing jumps on it.
        left += weights[i]
        is_gap = values[i] + _LEAST_GAP < values[i + 1]
        is_cut = is_gap & (least - min(left, known - left) < TOLERANCE)
        n_cuts += is_cut
        if (costs[i] if is_cut else np.inf) < to_beat:
            own = _gain(unsplit - costs[i], known, weight)
            if own - gain > TOLERANCE:
                gain, cut, cut_left, to_beat = own, i, left, costs[i]
    if rules.mdl and n_cuts:
        gain -= np.log2(n_cuts) / weight  # the bits that it takes to say which cut
    if not gain > TOLERANCE:
        return _NO_OFFER
    ratio = _ratio(gain, x_ln_x(cut_left) + x_ln_x(known - cut_left), known, weight)
    middle = values[cut] / 2 + values[cut + 1] / 2
    return Offer(gain, ratio, middle if middle < values[cut + 1] else values[cut])


@inline_kernel
def _least_side(known: float, n_classes: int, min_weight: float) -> float:
    """The weight that a cut must leave on each side: a tenth of an average class, within limits."""
    tenth = 0.1 * known / n_classes
    return min_weight if tenth - min_weight < TOLERANCE else min(tenth, 25.0)


@inline_kernel
def _count_rows_with_value(rows: Records, data: Predictors, j: int) -> int:
    count = 0
    for i in range(len(rows)):
        if data.ranks[j, rows[i].row] < data.n_ranks[j]:
            count += 1
    return count


@kernel
def _information(tally: Floats, line: int, width: int) -> float:
    """A line's weight times its entropy, in nats."""
    information = x_ln_x(line_weight(tally, line, width))
    for k in range(width):
        information -= x_ln_x(tally[line, k])
    return information


@kernel
def _gain(nats_saved: float, known: float, weight: float) -> float:
    """In bits for each row, whether its value is known or not."""
    bits = nats_saved / LN2
    return bits / weight if bits * known >= TOLERANCE * weight else 0.0


@kernel
def _ratio(gain: float, spread: float, known: float, weight: float) -> float:
    """The gain over the entropy of the branches themselves. `spread` is their Σ w·ln w."""
    bits = (x_ln_x(weight) - spread - x_ln_x(weight - known)) / LN2
    return gain / (bits / weight) if bits >= TOLERANCE else 0.0


def leaf_text(label: str, weight: float, errors: float) -> str:
    """As C4.5 prints it.

    >>> leaf_text("yes", 48, 1 / 3), leaf_text("no", 50, 0)
    ('yes (48.0/0.33)', 'no (50.0)')
    """
    figures = [weight, errors] if errors > TOLERANCE else [weight]
    text = "/".join(java_number(float(format_number(figure, 2))) for figure in figures)
    return f"{label} ({text})"
