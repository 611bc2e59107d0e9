"""scikit-learn's own checks, on every learner and filter."""

import pytest
from sklearn.utils.estimator_checks import (
    check_sample_weight_equivalence_on_dense_data,
    parametrize_with_checks,
)
from support import FILTERS, LEARNERS, example

from pukeko.filters import AddValues, Discretize, MultiFilter
from pukeko.functions import LinearRegression

_WEIGHTS_AS_ROWS = (
    "check_sample_weight_equivalence_on_dense_data",
    "check_sample_weight_equivalence_on_sparse_data",
)
_SAME_ROW_SAME_OUTPUT = (
    "check_methods_sample_order_invariance",
    "check_methods_subset_invariance",
    "check_transformer_data_not_an_array",
    "check_transformer_general",
)


def expected_failures(estimator):
    reason = estimator._weights_unlike_copies
    failures = dict.fromkeys(_WEIGHTS_AS_ROWS, reason) if reason else {}
    if getattr(estimator, "_needs_class_order", False):
        failures["check_classifiers_classes"] = "its classes are strings, which have no order"
    if getattr(estimator, "_depends_on_row_order", False):
        failures |= dict.fromkeys(_SAME_ROW_SAME_OUTPUT, "it numbers rows, and later ones go on")
    return failures


def for_numbers(kind):
    """The checks have no labels to give, so a filter that needs some gets bins."""
    if getattr(kind, "_needs_labels", False) and hasattr(kind(), "transform"):
        return MultiFilter([Discretize(), AddValues("first", labels="other"), kind("first")])
    return example(kind)


@pytest.mark.filterwarnings("ignore::pukeko.PukekoWarning")
@parametrize_with_checks(
    [for_numbers(kind) for kind in LEARNERS + FILTERS], expected_failed_checks=expected_failures
)
def test_check(estimator, check):
    check(estimator)


def test_without_selection_linear_regression_takes_weights_as_copies():
    # The check has more columns than rows, so rounding is divided by the ridge. At the default,
    # it is as large as the tolerance, and the BLAS build decides whether it passes.
    model = LinearRegression(selection="none", ridge=1e-4)
    check_sample_weight_equivalence_on_dense_data("LinearRegression", model)
