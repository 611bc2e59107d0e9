"""The best straight line through one column."""

from pukeko.core.arrays import Floats
from pukeko.core.runtime.jit import kernel_with

_ROUNDING = 1e-13
_CONSTANT = 1e-24  # a spread that is this share of the mean's square is only rounding


@kernel_with(fastmath={"reassoc", "contract"})
def fit_line(
    x: Floats, near_mean: float, centred_y: Floats, weights: Floats, weight: float
) -> tuple[float, float, float]:
    """The slope, the mean of x, and how much the line lowers the squared error of y.

    y must have a weighted mean of 0, and `weight` is Σw. The gain is −1 if x is constant. Sums are
    taken about `near_mean`, so that one pass loses no digits.
    """
    moment, xy, squares = 0.0, 0.0, 0.0
    for i in range(len(x)):
        offset = x[i] - near_mean
        moment += weights[i] * offset
        xy += weights[i] * offset * centred_y[i]
        squares += weights[i] * offset * offset
    xx = squares - moment * moment / weight
    if not xx > _ROUNDING * squares + _CONSTANT * weight * near_mean * near_mean:
        return 0.0, 0.0, -1.0
    return xy / xx, near_mean + moment / weight, xy / xx * xy
