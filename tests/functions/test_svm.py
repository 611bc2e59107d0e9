import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from scipy.optimize import linprog
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.svm import SVC, SVR
from support import blobs, plane

import pukeko
from pukeko.functions import (
    SMO,
    GaussianProcesses,
    NormalizedPolyKernel,
    PolyKernel,
    Puk,
    RBFKernel,
    SGDClassifier,
    SMOreg,
    VotedPerceptron,
)
from pukeko.functions._svm import solver
from pukeko.functions._svm.argmax import MOST_VALUES, rough_argmax, rough_argmin

KERNELS = [
    (PolyKernel(), {"kernel": "linear"}),
    (PolyKernel(exponent=2, lower_order=True), {"kernel": "poly", "degree": 2, "coef0": 1}),
    (RBFKernel(gamma=1), {"kernel": "rbf"}),
    (Puk(), {"kernel": Puk()}),
    (NormalizedPolyKernel(exponent=2), {"kernel": NormalizedPolyKernel(exponent=2)}),
    (lambda A, B: rbf_kernel(A, B, gamma=1), {"kernel": "rbf"}),
]


@pytest.mark.parametrize(("kernel", "theirs"), KERNELS)
def test_smo_reaches_libsvms_optimum(kernel, theirs):
    X, y = blobs(400)
    X, weights = X / 3, np.random.default_rng(0).uniform(0.5, 2, 400)
    ours = SMO(C=2, kernel=kernel, scaling="none", tol=1e-6).fit(X, y, weights)
    peer = SVC(C=2, gamma=1, tol=1e-7, **theirs).fit(X, y, weights)
    assert_allclose(ours.decision_function(X), peer.decision_function(X), atol=2e-3)


@pytest.mark.parametrize(("kernel", "theirs"), KERNELS)
def test_smoreg_reaches_libsvms_optimum(kernel, theirs):
    X, y = plane(300)
    X, y = X / 3, y / 10
    ours = SMOreg(kernel=kernel, scaling="none", epsilon=0.05, tol=1e-6).fit(X, y)
    peer = SVR(gamma=1, epsilon=0.05, tol=1e-7, **theirs).fit(X, y)
    assert_allclose(ours.predict(X), peer.predict(X), atol=2e-3)


def test_a_large_problem_with_a_tiny_cache():
    X, y = blobs(6000, spread=0.7)
    ours = SMO(kernel=RBFKernel(gamma=0.3), scaling="none", cache_size=1, tol=1e-4).fit(X, y)
    peer = SVC(gamma=0.3, tol=1e-5).fit(X, y)
    assert_allclose(ours.decision_function(X), peer.decision_function(X), atol=5e-3)


@pytest.mark.parametrize("size", [1, 7, MOST_VALUES])
@pytest.mark.parametrize("centre", [-10, 0, 10])
def test_packed_searches_find_the_extremes(size, centre):
    values = np.random.default_rng(size).normal(centre, size=size)
    assert (rough_argmin(values), rough_argmax(values)) == (values.argmin(), values.argmax())
    values[size // 2] = -np.inf
    assert (rough_argmin(values), rough_argmax(values)) == (size // 2, values.argmax())


def test_kernels_match_their_formulas():
    A, B = blobs(30)[0], blobs(20, seed=1)[0]
    assert_allclose(RBFKernel(gamma=0.2)(A, B), rbf_kernel(A, B, gamma=0.2), rtol=1e-10)
    cubic = PolyKernel(exponent=3, lower_order=True)
    assert_allclose(cubic(sparse.csr_array(A), B), polynomial_kernel(A, B, 3, gamma=1))


def test_linear_weights_are_in_the_units_of_the_data():
    X, y = blobs()
    model = SMO().fit(100 * X + 7, y)
    by_hand = (100 * X + 7) @ model.coef_[0] + model.intercept_[0]
    assert_allclose(by_hand, model.decision_function(100 * X + 7), atol=1e-9)


@pytest.mark.parametrize("kernel", [PolyKernel(), RBFKernel(gamma=0.5)])
@pytest.mark.parametrize("scaling", ["normalize", "standardize"])
def test_sparse_input_gives_the_dense_model(kernel, scaling):
    X, y = blobs(n_classes=3)
    X[np.abs(X) < 1] = 0
    model = SMO(kernel=kernel, scaling=scaling, tol=1e-7)
    dense = model.fit(X, y).decision_function(X)
    stored = sparse.csr_array(X)
    assert_allclose(model.fit(stored, y).decision_function(stored), dense, atol=1e-3)


def test_calibration_improves_the_probabilities():
    X, y = blobs(300, n_classes=3)
    models = SMO(), SMO(probability=True), SMO(probability=True, calibration_folds=3)
    votes, *calibrated = (pukeko.cross_validate(model, X, y).rmse for model in models)
    assert max(calibrated) < votes


def test_a_hopeless_problem_is_refused():
    X, y = blobs(60)
    with pytest.raises(pukeko.DataError, match="cannot reach its optimum"):
        SMO(C=1e12, scaling="none").fit(X * 1e6, y)


@pytest.mark.parametrize("kind", [SMO, SMOreg])
def test_unscaled_columns_reach_the_optimum(kind):
    """On such columns the margin counts for nothing, which leaves a linear programme."""
    X, y = blobs(80, spread=3) if kind is SMO else plane(80)
    X = X * [1e3, 1e3, 1e3, 1e4, 1e5]
    model, terms = kind(scaling="none").fit(X, y), np.column_stack([X, np.ones(80)])
    if kind is SMO:
        signs = 2.0 * y - 1
        lines, limits = -signs[:, None] * terms, -np.ones(80)
        losses = np.maximum(1 - signs * model.decision_function(X), 0)
    else:
        lines, limits = np.vstack([terms, -terms]), np.append(y, -y) + model.epsilon
        losses = np.maximum(np.abs(model.predict(X) - y) - model.epsilon, 0)
    slack = -np.eye(len(lines))
    costs, bounds = [0] * 6 + [1] * len(lines), [(None, None)] * 6 + [(0, None)] * len(lines)
    least = linprog(costs, np.hstack([lines, slack]), limits, bounds=bounds).fun
    assert losses.sum() == pytest.approx(least, rel=1e-3)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("kind", [SMO, SMOreg])
def test_coordinate_descent_leaves_smo_little_to_do(kind, form, monkeypatch):
    gaps, finish = [], solver._Search.close_gap

    def close_gap(search, matrix, dual, goal):
        gaps.append(solver._gap(dual))
        finish(search, matrix, dual, goal)

    monkeypatch.setattr(solver._Search, "close_gap", close_gap)
    X, y = blobs(2100, spread=2) if kind is SMO else plane(2100)
    X, weights = np.maximum(X, 0) / 5, np.random.default_rng(0).uniform(0.5, 2, len(y))
    options = {} if kind is SMO else {"epsilon": 0.3}
    ours = kind(scaling="none", tol=1e-4, **options).fit(form(X), y, weights)
    peer = (SVC if kind is SMO else SVR)(kernel="linear", tol=1e-5, **options).fit(X, y, weights)
    assert_allclose(ours.coef_.ravel(), peer.coef_.ravel(), atol=5e-3)
    assert_allclose(ours.intercept_, peer.intercept_, atol=5e-3)
    assert abs(ours.dual_coef_.sum()) < 1e-9 and gaps[0] < 0.002


def test_many_equal_rows_give_the_commoner_class():
    y = np.arange(2100) % 3 == 0
    assert not SMO().fit(np.ones((2100, 2)), y).predict(np.ones((1, 2))).any()


@pytest.mark.parametrize(
    "model",
    [
        SMO(tol=1e-7),
        SMO(kernel=RBFKernel(gamma=0.5), tol=1e-7),
        SMOreg(scaling="standardize", C=0.01, tol=1e-7),
        GaussianProcesses(),
        VotedPerceptron(),
        SGDClassifier(loss="log", n_epochs=5),
    ],
    ids=repr,
)
def test_many_labels_give_sparse_indicators_and_the_same_model(model, monkeypatch, tmp_path):
    """Time stamps would lose their differences, were their shift carried beside the rows."""
    X, y = plane(300)
    random, X = np.random.default_rng(0), pd.DataFrame(X).add_prefix("x")
    X["town"] = pd.Categorical(random.integers(100, size=300))
    X = X.mask(random.random(X.shape) < 0.05)
    if not isinstance(model, VotedPerceptron):
        X["stamp"] = 1e12 + y.round()
    y = y if model._task == "regression" else y + random.normal(size=300) > y.mean()
    method = "decision_function" if isinstance(model, SMO) else "predict"
    dense = getattr(model.fit(X, y), method)(X)

    monkeypatch.setattr("pukeko.filters.columns.nominal_to_binary._MOST_DENSE_CELLS", 0)
    pukeko.save(model.fit(X, y), tmp_path / "model.pukeko")
    assert model._terms(model._encode(X)).is_sparse
    loaded = pukeko.load(tmp_path / "model.pukeko")
    assert_allclose(getattr(loaded, method)(X), dense, atol=1e-4)
