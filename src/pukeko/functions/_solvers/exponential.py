"""An exponential that the compiler can run on several numbers at once, unlike the C library's.

It is nearly always rounded correctly, and so nearly always equals Java's.

P. Tang, "Table-driven implementation of the exponential function in IEEE floating-point
arithmetic", ACM Transactions on Mathematical Software 15, 144-157, 1989.
"""

from decimal import Context, Decimal, localcontext

import numpy as np

from pukeko.core.runtime.jit import inline_kernel, unsigned

_BITS = 9
_STEPS = 2**_BITS  # in each doubling
_LOWEST = -750.0  # from where the result is 0
_LIFT = 100  # doublings that keep the scale a normal number


def _split(exact: Decimal, near: float) -> tuple[float, float]:
    return near, float(exact - Decimal(near))


with localcontext(Context(prec=40)):
    _step = Decimal(2).ln() / _STEPS
    _STEP, _STEP_REST = _split(_step, float(np.float32(_step)))  # so that its multiples are exact
    _ratio = _step.exp()
    _powers = [_ratio**j for j in range(_STEPS)]
    _POWERS, _POWER_RESTS = np.array([_split(own, float(own)) for own in _powers]).T.copy()
    _PER_STEP = float(1 / _step)


@inline_kernel
def exp_of_negative(x: float) -> float:
    """eˣ for x ≤ 0, as 2 to a whole number of steps, times a short series in what is left."""
    x = _LOWEST if x < _LOWEST else x
    steps = np.rint(x * _PER_STEP)
    r, n = (x - steps * _STEP) - steps * _STEP_REST, np.int64(steps if steps == steps else 0.0)
    series = r + r * r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120))))
    j = unsigned(n & (_STEPS - 1))
    scale = np.int64(((n >> _BITS) + 1023 + _LIFT) << 52).view(np.float64)
    return (_POWERS[j] + (_POWER_RESTS[j] + _POWERS[j] * series)) * scale * 2.0**-_LIFT
