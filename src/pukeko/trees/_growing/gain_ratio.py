"""C4.5's choice of a test: the best gain ratio among the columns of at least average gain.

Comparisons are tolerant, as Weka's are, so the order of the rows does not matter.
"""

from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Records
from pukeko.core.compat.impurity import LN2, clear, line_weight, x_ln_x
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import borrowed, inline_kernel, kernel
from pukeko.trees._growing.growth import (
    NONE,
    SPELL,
    Growth,
    close,
    count_classes,
    distribute,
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


@kernel
def grow_by_gain_ratio(
    growth: Growth, data: Predictors, ordered: Ordered, tally: Floats, rules: Rules
) -> Growth:
    data, ordered, tally, rules = borrowed((data, ordered, tally, rules))
    offers, work = np.empty((len(data.n_ranks), 3)), 0
    while growth.current != NONE and work < SPELL:
        node, counts = growth.nodes[growth.current], growth.tallies[growth.current]
        rows = borrowed(growth.entries)[node.start : node.stop]
        weight = count_classes(growth.entries, node, counts)
        j = NONE
        if 2 * rules.min_weight - weight <= TOLERANCE <= weight - counts[majority(counts)]:
            width = assign_slots(rows, ordered)
            for j in range(len(offers)):
                if data.is_nominal[j]:
                    offer = _nominal_offer(rows, data, j, weight, tally, width, rules)
                else:
                    length = in_any_order(rows, data, j, width, ordered)
                    offer = _numeric_offer(rows, data, j, weight, ordered, length, width, rules)
                offers[j, 0], offers[j, 1], offers[j, 2] = offer
            j, work = _winner(offers, rules.many_valued), work + len(rows) * len(offers)
        if j == NONE:
            growth = close(growth)
        else:
            node.gain = offers[j, 0]
            test = AT_MOST if not data.is_nominal[j] else EQUAL if rules.binary else BY_LABEL
            growth = split(growth, data, j, test, offers[j, 2])
            growth = distribute(growth, data.columns, growth.current, False)
    return growth


@kernel
def majority(counts: Floats) -> int:
    """The first class that no later one clearly outweighs."""
    best, most = 0, 0.0
    for k in range(len(counts)):
        if counts[k] - most > TOLERANCE:
            best, most = k, counts[k]
    return best


@kernel
def _winner(offers: Floats, many_valued: Bools) -> int:
    total, count = 0.0, 0
    for j in range(len(offers)):
        if offers[j, 0] >= 0 and not many_valued[j]:
            total, count = total + offers[j, 0], count + 1
    best, highest = NONE, 0.0
    for j in range(len(offers) if count else 0):
        if offers[j, 0] >= max(total / count - 0.001, 0.0) and offers[j, 1] - highest > TOLERANCE:
            best, highest = j, offers[j, 1]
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
    remaining, spread, n_large, best = 0.0, 0.0, 0, Offer(-1.0, 0.0, 0.0)
    for label in range(n_labels):
        own, inside = line_weight(tally, label, width), _information(tally, label, width)
        is_large = rules.min_weight - own < TOLERANCE
        remaining, spread, n_large = remaining + inside, spread + x_ln_x(own), n_large + is_large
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
    length: int,
    width: int,
    rules: Rules,
) -> Offer:
    values, weights, costs = ordered.values, ordered.weights, ordered.costs
    n_known, n_rows = count_known(values, length), len(rows)
    for i in range(len(rows) if n_known < length else 0):
        n_rows -= data.ranks[j, rows[i].row] == data.n_ranks[j]
    unsplit, known = scan_entropies(ordered, n_known, width)
    least = 0.1 * known / len(ordered.classes)
    least = rules.min_weight if least - rules.min_weight < TOLERANCE else min(least, 25.0)
    left, n_cuts, gain, cut, cut_left, to_beat = 0.0, 0, 0.0, 0, 0.0, unsplit
    for i in range(n_known - 1 if 2 * least - n_rows <= TOLERANCE else 0):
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
        return Offer(-1.0, 0.0, 0.0)
    ratio = _ratio(gain, x_ln_x(cut_left) + x_ln_x(known - cut_left), known, weight)
    middle = values[cut] / 2 + values[cut + 1] / 2
    return Offer(gain, ratio, middle if middle < values[cut + 1] else values[cut])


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
