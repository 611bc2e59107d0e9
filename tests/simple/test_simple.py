import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.neighbors import KNeighborsRegressor
from support import blobs, plane

from pukeko.simple import IBkClassifier, IBkRegressor, NaiveBayes, OneR


@pytest.mark.parametrize("k", [1, 7])
def test_the_pruned_search_finds_the_nearest_rows(k):
    X, y = plane(1500, 3)
    queries = 2 * plane(200, 3, seed=1)[0]
    expected = KNeighborsRegressor(k, algorithm="brute").fit(X, y).predict(queries)
    assert_allclose(IBkRegressor(n_neighbors=k, scale=False).fit(X, y).predict(queries), expected)


def test_rows_that_are_just_as_near_vote_too():
    assert IBkRegressor().fit([[0], [2], [8]], [1.0, 5.0, 99.0]).predict([[1]]).tolist() == [3]


def test_bells_match_scikit_learn():
    X, y = blobs(2000)
    expected = GaussianNB().fit(X, y).predict_proba(X)
    assert_allclose(NaiveBayes().fit(X, y).predict_proba(X), expected, atol=0.01)


@pytest.mark.parametrize("kind", [NaiveBayes, IBkClassifier])
def test_batches_give_the_model_of_all_rows(kind):
    X, y = blobs()
    X, streamed = np.where(X > 0, "up", "down"), kind()
    for rows in np.split(np.arange(200), [60, 61]):
        streamed.partial_fit(X[rows], y[rows])
    assert_allclose(streamed.predict_proba(X), kind().fit(X, y).predict_proba(X))


def test_label_counts_match_scikit_learn():
    X, y = blobs()
    expected = CategoricalNB().fit(X > 0, y).predict_proba(X > 0)
    assert_allclose(NaiveBayes().fit(X > 0, y).predict_proba(X > 0), expected)


def test_one_rule_needs_enough_rows_in_an_interval():
    X, y = np.arange(12.0)[:, None], list("aaaabbaabbbb")
    assert "".join(OneR(min_rows=2).fit(X, y).predict(X)) == "aaaabbaabbbb"
    assert "".join(OneR(min_rows=5).fit(X, y).predict(X)) == "aaaaaaaabbbb"
