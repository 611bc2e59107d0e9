"""Random numbers for work that need not draw as Weka does."""

import numpy as np


def numpy_random(seed: int) -> np.random.Generator:
    """A seed may be negative, as in Weka, which NumPy itself refuses."""
    return np.random.default_rng(seed % 2**32)
