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
    "The solver stops at its tolerance, or short of the optimum on separable data": (
        _WEIGHTS_AS_ROWS,
        ["SMO", "SMOreg", "Logistic", "MultiClassClassifier"],
    ),
    "With more columns than rows, many models have no error": (
        _WEIGHTS_AS_ROWS,
        ["LeastAbsoluteRegression"],
    ),
    "Rows are shuffled, drawn or put in folds, so a weight cannot equal repeated rows": (
        _WEIGHTS_AS_ROWS,
        [
            *("LeastMedSq", "MultilayerPerceptron", "RBFNetwork", "SimpleLogistic"),
            *("VotedPerceptron", "Winnow", "M5P", "REPTree", "RandomTree", "RandomForest"),
            *("Bagging", "RandomCommittee", "Decorate", "MetaCost", "RacedIncrementalLogitBoost"),
            *("Stacking", "StackingC", "Grading", "MultiScheme", "CVParameterSelection"),
            *("ThresholdSelector", "OneR"),
        ],
    ),
    "A member that it is tested with is excused above": (
        _WEIGHTS_AS_ROWS,
        ["ClassificationViaRegression", "FilteredRegressor", "VoteRegressor"],
    ),
    "As in Weka, it counts rows as well as their weights": (
        _WEIGHTS_AS_ROWS,
        ["IBk", "SupervisedDiscretize", "AttributeSelection", "AttributeSelectedRegressor"],
    ),
    "Rounding decides between splits that are equally good": (
        _WEIGHTS_AS_ROWS,
        ["AdaBoostM1", "MultiBoostAB", "LogitBoost", "AdditiveRegression"],
    ),
}


def expected_failures(estimator):
    return {
        check: reason
        for reason, (checks, names) in _EXCUSES.items()
        if {estimator._weka_name.rpartition(".")[2], type(estimator).__name__} & set(names)
        for check in checks
    }


@pytest.mark.filterwarnings("ignore::pukeko.PukekoWarning")
@parametrize_with_checks(
    [example(kind) for kind in LEARNERS + FILTERS], expected_failed_checks=expected_failures
)
def test_check(estimator, check):
    check(estimator)
