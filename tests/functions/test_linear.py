import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn import linear_model
from sklearn.preprocessing import PolynomialFeatures
from support import plane

import pukeko
from pukeko.filters import PolynomialExpansion
from pukeko.functions import (
    LeastAbsoluteRegression,
    LeastMedSq,
    LinearRegression,
    PaceRegression,
    SimpleLinearRegression,
)
from pukeko.functions._solvers import cholesky


@pytest.mark.parametrize(
    "model", [LinearRegression(selection="none"), PaceRegression(estimator="ols")], ids=repr
)
def test_least_squares_matches_scikit_learn(model):
    X, y = plane(3000)
    weights = np.random.default_rng(0).uniform(0.5, 2, len(y))
    peer = linear_model.LinearRegression().fit(X, y, weights)
    assert_allclose(model.fit(X, y, weights).predict(X), peer.predict(X), atol=1e-8)


def test_the_ridge_applies_to_standardised_columns():
    X, y = plane()
    Z = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
    ours = LinearRegression(selection="none", ridge=50).fit(9 * X, y)
    assert_allclose(ours.predict(9 * X), linear_model.Ridge(50).fit(Z, y).predict(Z))


@pytest.mark.parametrize("kind", [LinearRegression, SimpleLinearRegression])
def test_standard_errors_match_scipy(kind):
    X, y = plane(40, 1)
    ours, peer = kind(statistics=True).fit(X + 4, y), stats.linregress(X[:, 0] + 4, y)
    got = ours.standard_errors_[0], ours.intercept_standard_error_, ours.r_squared_
    assert_allclose(got, (peer.stderr, peer.intercept_stderr, peer.rvalue**2))
    assert "Degrees of freedom = 38" in ours.describe()


@pytest.mark.parametrize("selection", ["m5", "greedy"])
def test_selection_drops_noise_and_constants(selection):
    X, y = plane(n_columns=2)
    noise = np.tile([1.0, -1], 100)
    basis = np.column_stack([X, y, np.ones(200)])
    noise -= basis @ np.linalg.lstsq(basis, noise)[0]
    frame = pd.DataFrame({"a": X[:, 0], "noise": noise, "one": 0.1, "b": X[:, 1]})
    assert LinearRegression(selection=selection).fit(frame, y).selected_.tolist() == ["a", "b"]


def greedy_columns(X, y, weights, error_weights):
    def error(columns):
        design = np.column_stack([X[:, columns], np.ones(len(y))])
        roots = np.sqrt(weights)
        slopes = np.linalg.lstsq(design * roots[:, None], y * roots)[0]
        return error_weights @ (y - design @ slopes) ** 2

    kept = list(range(X.shape[1]))
    noise = error(kept) / (len(y) - len(kept) - 1)
    while True:
        trials = [kept, *([j for j in kept if j != gone] for gone in kept)]
        best = min(trials, key=lambda columns: error(columns) / noise + 2 * len(columns))
        if best == kept:
            return kept
        kept = best


@pytest.mark.parametrize("seed", range(3))
def test_selection_counts_each_rows_error_once_whatever_its_weight(seed):
    random = np.random.default_rng(seed)
    X, weights = random.normal(size=(60, 8)), random.exponential(3, 60) ** 2
    y = X @ np.linspace(0, 0.5, 8) + random.normal(size=60)
    expected = greedy_columns(X, y, weights, np.ones(60))
    assert expected != greedy_columns(X, y, weights, weights)
    model = LinearRegression(selection="greedy").fit(X, y, weights)
    assert np.flatnonzero(model.coef_).tolist() == expected


@pytest.mark.parametrize("gone", range(5))
def test_taking_a_column_out_of_a_factor(gone):
    X = plane()[0]
    rest = np.delete(X, gone, axis=1)
    smaller = cholesky.without(cholesky.factorise(X.T @ X, 0.0), gone)
    assert_allclose(smaller, np.linalg.cholesky(rest.T @ rest), atol=1e-10)


def test_weights_that_sum_to_less_than_one():
    X, y = plane()
    light = LinearRegression().fit(X, y, np.full(len(y), 1e-3))
    assert_allclose(light.coef_, LinearRegression().fit(X, y).coef_, atol=1e-5)


def test_absolute_error_matches_median_regression():
    X, y = plane(101, noise=3)
    weights = np.random.default_rng(0).uniform(0.5, 2, len(y))
    peer = linear_model.QuantileRegressor(alpha=0).fit(X, y, weights)
    assert_allclose(LeastAbsoluteRegression().fit(X, y, weights).coef_, peer.coef_, atol=1e-6)


def test_least_median_of_squares_ignores_a_third_of_the_rows():
    X, y = plane(150, 2, noise=0.1)
    X[:50] += 10
    model = LeastMedSq().fit(X, y)
    assert_allclose(model.coef_, [1, 2], atol=0.05)
    assert not model.inliers_[:50].any()


@pytest.mark.parametrize("estimator", PaceRegression._options["estimator"].words)
def test_pace_estimators_keep_what_matters_and_drop_some_noise(estimator):
    X, y = plane(n_columns=3)
    X = np.hstack([X, np.random.default_rng(1).normal(size=(200, 20))])
    coef = PaceRegression(estimator=estimator).fit(X, y).coef_
    assert_allclose(coef[:3], [1, 2, 3], atol=0.15)
    assert (np.abs(coef[3:]) < 1e-12).any() == (estimator != "ols")


def test_products_match_scikit_learn():
    X = plane(10, 3)[0]
    ours = PolynomialExpansion(degree=3, lower_order=True).fit_transform(X)
    assert_allclose(ours, PolynomialFeatures(3, include_bias=False).fit_transform(X))


def test_a_huge_expansion_is_refused():
    with pytest.raises(pukeko.DataError, match="PolyKernel"):
        PolynomialExpansion(degree=10).fit(np.ones((5, 100)))


def test_a_column_that_barely_differs_from_zero_is_constant():
    X = [[0, 0.0], [1, 1e-315], [2, 0.0], [3, 3e-312]]
    assert pukeko.from_weka("LinearRegression").fit(X, [0.5, 1.5, 2.5, 3.5]).coef_[1] == 0


@pytest.mark.parametrize("case", ["wild", "copied", "exact", "ties", "wide", "constant"])
def test_the_least_absolute_error_of_awkward_tables(case):
    X, y = plane(20, 30) if case == "wide" else plane(100, noise=0 if case == "exact" else 1)
    if case == "copied":
        X = np.column_stack([X, X[:, 0], np.full(100, 7.0), X[:, 1] + X[:, 2]])
    elif case == "ties":
        X, y = np.sign(X), np.sign(y)
    elif case == "constant":
        y = np.full(100, 3.0)
    tame = y.copy()
    if case == "wild":  # how far off a row lies makes no difference
        y[:3], tame[:3] = 1e15, 1000
    peer = linear_model.QuantileRegressor(alpha=0).fit(X, tame)
    errors = np.abs(LeastAbsoluteRegression().fit(X, y).predict(X) - tame).sum()
    assert errors == pytest.approx(np.abs(peer.predict(X) - tame).sum(), abs=1e-6)


def test_factorising_by_tiles(monkeypatch):
    monkeypatch.setattr(cholesky, "_TILE", 4)
    X = plane(30, 11)[0]
    matrix = np.triu(X.T @ X)
    cholesky.factorise_in_place(matrix)
    assert_allclose(np.triu(matrix).T, np.linalg.cholesky(X.T @ X), atol=1e-12)


@pytest.mark.parametrize("kind", [LeastMedSq, PaceRegression])
def test_short_spells_give_the_same_model(kind, monkeypatch):
    X, y = plane(100, 3)
    whole = kind().fit(X, y).coef_
    monkeypatch.setattr(f"{kind.__module__}._WORK_PER_SPELL", 0)
    assert_allclose(kind().fit(X, y).coef_, whole)
