import os

import numpy as np
import pytest

from pukeko.core.compat.random import shuffle_in_place


@pytest.mark.skipif(
    os.environ.get("NUMBA_BOUNDSCHECK") != "1", reason="only when bounds are checked"
)
def test_an_overrun_raises():
    """Proves that the run with checked bounds does check them."""
    with pytest.raises(IndexError):
        shuffle_in_place(np.zeros(0, np.int64), np.arange(3))
