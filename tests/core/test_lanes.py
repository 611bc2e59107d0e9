import numpy as np
import pytest
from numpy.testing import assert_allclose

from pukeko.core.runtime.jit import kernel
from pukeko.core.runtime.lanes import LANES, all_lanes, lanes_at, padded, put_lanes, sum_of_lanes


@kernel
def blend(lines):
    total = all_lanes(0.5)
    for j in range(0, lines.shape[1], LANES):
        total += lanes_at(lines, 0, j) * lanes_at(lines, 1, j)
        put_lanes(lines, 2, j, 2.0 * lanes_at(lines, 0, j) + lanes_at(lines, 1, j))
    return sum_of_lanes(total)


@pytest.mark.parametrize("width", [0, 1, LANES, 3 * LANES + 2])
def test_lanes_compute_as_arrays_do(width):
    a, b, _ = lines = np.random.default_rng(0).normal(size=(3, width))
    lines = padded(lines)
    assert blend(lines) == pytest.approx(a @ b + LANES / 2)
    assert_allclose(lines[2, :width], 2 * a + b)
    assert not lines[:, width:].any() and (width == 0 or lines.ctypes.data % 64 == 0)
