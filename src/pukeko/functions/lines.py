"""The best straight line through one column."""

from pukeko.core.arrays import Floats
from pukeko.core.jit import kernel_with

_CONSTANT = 1e-24  # a spread that is this share of the mean's square is only rounding


@kernel_with(fastmath={"reassoc", "contract"})
def fit_line(x: Floats, centred_y: Floats, weights: Floats) -> tuple[float, float, float]:
    """The slope, the mean of x, and how much the line lowers the squared error of y.

    y must have a weighted mean of 0. The gain is −1 if x is constant.
    """
    weight, moment = 0.0, 0.0
    for i in range(len(x)):
        weight += weights[i]
        moment += weights[i] * x[i]
    mean, xy, xx = moment / weight, 0.0, 0.0
    for i in range(len(x)):
        weighted = weights[i] * (x[i] - mean)
        xy += weighted * centred_y[i]
        xx += weighted * (x[i] - mean)
    if not xx > _CONSTANT * weight * mean * mean:
        return 0.0, 0.0, -1.0
    return xy / xx, mean, xy / xx * xy
