import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn import linear_model
from support import blobs

import pukeko
from pukeko.core.compat.random import JavaRandom
from pukeko.functions import Logistic, Perceptron, SimpleLogistic, VotedPerceptron, Winnow


def test_the_perceptron_rule_matches_scikit_learn():
    X, y = blobs()
    peer = linear_model.Perceptron(shuffle=False, max_iter=7, tol=None).fit(X, y)
    ours = Perceptron(max_iter=7).fit(X, y)
    assert_allclose(ours.coef_, peer.coef_)
    assert not ours.separable_


@pytest.mark.parametrize("model", [Perceptron(max_iter=1), Winnow(random_state=-1)], ids=repr)
def test_batches_give_the_model_of_one_pass(model):
    X = np.random.default_rng(0).random((90, 8)) < 0.4
    y = np.where(X[:, 0] | X[:, 3], "yes", "no")
    whole = model.fit(X, pd.Categorical(y, ["no", "yes"])).coef_
    model = type(model)(**model.get_params())
    for rows in np.split(np.arange(90), [1, 40]):
        model.partial_fit(X[rows], y[rows], classes=["no", "yes"])
    assert_allclose(model.coef_, whole)


def test_the_voted_perceptron_matches_the_plain_algorithm():
    X, y = blobs(600)
    mistakes, votes = [], [0]
    for i in np.tile(JavaRandom(1).permutation(600), 2):
        total = (2 * y[mistakes] - 1) @ (X[mistakes] @ X[i] + 1) ** 2
        if (total >= 0) != y[i]:
            mistakes, votes = [*mistakes, i], [*votes, 0]
        votes[-1] += 1
    sums = ((2 * y[mistakes] - 1) * (X @ X[mistakes].T + 1) ** 2).cumsum(axis=1)
    expected = expit(votes[0] + np.where(sums >= 0, 1, -1) @ votes[1:])
    model = VotedPerceptron(n_epochs=2, exponent=2).fit(X, y)
    assert model.votes_.tolist() == votes
    assert_allclose(model.predict_proba(X)[:, 1], expected, atol=1e-12)


@pytest.mark.parametrize("kind", [Perceptron, Winnow, VotedPerceptron])
def test_more_classes_point_to_the_wrapper(kind):
    with pytest.raises(pukeko.DataError, match="MultiClassClassifier"):
        kind().fit(*blobs(n_classes=3))


def test_simple_logistic_tends_to_logistic():
    X, y = blobs(n_classes=3, spread=3)
    boosted = SimpleLogistic(n_rounds=400).fit(X, y)
    assert_allclose(boosted.predict_proba(X), Logistic().fit(X, y).predict_proba(X), atol=1e-3)


@pytest.mark.parametrize("flags", ["", "-S", "-A", "-P", "-W 0.1", "-H 0 -M 30"])
def test_each_search_of_simple_logistic_stops_early_with_a_good_model(flags):
    X, y = blobs(spread=1)
    model = pukeko.from_weka(f"SimpleLogistic {flags}").fit(X, y)
    assert 0 < model.n_iter_ < 200 and model.score(X, y) > Logistic().fit(X, y).score(X, y) - 0.05
