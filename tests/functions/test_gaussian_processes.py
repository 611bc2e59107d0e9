import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse, stats
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, DotProduct
from support import plane

import pukeko
from pukeko.functions import GaussianProcesses, PolyKernel, RBFKernel

KERNELS = [(PolyKernel(), DotProduct(0)), (RBFKernel(gamma=0.125), RBF(2))]


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize(("ours", "theirs"), KERNELS)
def test_means_and_deviations_are_scikit_learns(ours, theirs, form):
    (X, y), (new, _) = plane(300), plane(9, seed=1)
    weights = np.random.default_rng(0).uniform(0.5, 2, 300)
    model = GaussianProcesses(kernel=ours, noise=0.5, scaling="none").fit(form(X), y, weights)
    mean = np.average(y, weights=weights)
    peer = GaussianProcessRegressor(theirs, alpha=0.25 / weights, optimizer=None).fit(X, y - mean)
    means, deviations = peer.predict(new, return_std=True)
    expected = means + mean, np.sqrt(deviations**2 + 0.25)
    assert_allclose(model.predict(new, return_std=True), expected)
    assert_allclose(model.predict_interval(new, 0.9).T, stats.norm.interval(0.9, *expected))


def test_intervals_are_in_the_targets_units_and_survive_a_file(tmp_path):
    X, y = plane(40)
    model = GaussianProcesses(kernel=RBFKernel())
    expected = 1000 * model.fit(X, y).predict_interval(X) + 5
    pukeko.save(model.fit(X, 1000 * y + 5), tmp_path / "m")
    assert_allclose(pukeko.load(tmp_path / "m").predict_interval(X), expected)


def test_a_linear_model_holds_no_rows():
    assert not GaussianProcesses().fit(*plane())._holds_rows
    assert GaussianProcesses(kernel=RBFKernel()).fit(*plane())._holds_rows


def test_a_constant_target_is_predicted():
    assert GaussianProcesses().fit([[1], [2]], [3.5, 3.5]).predict([[9]]).tolist() == [3.5]
