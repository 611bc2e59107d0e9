"""C4.5's choice of a test: the best gain ratio among the columns of at least average gain.

Comparisons are tolerant, as Weka's are, so the order of the rows does not matter.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints, Records
from pukeko.core.compat.impurity import LN2, line_weight, x_ln_x
from pukeko.core.compat.text import format_number, java_number
from pukeko.core.data.statistics import TOLERANCE
from pukeko.core.runtime.jit import inline_kernel, kernel, unsigned
from pukeko.core.runtime.variants import by_kind
from pukeko.core.table import Table, shared
from pukeko.trees._growing.counting import Counting, prepare_counts, scan_counts
from pukeko.trees._growing.distribution import count_leaves, distribute, enter, set_shares
from pukeko.trees._growing.growth import Growth, close, may_go_on, planted, split
from pukeko.trees._growing.parts import Finish, Grower, grow_in_parts
from pukeko.trees._growing.radix import Sorter
from pukeko.trees._growing.ranks import Predictors, predictors_of
from pukeko.trees._growing.space import Space, tally_labels
from pukeko.trees._growing.tree import AT_MOST, BY_LABEL, EQUAL, NONE
from pukeko.trees._growing.weighing import Weighing, prepare_weights, scan_weights

_prepare = by_kind({Counting: prepare_counts, Weighing: prepare_weights})
_scan = by_kind({Counting: scan_counts, Weighing: scan_weights})

_LEAST_GAP = 1e-5
_MANY_LABELS = 0.3  # for each row


class Rules(NamedTuple):
    min_weight: float
    binary: bool
    mdl: bool
    many_valued: Bools
    near: Ints
    """For each column, a difference of ranks beyond which values are surely far enough apart."""
    occurs: Bools
    """For each column, the ranks that a threshold moves down to. Empty if it is to stay midway."""

    @classmethod
    def for_table(
        cls, table: Table, min_weight: float, binary: bool, mdl: bool, actual_cuts: bool
    ) -> "Rules":
        occurs = _occurring_ranks(table) if actual_cuts else np.empty((0, 0), np.bool_)
        columns = _many_valued_columns(table), _near_ranks(table.whole), occurs
        return cls(float(min_weight), bool(binary), bool(mdl), *columns)


class Offer(NamedTuple):
    """A column's best test. The gain is negative if it has none."""

    gain: float
    ratio: float
    point: float


_NO_OFFER = Offer(-1.0, 0.0, 0.0)


def _occurring_ranks(table: Table) -> Bools:
    data, rows = predictors_of(table), table.rows
    is_whole = table.whole is table
    occurs = np.full((table.n_columns, data.n_ranks.max(initial=0) + 1), is_whole)
    if not is_whole:
        for j in np.flatnonzero(~data.is_nominal):
            occurs[j].put(data.ranks[j].take(rows), True)
    return occurs


@shared
def _near_ranks(table: Table) -> Ints:
    data, near = predictors_of(table), np.zeros(table.n_columns, np.int64)
    for j in np.flatnonzero(~data.is_nominal):
        values, apart = data.distinct[j, : data.n_ranks[j]], 1
        while not (values[:-apart] + _LEAST_GAP < values[apart:]).all():
            apart *= 2
        near[j] = apart - 1
    return near


def _many_valued_columns(table: Table) -> Bools:
    """The columns with so many labels that their gain would distort the average, unless all are."""
    has_many = table.schema.n_labels >= _MANY_LABELS * len(table) - TOLERANCE
    return np.zeros_like(has_many) if has_many.all() else has_many


def ways_for(table: Table) -> Callable[[int], Counting | Weighing]:
    """What makes the space to search a number of this table's rows."""
    if Counting.suits(table):
        return partial(Counting.for_table, table, predictors_of(table), table.weights.sum())
    return lambda n_rows: Weighing.for_table(table, Sorter.for_rows(n_rows), n_rows, merges=True)


def grown_by_gain_ratio(table: Table, rules: Rules, finish: Finish | None = None) -> Growth:
    way_for = ways_for(table)
    grower = Grower(grow_by_gain_ratio, lambda n_rows: (way_for(n_rows), rules), finish)
    return grow_in_parts(planted(table, table.rows), predictors_of(table), grower)


@kernel
def grow_by_gain_ratio(growth: Growth, data: Predictors, way: Any, rules: Rules) -> None:
    cells = 0
    while may_go_on(growth, cells):
        node = growth.nodes[growth.cursor.current]
        if not split_by_gain_ratio(growth, data, way, rules):
            close(growth.cursor, node)
        cells += 1 + (node.stop - node.start) * len(data.n_ranks)


@inline_kernel
def split_by_gain_ratio(growth: Growth, data: Predictors, way: Any, rules: Rules) -> bool:
    """If any test will do for the current node, split it, and count its children's classes."""
    nodes, entries, cursor, offers = growth.nodes, growth.entries, growth.cursor, growth.offers
    current, is_surveyed, cursor.is_surveyed = cursor.current, cursor.is_surveyed, False
    node, counts = nodes[current], growth.tallies[current]
    weight = line_weight(growth.tallies, current, len(counts))
    is_light = 2 * rules.min_weight - weight > TOLERANCE
    if is_light or weight - counts[majority(counts)] < TOLERANCE:
        return False

    enter(nodes, entries, node)
    if not is_surveyed:
        rows = entries[node.start : node.stop]
        width = _prepare(way, rows, counts)
        for j in range(cursor.survey_start, cursor.survey_stop or len(offers)):
            if data.is_nominal[j]:
                offer = _nominal_offer(rows, data, j, weight, way.space, width, rules)
            else:
                offer = _numeric_offer(rows, data, j, weight, way, width, rules)
            offers[j].gain, offers[j].ratio, offers[j].point = offer
    column = NONE if cursor.survey_stop else _winner(offers, rules.many_valued)
    if column == NONE:
        return False

    test, n_children = AT_MOST, 2
    if data.is_nominal[column]:
        test, n_children = (EQUAL, 2) if rules.binary else (BY_LABEL, data.n_ranks[column])
    node.gain = offers[column].gain
    split(growth, data, column, test, offers[column].point, n_children)
    if test == AT_MOST and len(rules.occurs):
        while not rules.occurs[column, node.limit - 1]:
            node.limit -= 1
        node.point = data.distinct[column, node.limit - 1]
    distribute(growth, data, current)
    set_shares(nodes, entries, node)
    count_leaves(nodes, entries, node, growth.tallies)
    return True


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
def _winner(offers: Records, many_valued: Bools) -> int:
    """The column of highest ratio among those of at least average gain."""
    total, count = 0.0, 0
    for j in range(len(offers)):
        if offers[j].gain >= 0 and not many_valued[j]:
            total, count = total + offers[j].gain, count + 1
    if count == 0:
        return NONE
    least_gain, best, highest = max(total / count - 0.001, 0.0), NONE, 0.0
    for j in range(len(offers)):
        if offers[j].gain >= least_gain and offers[j].ratio - highest > TOLERANCE:
            best, highest = j, offers[j].ratio
    return best


@inline_kernel
def _nominal_offer(
    rows: Records, data: Predictors, j: int, weight: float, space: Space, width: int, rules: Rules
) -> Offer:
    (n_lines, _), (tally, lines) = tally_labels(rows, data, j, width, space), space.trial
    totals = tally[n_lines]
    for k in range(width):
        totals[k] = 0.0
        for line in range(n_lines):
            totals[k] += tally[line, k]
    known, unsplit = line_weight(tally, n_lines, width), _information(tally, n_lines, width)
    remaining, spread, n_large, best = 0.0, 0.0, 0, _NO_OFFER
    for line in range(n_lines):
        own, inside = line_weight(tally, line, width), _information(tally, line, width)
        is_large = rules.min_weight - own < TOLERANCE
        remaining += inside
        spread += x_ln_x(own)
        if is_large:
            n_large += 1
        if rules.binary and is_large and rules.min_weight - (known - own) < TOLERANCE:
            outside = x_ln_x(known - own)
            for k in range(width):
                outside -= x_ln_x(totals[k] - tally[line, k])
            gain = _gain(unsplit - inside - outside, known, weight)
            ratio = _ratio(gain, x_ln_x(own) + x_ln_x(known - own), known, weight)
            label = lines[line].label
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
    rows: Records, data: Predictors, j: int, weight: float, way: Any, width: int, rules: Rules
) -> Offer:
    steps, values, near = way.space.steps, data.distinct, unsigned(rules.near[j])
    n_known, length, unsplit, known = _scan(way, rows, data, j, width)
    least = _least_side(known, len(way.space.slots), rules.min_weight)
    n_rows = len(rows) if n_known == length else _count_rows_with_value(rows, data, j)
    if 2 * least - n_rows > TOLERANCE:
        return _NO_OFFER

    left, n_cuts = 0.0, 0
    gain, cut, cut_left, to_beat = 0.0, 0, 0.0, unsplit
    for i in range(n_known - 1):
        # Whether a place is a cut is too hard for the processor to guess, so nothing jumps on it.
        left, cost = left + steps[i].weight, steps[i].cost
        lower, upper = steps[i].rank, steps[i + 1].rank
        is_gap = upper > lower
        if unsigned(upper - lower - 1) < near:  # seldom, which spares a look into distant memory
            is_gap = values[j, lower] + _LEAST_GAP < values[j, upper]
        is_cut = is_gap & (least - min(left, known - left) < TOLERANCE)
        n_cuts += is_cut
        if (cost if is_cut else np.inf) < to_beat:
            own = _gain(unsplit - cost, known, weight)
            if own - gain > TOLERANCE:
                gain, cut, cut_left, to_beat = own, i, left, cost
    if rules.mdl and n_cuts:
        gain -= np.log2(n_cuts) / weight  # the bits that it takes to say which cut
    if not gain > TOLERANCE:
        return _NO_OFFER
    ratio = _ratio(gain, x_ln_x(cut_left) + x_ln_x(known - cut_left), known, weight)
    below, above = values[j, steps[cut].rank], values[j, steps[cut + 1].rank]
    middle = below / 2 + above / 2
    return Offer(gain, ratio, middle if middle < above else below)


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
