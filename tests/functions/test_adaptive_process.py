import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import Matern
from support import blobs

from pukeko.filters import Soften
from pukeko.functions import AdaptiveGaussianProcessClassifier, AdaptiveGaussianProcessRegressor
from pukeko.functions._solvers import evidence


def wave(n_rows, seed=0):
    random = np.random.default_rng(seed)
    X = random.uniform(-2, 2, (n_rows, 3))
    return X, np.sin(2 * X[:, 0]) + X[:, 1] + random.normal(0, 0.1, n_rows)


@pytest.mark.parametrize("smoothness", [0, 1, 2])
def test_at_its_scales_it_is_scikit_learns_process(smoothness):
    (X, y), (new, _) = wave(80), wave(20, seed=1)
    ours, soften = (
        AdaptiveGaussianProcessRegressor(smoothness=smoothness).fit(X, y),
        Soften().fit(X),
    )
    kernel = Matern(np.sqrt(2 * smoothness + 1) / ours.scales_, "fixed", smoothness + 0.5)
    theirs = GaussianProcessRegressor(kernel, alpha=ours.noise_, normalize_y=True)
    expected = theirs.fit(soften.transform(X), y).predict(soften.transform(new))
    assert_allclose(ours.predict(new), expected, atol=1e-4)


@pytest.mark.parametrize("smoothness", [0, 1, 2])
def test_the_gradient_is_that_of_the_marginal_likelihood(smoothness):
    X, y = wave(30)
    weights, logs = np.linspace(0.5, 2, 30), np.array([0.1, -0.5, -1.0, -2.0])

    def loss(logs):
        kernel = Matern(np.sqrt(2 * smoothness + 1) / np.exp(logs[:-1]), nu=smoothness + 0.5)
        matrix = kernel(X) + np.diag(np.exp(logs[-1]) / weights)
        return np.linalg.slogdet(matrix)[1] / 2 + 15 * np.log(y @ np.linalg.solve(matrix, y))

    rows = evidence.Sample(X * np.exp(logs[:-1]), y[:, None], weights)
    slopes = [(loss(logs + nudge) - loss(logs - nudge)) / 2e-5 for nudge in 1e-5 * np.eye(4)]
    assert_allclose(evidence._gradient(rows, np.exp(logs[-1]), smoothness), slopes, atol=1e-3)


def test_it_finds_the_noise_and_shuts_out_an_idle_column():
    (X, y), (new, truth) = wave(600), wave(300, seed=1)
    for n_centres in 600, 100:
        model = AdaptiveGaussianProcessRegressor(n_centres=n_centres).fit(X, y)
        assert model.scales_[2] < 0.2 * model.scales_[1] < 0.2 * model.scales_[0]
        assert np.std(model.predict(new) - truth) < 0.12


@pytest.mark.parametrize("n_centres", [400, 60])
def test_its_probabilities_are_as_sure_as_they_are_right(n_centres):
    X, y = blobs(2400, n_classes=3)
    model = AdaptiveGaussianProcessClassifier(n_centres=n_centres).fit(X[:400], y[:400])
    sureness = model.predict_proba(X[400:]).max(axis=1).mean()
    assert sureness == pytest.approx(model.score(X[400:], y[400:]), abs=0.05)
