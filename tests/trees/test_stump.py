import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from support import blobs, plane

from pukeko.core.compat import sorting
from pukeko.trees import DecisionStumpClassifier, DecisionStumpRegressor
from pukeko.trees._stump import index, search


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


def untidy(seed):
    """Noise, so that tests are close, with ties, gaps, labels and very uneven weights."""
    random = np.random.default_rng(seed)
    n = random.choice([20, 100, 1500])
    X = pd.DataFrame(random.normal(size=(n, 5)).round(seed % 4)).add_prefix("x")
    X["x0"] = X["x0"].clip(lower=0.5)
    X.insert(2, "label", pd.Categorical(random.integers(0, 6, n), range(7)))
    X = X.mask(random.random(X.shape) < random.choice([0, 0.05, 0.9], 6))
    weights = random.exponential(size=n) ** random.choice([0, 1, 9])
    if seed % 3 == 0:
        return DecisionStumpRegressor, X, random.normal(size=n), weights
    y = random.integers(0, 2 if seed % 3 == 1 else 5, n)
    return DecisionStumpClassifier, X, y, weights * np.where(y, random.choice([1, 1e-12]), 1)


def test_screening_drops_no_test_that_could_win(monkeypatch):
    cases = [untidy(seed) for seed in range(150)]
    screened = [kind().fit(*data).describe() for kind, *data in cases]
    monkeypatch.setattr(search, "_screen", lambda _, index: (np.zeros(len(index.owners)), 0.0))
    assert [kind().fit(*data).describe() for kind, *data in cases] == screened


def test_a_table_that_is_shared_out_gets_the_same_stump(monkeypatch):
    cases = [untidy(seed) for seed in range(12)]
    whole = [kind().fit(*data).describe() for kind, *data in cases]
    monkeypatch.setattr(index, "_CELLS_PER_JOB", 1)
    monkeypatch.setattr(sorting, "_SPAN", 9)
    assert [kind().fit(*data).describe() for kind, *data in cases] == whole


def test_the_largest_number_is_not_taken_for_a_missing_one():
    X = [[np.nan], [np.finfo(float).max], [np.nan], [1.0], [np.finfo(float).max], [np.nan]]
    assert "".join(DecisionStumpClassifier().fit(X, list("abacba")).predict(X)) == "abacba"


def test_rows_that_weigh_next_to_nothing_get_the_best_cut():
    X, y = np.arange(30.0)[:, None], np.arange(30) > 13
    assert DecisionStumpClassifier().fit(X, y, np.full(30, 1e-9)).score(X, y) == 1
