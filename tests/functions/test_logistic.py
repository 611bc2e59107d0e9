import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression
from support import blobs, mixed_table

import pukeko
from pukeko.filters import MultiFilter, NominalToBinary, ReplaceMissingValues
from pukeko.functions import Logistic


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_two_classes_match_scikit_learn(form):
    X, y = blobs()
    weights = np.random.default_rng(0).uniform(0.5, 2, len(y))
    ours = Logistic(ridge=2.0, standardize=False).fit(form(X), y, weights)
    peer = LogisticRegression(C=0.25, tol=1e-10, max_iter=1000).fit(X, y, weights)
    assert_allclose(ours.coef_, peer.coef_, atol=1e-4)
    assert_allclose(ours.odds_ratios_, np.exp(peer.coef_), atol=1e-3)


@pytest.mark.parametrize("conjugate_gradients", [False, True])
def test_many_classes_minimise_the_stated_loss(conjugate_gradients):
    X, y = blobs(150, 3, n_classes=4)

    def log_shares(flat):
        scores = X @ flat[3:].reshape(3, 3) + flat[:3]
        return log_softmax(np.column_stack([scores, np.zeros(len(X))]), axis=1)

    best = minimize(lambda b: b[3:] @ b[3:] - log_shares(b)[np.arange(150), y].sum(), np.zeros(12))
    ours = Logistic(ridge=1.0, standardize=False, conjugate_gradients=conjugate_gradients)
    assert_allclose(ours.fit(X, y).predict_proba(X), np.exp(log_shares(best.x)), atol=1e-4)


@pytest.mark.parametrize("shape", [(100, 3), (40, 2000)])
def test_separable_data_gives_finite_coefficients(shape):
    X, y = blobs(*shape, spread=0.01)
    model = Logistic(ridge=0).fit(X, y)
    assert np.isfinite(model.coef_).all() and model.score(X, y) == 1


@pytest.mark.parametrize("conjugate", [False, True])
def test_sums_that_overflow_are_not_taken_for_convergence(monkeypatch, conjugate):
    monkeypatch.setattr(Logistic, "_largest_cell", lambda self: np.inf)
    X, y = blobs(40)
    with np.errstate(all="ignore"), pytest.raises(pukeko.DataError, match="overflow"):
        Logistic(standardize=False, conjugate_gradients=conjugate).fit(X * 1e200, y)


def test_a_fit_short_of_the_optimum_is_refused_unless_asked_for(monkeypatch):
    monkeypatch.setattr("pukeko.functions._solvers.newton._MOST_STEPS", 2)
    with pytest.raises(pukeko.DataError, match="-M 2"):
        Logistic().fit(*blobs())
    assert Logistic(max_iter=2).fit(*blobs()).n_iter_ == 2


def test_many_labels_give_sparse_indicators_and_the_same_model(tmp_path):
    random = np.random.default_rng(0)
    X, score = mixed_table(1500)
    X["town"] = pd.Categorical(random.integers(300, size=len(X)))
    X["stamp"] = 1e12 + random.integers(5, size=len(X))
    y = pd.qcut(score + random.normal(size=len(X)), 3, list("abc"))
    model = Logistic(ridge=1.0).fit(X, y)
    assert model._terms(model._encode(X)).is_sparse

    dense = MultiFilter([ReplaceMissingValues(), NominalToBinary()]).fit_transform(X)
    assert model.terms_.tolist() == dense.columns.tolist()
    assert_allclose(model.coef_, Logistic(ridge=1.0).fit(dense, y).coef_, atol=1e-4)
    pukeko.save(model, tmp_path / "model.pukeko")
    assert_allclose(pukeko.load(tmp_path / "model.pukeko").predict_proba(X), model.predict_proba(X))


@pytest.mark.parametrize("n_classes", [2, 3, 5])
def test_a_start_from_a_sample_ends_at_the_same_optimum(n_classes):
    """One column is 0 throughout the sample. Conjugate gradients use no sample."""
    X, y = blobs(6000, 3, n_classes=n_classes, spread=3)
    X = np.column_stack([X + 20, np.isin(np.arange(6000), [2, 3, 4, 5, 8, 9, 10, 11])])
    plain = Logistic(ridge=0.01, conjugate_gradients=True).fit(X, y)
    assert_allclose(
        Logistic(ridge=0.01).fit(X, y).predict_proba(X), plain.predict_proba(X), atol=1e-3
    )
