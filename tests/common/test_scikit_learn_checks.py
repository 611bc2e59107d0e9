"""scikit-learn's own checks, on every learner and filter."""

import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks
from support import FILTERS, LEARNERS, example

_WEIGHTS_AS_ROWS = (
    "check_sample_weight_equivalence_on_dense_data",
    "check_sample_weight_equivalence_on_sparse_data",
)

# For each reason: the checks that it excuses, and for which estimators.
_EXCUSES = {
    "NaN in y marks a row without a target, so only infinity is refused": (
        ["check_supervised_y_no_nan"],
        [kind.__name__ for kind in LEARNERS],
    ),
}


def expected_failures(estimator):
    return {
        check: reason
        for reason, (checks, names) in _EXCUSES.items()
        if type(estimator).__name__ in names
        for check in checks
    }


@pytest.mark.filterwarnings("ignore::pukeko.PukekoWarning")
@parametrize_with_checks(
    [example(kind) for kind in LEARNERS + FILTERS], expected_failed_checks=expected_failures
)
def test_check(estimator, check):
    check(estimator)
