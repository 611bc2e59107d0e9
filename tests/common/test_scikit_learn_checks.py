"""scikit-learn's own checks, on every learner and filter."""

import pytest
from sklearn.utils.estimator_checks import (
    check_sample_weight_equivalence_on_dense_data,
    parametrize_with_checks,
)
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
    check(estimator)


def test_without_selection_linear_regression_takes_weights_as_copies():
    # The check has more columns than rows, so rounding is divided by the ridge. At the default,
    # it is as large as the tolerance, and the BLAS build decides whether it passes.
    model = LinearRegression(selection="none", ridge=1e-4)
    check_sample_weight_equivalence_on_dense_data("LinearRegression", model)
