import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.svm import LinearSVC
from support import blobs

import pukeko

X, y = blobs(60, 2, seed=2, spread=0.8)


@pytest.mark.parametrize(
    "scheme",
    [
        "Perceptron -I 3",
        "FilteredClassifier -F Discretize -W Winnow -- -I 2",
        "AdaBoostM1 -I 40",
        "LogitBoost",
        "RandomForest -I 30",
        "MultilayerPerceptron -N 41",
        "DeepNetwork -N 33 -H 8",
        "GradientBoostedTrees -I 31 -M 3",
    ],
)
def test_the_last_step_is_the_fitted_model(scheme):
    model = pukeko.from_weka(scheme)
    steps = pukeko.learning_steps(model, X, y, size=12)
    assert 2 < len(steps) < 40 and not np.allclose(steps[0].shares, steps[-1].shares)
    assert_allclose(
        steps[-1].shares, pukeko.boundary(model.fit(X, y), X, y, size=12).shares, atol=1e-9
    )
    assert steps[-1].error == pytest.approx(1 - model.score(X, y))


def test_boosting_gives_half_of_the_weight_to_the_last_members_mistakes():
    model = pukeko.from_weka("AdaBoostM1").fit(X, y)
    for member, step in zip(model.estimators_, pukeko.learning_steps(model, X, y, size=2)[1:]):
        assert step.weights[member.predict(X) != y].sum() == pytest.approx(step.weights.sum() / 2)


def test_the_error_against_bags_ends_at_the_out_of_bag_error():
    model = pukeko.from_weka("Bagging -I 15 -O -W J48")
    last = pukeko.learning_steps(model, X, y, size=2)[-1]
    assert (
        last.held_out_error == pytest.approx(model.fit(X, y).oob_error_)
        and last.weights.sum() == 60
    )


def test_centres_are_in_the_columns_units():
    centres = pukeko.boundary(
        pukeko.from_weka("RBFNetwork -B 1").fit(100 * X, y), 100 * X, y
    ).centres
    assert_allclose(centres[:, :2], [100 * X[y == k].mean(axis=0) for k in (0, 1)])
    assert_allclose(centres[:, 2:], [100 * X[y == k].std(axis=0) for k in (0, 1)], rtol=0.05)


def test_a_foreign_model_without_probabilities_has_a_boundary():
    model = LinearSVC().fit(X, y)
    assert pukeko.boundary(model, X, y).error == pytest.approx(1 - model.score(X, y))


def test_a_learner_without_steps_says_so():
    with pytest.raises(pukeko.OptionError, match="J48 learns in one go"):
        pukeko.learning_steps(pukeko.from_weka("J48"), X, y)
