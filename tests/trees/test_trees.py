import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import ensemble
from sklearn.feature_selection import SelectFromModel
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from support import blobs, plane

import pukeko
from pukeko.trees import J48, M5P, RandomTreeClassifier, REPTreeClassifier, REPTreeRegressor


def test_j48_on_iris_is_wekas():
    iris = pukeko.sample("iris")
    text = J48().fit(iris.X, iris.y).describe()
    assert "Number of Leaves  : \t5" in text and "Size of the tree : \t9" in text
    assert "petal width (cm) > 1.7: virginica (46.0/1.0)" in text
    assert pukeko.cross_validate(J48(), iris.X, iris.y).correct == 144


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("decimals", [0, 9])
def test_the_grower_finds_the_cuts_of_a_plain_search(weighted, decimals):
    """Few distinct values go through the histogram, and many through the sort."""
    weights = np.random.default_rng(0).uniform(1, 2, 900) if weighted else None
    options = {"prune": False, "min_weight": 0, "max_depth": 3, "min_variance": 0}
    X, y = blobs(900, n_classes=4)
    X = X.round(decimals)
    peer = DecisionTreeClassifier(criterion="entropy", max_depth=3).fit(X, y, weights)
    ours = REPTreeClassifier(**options).fit(X, y, weights)
    assert_allclose(ours.predict_proba(X), peer.predict_proba(X), atol=1e-9)
    X, y = plane(900)
    X = X.round(decimals)
    peer = DecisionTreeRegressor(max_depth=3).fit(X, y, weights)
    assert_allclose(REPTreeRegressor(**options).fit(X, y, weights).predict(X), peer.predict(X))


def test_a_row_without_the_value_goes_down_every_branch():
    model = J48().fit([["a"]] * 6 + [["b"]] * 3 + [["c"]] * 3, list("xxxxxxyyyzzz"))
    assert_allclose(model.predict_proba([[None]]), [[0.5, 0.25, 0.25]])


def test_a_deep_tree_overflows_no_stack():
    X, y = np.arange(3000.0)[:, None], np.arange(3000) % 2
    model = RandomTreeClassifier().fit(X, y)
    assert model.to_frame()["depth"].max() > 2000 and model.score(X, y) == 1
    assert model.describe().count("\n") > 3000


def test_names_stay_text_in_dot():
    X = pd.DataFrame({'say "hi"\\': ["<b>&", "x"] * 5})
    dot = J48().fit(X, ["p", "q"] * 5).to_dot()
    assert r'label="say \"hi\"\\"' in dot and 'label="= <b>&amp;"' in dot


def test_a_model_tree_finds_two_planes():
    X = np.random.default_rng(0).uniform(-1, 1, (400, 2))
    y = np.where(X[:, 0] > 0, 20 + 3 * X[:, 1], -2 * X[:, 1])
    assert np.abs(M5P(smooth=False).fit(X, y).predict(X) - y).mean() < 0.05


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_a_forests_importances_are_scikit_learns(task):
    X = np.random.default_rng(0).normal(size=(400, 6))
    y = 2 * X[:, 1] + X[:, 4] + X[:, 0] / 4
    peer = ensemble.RandomForestRegressor(40, max_features=3, random_state=0)
    if task == "classification":
        y = y > 0
        peer = ensemble.RandomForestClassifier(
            40, criterion="entropy", max_features=3, random_state=0
        )
    chooser = SelectFromModel(pukeko.from_weka("RandomForest -I 40", task)).fit(X, y)
    assert chooser.get_support(indices=True).tolist() == [1, 4]
    forest = chooser.estimator_
    assert_allclose(forest.feature_importances_, peer.fit(X, y).feature_importances_, atol=0.04)
    assert forest.feature_importances_.sum() == pytest.approx(1)
    assert not forest.fit(X * 0, y).feature_importances_.any()


def test_a_leaf_of_m5_keeps_the_rounding_error_of_its_mean():
    model = pukeko.trees.M5P().fit([[0], [1], [2]], [0.1, 0.1, 0.1])
    assert model.predict([[1]])[0] == (0.1 + 0.1 + 0.1) / 3 != 0.1


def test_an_unpruned_m5_tree_splits_a_constant_target_as_wekas_does():
    model = pukeko.trees.M5P(prune=False).fit([[0], [1], [2], [3], [4]], [2.0] * 5)
    assert model.n_leaves_ == 2 and model.predict([[0], [4]]).tolist() == [2, 2]
