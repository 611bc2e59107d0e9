"""The column through which a straight line fits best, found without fitting most of them.

One pass in single precision bounds what each column can gain. Only those that may win are then
fitted, in Weka's order of operations, because rounding decides between equally good columns.
"""

import math
from typing import NamedTuple

import numpy as np

from pukeko.core.arrays import Floats, Ints, Singles
from pukeko.core.runtime.jit import inline_kernel, kernel, kernel_with, unsigned
from pukeko.core.runtime.lanes import aligned_zeros

NO_COLUMN = -1

_ABREAST = 4  # columns that are summed side by side
_BLOCK = 1024  # rows that are summed in single precision
_SLACK = 3e-5  # what such a sum may be off by, as a share of the size of its terms
_NEGLIGIBLE = 1e-15  # smaller factors are dropped, or their products would underflow
_X, _XX, _XY = range(3)


class Screen(NamedTuple):
    """The columns that vary, and room for one search among them."""

    places: Ints
    cells: Singles
    """Centred, scaled to at most 1, and padded with zeros."""
    factors: Singles
    """A line of weights, and one of weighted responses."""
    sums: Floats
    bounds: Floats

    @classmethod
    def of(cls, columns: Floats) -> "Screen":
        n_columns, n_rows = columns.shape
        # Each line is padded to whole lanes, which hold twice as many singles.
        lines = aligned_zeros(2 + n_columns + _ABREAST, (n_rows + 1) // 2).view(np.float32)
        factors, cells = lines[:2], lines[2:]
        places = _scale(columns, cells)
        return cls(places, cells, factors, np.empty((len(cells), 3)), np.empty(len(places)))


@kernel
def best_line(
    columns: Floats, screen: Screen, y: Floats, weights: Floats
) -> tuple[int, float, float]:
    """The first column of least squared error, unless all are constant; its slope and intercept."""
    weight, moment = 0.0, 0.0
    for i in range(len(y)):
        weight += weights[i]
        moment += weights[i] * y[i]
    best, least = (NO_COLUMN, 0.0, 0.0), np.inf
    if not weight > 0:
        return best
    y_mean, bounds, to_beat = moment / weight, screen.bounds, 0.0
    _bound_gains(screen, y, y_mean, weights, weight)
    while True:
        highest = 0
        for c in range(len(bounds)):
            highest = c if bounds[c] > bounds[highest] else highest
        if len(bounds) == 0 or bounds[highest] < to_beat:
            return best
        bounds[highest], j = -1.0, screen.places[highest]
        x_mean, xx, xy, yy = _scatters(columns[j], y, y_mean, weights, weight)
        if xx > 0:
            slope = xy / xx
            error = yy - slope * xy
            if error < least or (error == least and j < best[0]):
                best, least = (j, slope, y_mean - slope * x_mean), error
                to_beat = slope * xy / yy if yy > 0 else 0.0


@inline_kernel
def _scatters(
    x: Floats, y: Floats, y_mean: float, weights: Floats, weight: float
) -> tuple[float, float, float, float]:
    """The mean of x, and the sums of squares and products about the means."""
    moment = 0.0
    for i in range(len(x)):
        moment += weights[i] * x[i]
    x_mean, xx, xy, yy = moment / weight, 0.0, 0.0, 0.0
    for i in range(len(x)):
        dx, dy = x[i] - x_mean, y[i] - y_mean
        xx += weights[i] * dx * dx
        xy += weights[i] * dy * dx
        yy += weights[i] * dy * dy
    return x_mean, xx, xy, yy


@kernel_with(fastmath={"reassoc", "contract"})
def _bound_gains(screen: Screen, y: Floats, y_mean: float, weights: Floats, weight: float) -> None:
    """For each column, the most that its squared correlation with y can be."""
    sums, factors, yy = screen.sums, screen.factors, 0.0
    for i in range(len(y)):
        yy += weights[i] * (y[i] - y_mean) * (y[i] - y_mean)
    to_share, to_pull = 1 / weight, 1 / math.sqrt(yy * weight) if yy * weight > 0 else 0.0
    for i in range(len(y)):
        share, pull = weights[i] * to_share, weights[i] * (y[i] - y_mean) * to_pull
        factors[0, i] = share if share > _NEGLIGIBLE else 0.0
        factors[1, i] = pull if abs(pull) > _NEGLIGIBLE else 0.0
    for c in range(len(sums)):
        sums[c, _X] = sums[c, _XX] = sums[c, _XY] = 0.0
    for start in range(0, factors.shape[1], _BLOCK):
        for c in range(0, len(screen.bounds), _ABREAST):
            _add_block(screen.cells, c, factors, start, sums)
    dropped = _NEGLIGIBLE * len(y)
    for c in range(len(screen.bounds)):
        xx = sums[c, _XX] * (1 - 3 * _SLACK) - sums[c, _X] * sums[c, _X] - 3 * dropped
        xy = abs(sums[c, _XY]) + _SLACK * math.sqrt(sums[c, _XX]) + math.sqrt(dropped * _SLACK)
        screen.bounds[c] = xy * xy / xx if xx > 0 and to_pull > 0 else np.inf


@kernel_with(fastmath={"reassoc", "contract"}, forceinline=True)
def _add_block(cells: Singles, c: int, factors: Singles, start: int, sums: Floats) -> None:
    """Written out for four columns, which keeps all twelve sums in registers."""
    x0 = x1 = x2 = x3 = xx0 = xx1 = xx2 = xx3 = xy0 = xy1 = xy2 = xy3 = np.float32(0)
    for step in range(min(_BLOCK, factors.shape[1] - start)):
        i = unsigned(start + step)
        share, pull = factors[0, i], factors[1, i]
        v0, v1, v2, v3 = cells[c, i], cells[c + 1, i], cells[c + 2, i], cells[c + 3, i]
        x0, xx0, xy0 = x0 + share * v0, xx0 + share * v0 * v0, xy0 + pull * v0
        x1, xx1, xy1 = x1 + share * v1, xx1 + share * v1 * v1, xy1 + pull * v1
        x2, xx2, xy2 = x2 + share * v2, xx2 + share * v2 * v2, xy2 + pull * v2
        x3, xx3, xy3 = x3 + share * v3, xx3 + share * v3 * v3, xy3 + pull * v3
    for place, own in enumerate(((x0, xx0, xy0), (x1, xx1, xy1), (x2, xx2, xy2), (x3, xx3, xy3))):
        for kind in range(3):
            sums[c + place, kind] += own[kind]


@kernel_with(fastmath={"reassoc", "nnan", "nsz"})
def _scale(columns: Floats, cells: Singles) -> Ints:
    """Fill in the cells of the columns that vary, and return their places."""
    places, n_kept = np.empty(len(columns), np.int64), 0
    for j in range(len(columns)):
        x, total, low, high = columns[j], 0.0, np.inf, -np.inf
        for i in range(len(x)):
            total, low, high = total + x[i], min(low, x[i]), max(high, x[i])
        if high - low > 1e-300:
            mean, scale = min(max(total / len(x), low), high), 1 / (high - low)
            for i in range(len(x)):
                cell = (x[i] - mean) * scale
                cells[n_kept, i] = cell if abs(cell) > _NEGLIGIBLE else 0.0
            places[n_kept] = j
            n_kept += 1
    return places[:n_kept]
