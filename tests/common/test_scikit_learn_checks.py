"""scikit-learn's own checks, on every learner and filter."""

import pytest
import sklearn
from sklearn.utils.estimator_checks import parametrize_with_checks
from support import FILTERS, LEARNERS, example

from pukeko.functions import LinearRegression

_WEIGHTS_AS_ROWS = (
    "check_sample_weight_equivalence_on_dense_data",
    "check_sample_weight_equivalence_on_sparse_data",
)


def expected_failures(estimator):
    reason = estimator._weights_unlike_copies
    failures = dict.fromkeys(_WEIGHTS_AS_ROWS, reason) if reason else {}
    if getattr(estimator, "_needs_class_order", False):
        failures["check_classifiers_classes"] = "its classes are strings, which have no order"
    return failures


@pytest.mark.filterwarnings("ignore::pukeko.PukekoWarning")
@parametrize_with_checks(
    [example(kind) for kind in LEARNERS + FILTERS], expected_failed_checks=expected_failures
)
def test_check(estimator, check):
    if type(estimator) is LinearRegression and check.func.__name__ in _WEIGHTS_AS_ROWS:
        # These have more columns than rows, so rounding is divided by the ridge. At the default,
        # it is as large as their tolerance, and the BLAS build decides whether they pass.
        check(LinearRegression(ridge=1e-4))
        if sklearn.__version__.startswith("1.6."):
            pytest.xfail("With the oldest libraries, the default ridge misses 1e-7 by rounding.")
    check(estimator)
