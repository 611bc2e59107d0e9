"""Weka's function and meta schemes, by the names that they have there."""

import pytest
from support import example, table_for

import pukeko

FUNCTIONS = """LeastMedSq LinearRegression Logistic MultilayerPerceptron PaceRegression RBFNetwork
    SMO SMOreg SimpleLinearRegression SimpleLogistic VotedPerceptron Winnow"""
META = """AdaBoostM1 AdditiveRegression AttributeSelectedClassifier Bagging CVParameterSelection
    ClassificationViaRegression CostSensitiveClassifier Decorate FilteredClassifier Grading
    LogitBoost MetaCost MultiBoostAB MultiClassClassifier MultiScheme OrdinalClassClassifier
    RacedIncrementalLogitBoost RandomCommittee RegressionByDiscretization Stacking StackingC
    ThresholdSelector Vote"""
NAMES = [f"functions.{name}" for name in FUNCTIONS.split()] + [f"meta.{n}" for n in META.split()]


@pytest.mark.filterwarnings("ignore::pukeko.PukekoWarning")
@pytest.mark.parametrize("name", NAMES)
def test_it_fits_and_its_command_line_makes_the_same_model(name):
    kind = type(pukeko.from_weka(f"weka.classifiers.{name}"))
    X, y = table_for(kind)
    model = example(kind).fit(X, y)
    line = pukeko.to_weka(model)
    assert line.startswith(f"weka.classifiers.{name}")
    assert pukeko.from_weka(line).fit(X, y).describe() == model.describe()
