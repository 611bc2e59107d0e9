"""Whether one learner's lead over another is more than chance."""

import numpy as np
from scipy import special

from pukeko.core.arrays import Floats


def corrected_t_test(differences: Floats, test_to_train: float) -> float:
    """The two-sided p-value of the corrected resampled t-test; NaN for fewer than two pairs.

    Folds share training rows, so their results are not independent, and the variance of their mean
    does not fall to nothing. The ratio of test rows to training rows allows for that.

    C. Nadeau and Y. Bengio, "Inference for the generalization error", Machine Learning 52,
    239-281, 2003.

    >>> round(corrected_t_test(np.array([1.0, 2, 3, 2]), 1 / 3), 3)
    0.049
    """
    differences = differences[~np.isnan(differences)]
    if (m := len(differences)) < 2:
        return np.nan
    if not np.ptp(differences):
        return 1.0 if differences[0] == 0 else 0.0
    differences = differences / np.abs(differences).max()  # so that squares cannot overflow
    t = differences.mean() / np.sqrt((1 / m + test_to_train) * differences.var(ddof=1))
    return float(2 * special.stdtr(m - 1, -abs(t)))
