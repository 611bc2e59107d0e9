import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from support import blobs, plane

from pukeko.trees import DecisionStumpClassifier, DecisionStumpRegressor


@pytest.mark.parametrize("seed", range(8))
def test_the_screened_search_finds_the_best_cut(seed):
    weights = np.random.default_rng(seed).exponential(size=200)
    X, y = blobs(n_classes=2 + seed % 3, seed=seed)
    X = np.maximum(X, -0.5).round(1)
    peer = DecisionTreeClassifier(criterion="entropy", max_depth=1).fit(X, y, weights)
    ours = DecisionStumpClassifier().fit(X, y, weights)
    assert_allclose(ours.predict_proba(X), peer.predict_proba(X), atol=1e-12)
    X, y = plane(seed=seed)
    peer = DecisionTreeRegressor(max_depth=1).fit(X, y, weights)
    assert_allclose(DecisionStumpRegressor().fit(X, y, weights).predict(X), peer.predict(X))


def test_labels_and_missing_values_have_branches():
    stump = DecisionStumpRegressor().fit([["a"], ["b"], ["c"], [None]], [1.0, 9.0, 3.0, 20.0])
    assert stump.predict([["a"], ["b"], [None]]).tolist() == [2, 9, 20]
    assert "x0 != b : 2.0" in stump.describe()


def test_without_a_candidate_it_predicts_the_mean():
    assert DecisionStumpRegressor().fit([[1], [1]], [2.0, 4.0]).predict([[1]]).tolist() == [3]
