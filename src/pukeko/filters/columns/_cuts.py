"""Where to cut a numeric column into bins. A value equal to a cut belongs to the lower bin."""

import math

import numpy as np

from pukeko.core.arrays import Bools, Floats, Ints
from pukeko.core.compat.impurity import (
    LN2,
    clear,
    conditional_entropy,
    copy,
    line_weight,
    prior_entropy,
)
from pukeko.core.distributions import add_classes
from pukeko.core.runtime.jit import kernel, unsigned
from pukeko.core.runtime.threads import checkpoint

_FEW_CUTS = 50
_SPELL = 2 * 10**6  # rows, counted once for each class


def bins_of(values: Floats, cuts: Floats) -> Floats:
    """A missing value stays missing."""
    bins = np.zeros(len(values))
    if len(cuts) <= _FEW_CUTS:
        _count_cuts_below(values, np.array(cuts), bins)
    else:
        bins[:] = cuts.searchsorted(values)
    bins[np.isnan(values)] = np.nan
    return bins


@kernel
def _count_cuts_below(values: Floats, cuts: Floats, bins: Floats) -> None:
    """Trying every cut, on many values at once, is quicker than a search."""
    for cut in cuts:
        for i in range(len(values)):
            bins[i] += cut < values[i]


def equal_width(values: Floats, n_bins: int) -> Floats:
    if not len(values) or values.min() == values.max():
        return np.empty(0)
    low, high = values.min() / 2, values.max() / 2  # so that the range cannot overflow
    return 2 * (low + (high - low) / n_bins * np.arange(1, n_bins))


def likeliest_equal_width(values: Floats, weights: Floats, most_bins: int) -> Floats:
    """The equal bins whose histogram best predicts each value from the others."""
    best, least = np.empty(0), np.inf
    for n_bins in range(1, min(most_bins, len(values)) + 1):
        cuts = equal_width(values, n_bins)
        counts = np.bincount(cuts.searchsorted(values), weights, n_bins)
        if counts.min() >= 2 and (cost := -float(counts @ np.log((counts - 1) * n_bins))) < least:
            best, least = cuts, cost
    return best


def equal_frequency(
    values: Floats, weights: Floats, n_bins: int, size: float | None = None
) -> Floats:
    """Cut at the gaps that come nearest to sharing out the weight that is left."""
    distinct, ranks = np.unique(values, return_inverse=True)
    amounts = np.bincount(ranks, weights, len(distinct)).tolist()
    left = float(sum(amounts))
    n_bins, target = (n_bins, left / n_bins) if size is None else (int(left / size) + 1, size)
    gaps: list[int] = []
    held, fallback, held_then = 0.0, None, 0.0
    for gap, amount in enumerate(amounts[:-1]):
        held, left = held + amount, left - amount
        if len(gaps) == n_bins - 1:
            break
        if held < target:
            fallback, held_then = gap, held
            continue
        if fallback is not None and target - held_then < held - target:
            gaps.append(fallback)
            held -= held_then
            fallback, held_then = gap, held
        else:
            gaps.append(gap)
            held, fallback = 0.0, None
        target = (left + held) / (n_bins - len(gaps))
    if fallback is not None and len(gaps) < n_bins - 1:
        gaps.append(fallback)
    return (distinct[:-1] / 2 + distinct[1:] / 2)[gaps]


def ascending(values: Floats, weights: Floats) -> Ints:
    """An order in which the weights have the same sums as they have in a stable one."""
    is_least = values == values.min(initial=np.inf)  # often most are, which slows a sort down
    others = np.flatnonzero(~is_least)
    order = values[others].argsort(kind=None if (weights.round() == weights).all() else "stable")
    return np.concatenate([np.flatnonzero(is_least), others[order]])


def by_entropy(
    values: Floats, y: Floats, weights: Floats, n_classes: int, count_gaps: bool, kononenko: bool
) -> Floats:
    """Cut sorted values where least entropy is left, again and again, while a cut pays its way."""
    is_cut, tallies = np.zeros(len(values), np.bool_), np.empty((2, 2, n_classes))
    start = 0
    while start < len(values):
        checkpoint()
        start = _mark_cuts(values, y, weights, count_gaps, kononenko, tallies, is_cut, start)
    places = is_cut.nonzero()[0]
    return values[places - 1] / 2 + values[places] / 2


@kernel
def _mark_cuts(
    values: Floats,
    y: Floats,
    weights: Floats,
    count_gaps: bool,
    kononenko: bool,
    tallies: Floats,
    is_cut: Bools,
    start: int,
) -> int:
    """Take the segments from left to right. After a cut, its left part comes next.

    After a spell of work, it returns where to go on.
    """
    tally, best, n_classes, work = tallies[0], tallies[1], tallies.shape[2], 0
    while start < len(values) and work < _SPELL:
        stop = start + 1
        while stop < len(values) and not is_cut[stop]:
            stop += 1
        if values[start] == values[stop - 1]:
            start = stop
            continue
        work += (stop - start) * n_classes
        clear(tally, 2, n_classes)
        add_classes(tally[1], y[start:stop], weights[start:stop])
        prior = least = prior_entropy(tally, 2, n_classes)
        cut, n_gaps = 0, 0
        for i in range(start, stop - 1):
            k, weight = np.uint32(y[unsigned(i)]), weights[unsigned(i)]
            tally[0, k] += weight
            tally[1, k] -= weight
            if values[unsigned(i)] < values[unsigned(i + 1)]:
                n_gaps += 1
                entropy = conditional_entropy(tally, 2, n_classes)
                if entropy < least:
                    least, cut = entropy, i + 1
                    copy(tally, best, 2, n_classes)
        choice = math.log2(n_gaps if count_gaps else stop - start - 1)
        if cut and (_shortens(best, choice) if kononenko else _pays(best, prior, least, choice)):
            is_cut[cut] = True
        else:
            start = stop
    return start


@kernel
def _pays(tally: Floats, prior: float, entropy: float, choice: float) -> bool:
    """Fayyad and Irani's test: the bits saved against the bits that describe the cut."""
    width, weight, cost = tally.shape[1], 0.0, choice
    for line in range(2):
        weight += line_weight(tally, line, width)
        cost += _n_present(tally[line : line + 1]) * prior_entropy(tally[line : line + 1], 1, width)
    k = _n_present(tally)
    return (
        prior - entropy > (cost + k * math.log2(3) + math.log2(1 - 2 / 3.0**k) - k * prior) / weight
    )


@kernel
def _shortens(tally: Floats, choice: float) -> bool:
    """Kononenko's test, which counts the ways to arrange the classes."""
    k = _n_present(tally)
    return _length(tally, k) > choice + _length(tally[:1], k) + _length(tally[1:], k)


@kernel
def _length(tally: Floats, k: int) -> float:
    weight, nats = 0.0, -math.lgamma(k)
    for c in range(tally.shape[1]):
        weight += _class_weight(tally, c)
        nats -= math.lgamma(_class_weight(tally, c) + 1)
    return (nats + math.lgamma(weight + k)) / LN2


@kernel
def _n_present(tally: Floats) -> int:
    count = 0
    for c in range(tally.shape[1]):
        count += _class_weight(tally, c) > 0  # as in Weka, even what a subtraction has left
    return count


@kernel
def _class_weight(tally: Floats, c: int) -> float:
    weight = 0.0
    for line in range(len(tally)):
        weight += tally[line, c]
    return weight
