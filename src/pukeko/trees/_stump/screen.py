"""A quick estimate of what every possible test gains, so that only the best need exact arithmetic.

A test has three branches: left, right and missing. On a numeric column, test b sends bins 0 to b
left; on a nominal one, bin b alone. Its gain is the weight times the fall in entropy (in nats), or
the fall in squared error.
"""

import numpy as np

from pukeko.core.arrays import Bools, Floats
from pukeko.core.compat.impurity import clear, x_ln_x
from pukeko.core.runtime.jit import borrowed, inline_kernel, kernel, kernel_with
from pukeko.trees._stump.index import StumpIndex

_NOISE = 1e-11
"""Gains that differ by a smaller share of the scale may be ordered either way by rounding."""

_TINY = 1e-13


@kernel
def screen_numbers(
    arrays: tuple[np.ndarray, ...],
    is_nominal: Bools,
    y: Floats,
    weights: Floats,
    gains: Floats,
    peaks: Floats,
) -> float:
    """Fill in each test's gain and each column's greatest. Returns the noise in them."""
    index, weight, moment, squares = borrowed(StumpIndex(*arrays)), 0.0, 0.0, 0.0
    for i in range(len(y)):
        weight += weights[i]
        moment += weights[i] * y[i]
        squares += weights[i] * y[i] * y[i]
    # About the mean, the gain of a test is the sum over its branches of (Σy·w)² / Σw.
    moments, totals = np.empty(len(y)), np.zeros(2)
    totals[0], mean = weight, moment / weight
    for i in range(len(y)):
        moments[i] = weights[i] * (y[i] - mean)
    space = np.empty((2, _most_bins(index)))
    for j in range(len(peaks)):
        n_known = index.bin_starts[j + 1] - index.bin_starts[j] - 1
        left_weights, left_moments = space[0], space[1]
        clear(space, 2, n_known + 1)
        cells = slice(index.cell_starts[j], index.cell_starts[j + 1])
        rows, bins = index.cell_rows[cells], index.cell_bins[cells]
        for cell in range(len(rows)):
            row, b = rows[cell], bins[cell]
            left_weights[b] += weights[row]
            left_moments[b] += moments[row]
        _to_left_branches(space, n_known, index.fullest_bins[j], totals, is_nominal[j])

        floor = _TINY * weight
        missing = left_moments[n_known] ** 2 / max(left_weights[n_known], floor)
        known_weight, known_moment = weight - left_weights[n_known], -left_moments[n_known]
        own = gains[index.bin_starts[j] :][: _n_tests(n_known, is_nominal[j])]
        for b in range(len(own)):
            left, right = max(left_weights[b], floor), max(known_weight - left_weights[b], floor)
            squared = left_moments[b] ** 2 / left + (known_moment - left_moments[b]) ** 2 / right
            own[b] = squared + missing
        peaks[j] = _greatest(own)
    return _NOISE * squares


@kernel
def screen_classes(
    arrays: tuple[np.ndarray, ...],
    is_nominal: Bools,
    y: Floats,
    n_classes: int,
    weights: Floats,
    gains: Floats,
    peaks: Floats,
) -> float:
    """Like `screen_numbers`, but a test that cannot win may be given any gain that does not.

    Logarithms are slow, so they are taken only where χ², which is never less than the gain, reaches
    the best gain so far.
    """
    index, classes = borrowed(StumpIndex(*arrays)), np.empty(len(y), np.uint32)
    totals = np.zeros(n_classes)
    for i in range(len(y)):
        classes[i] = y[i]
        totals[classes[i]] += weights[i]
    weight, best = _sum(totals), 0.0
    noise = _NOISE * weight * (1 + abs(np.log(weight)))
    space, known = np.empty((n_classes, _most_bins(index))), np.empty(n_classes)
    sizes, absent = np.empty(space.shape[1]), np.empty(n_classes)
    for j in range(len(peaks)):
        n_known = index.bin_starts[j + 1] - index.bin_starts[j] - 1
        clear(space, n_classes, n_known + 1)
        cells = slice(index.cell_starts[j], index.cell_starts[j + 1])
        rows, bins = index.cell_rows[cells], index.cell_bins[cells]
        for cell in range(len(rows)):
            space[classes[rows[cell]], bins[cell]] += weights[rows[cell]]
        _to_left_branches(space, n_known, index.fullest_bins[j], totals, is_nominal[j])

        for k in range(n_classes):
            known[k], absent[k] = totals[k] - space[k, n_known], space[k, n_known]
        unsplit = _information(known)
        missing = _information(totals) - unsplit - _information(absent)
        own = gains[index.bin_starts[j] :][: _n_tests(n_known, is_nominal[j])]
        _chi_squares(space, known, _TINY * weight, sizes[: len(own)], own)
        peaks[j], known_weight = -np.inf, _sum(known)
        if not _greatest(own) + missing >= best - noise:
            continue
        for b in range(len(own)):
            if own[b] + missing < best - noise:
                own[b] = -np.inf
                continue
            remaining = x_ln_x(sizes[b]) + x_ln_x(known_weight - sizes[b])
            for k in range(n_classes):
                remaining -= x_ln_x(space[k, b]) + x_ln_x(known[k] - space[k, b])
            own[b] = missing + unsplit - remaining
            best, peaks[j] = max(best, own[b]), max(peaks[j], own[b])
    return noise


@inline_kernel
def _n_tests(n_known: int, is_nominal: bool) -> int:
    return n_known if is_nominal else max(n_known - 1, 0)


@kernel
def _most_bins(index: StumpIndex) -> int:
    most = 1
    for j in range(len(index.fullest_bins)):
        most = max(most, index.bin_starts[j + 1] - index.bin_starts[j])
    return most


@kernel_with(fastmath={"reassoc", "nsz"})
def _sum(values: Floats) -> float:
    result = 0.0
    for i in range(len(values)):
        result += values[i]
    return result


@kernel
def _greatest(values: Floats) -> float:
    """The greatest of some gains. Their bits sort as they do, and integer maxima vectorise."""
    bits, greatest = values.view(np.int64), 0
    for i in range(len(bits)):
        greatest = max(greatest, bits[i])
    return np.int64(greatest).view(np.float64) if len(values) else -np.inf


@kernel
def _to_left_branches(
    sums: Floats, n_known: int, fullest: int, totals: Floats, is_nominal: bool
) -> None:
    """From the sums in each bin but the fullest to the sums in each test's left branch."""
    for k in range(len(totals)):
        line = sums[k]
        line[fullest] = totals[k] - _sum(line[: n_known + 1])
        if not is_nominal:
            running = 0.0
            for b in range(n_known):
                running += line[b]
                line[b] = running


@kernel
def _information(counts: Floats) -> float:
    """The weight times the entropy, in nats."""
    weight, information = 0.0, 0.0
    for count in counts:
        weight += count
        information -= x_ln_x(count)
    return information + x_ln_x(weight)


@kernel
def _chi_squares(left: Floats, totals: Floats, floor: float, sizes: Floats, out: Floats) -> None:
    """χ² of each two-way split, and the weight of its left branch."""
    weight = max(_sum(totals), floor)
    for b in range(len(out)):
        sizes[b] = out[b] = 0.0
    for k in range(len(totals)):
        for b in range(len(out)):
            sizes[b] += left[k, b]
    for k in range(len(totals)):
        share, scale = totals[k] / weight, 1 / max(totals[k], floor)
        for b in range(len(out)):
            out[b] += (left[k, b] - share * sizes[b]) ** 2 * scale
    for b in range(len(out)):
        out[b] *= weight * weight / (max(sizes[b], floor) * max(weight - sizes[b], floor))
