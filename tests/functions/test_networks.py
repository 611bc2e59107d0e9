import numpy as np
import pytest
from numpy.testing import assert_allclose
from support import blobs, plane

import pukeko
from pukeko.core.compat.random import JavaRandom
from pukeko.functions import (
    MultilayerPerceptronClassifier,
    MultilayerPerceptronRegressor,
    RBFNetworkClassifier,
)
from pukeko.functions._solvers.network import backpropagate, outputs, random_network


@pytest.mark.parametrize("is_linear", [False, True])
def test_backpropagation_follows_the_numerical_gradient(is_linear):
    network = random_network([3, 9, 4, 2], is_linear, JavaRandom(0))
    network.weights[:] *= 20
    row, target = np.array([[0.3, -0.8, 0.5]]), np.array([[1.0, 0.0]])

    def loss_with(place, nudge):
        nudged = network._replace(weights=network.weights.copy())
        nudged.weights[place] += nudge
        return np.square(target - outputs(nudged, row)).sum() / 2

    places = list(zip(*network.weights.nonzero()))
    slopes = [(loss_with(place, 1e-6) - loss_with(place, -1e-6)) / 2e-6 for place in places]
    changes = np.zeros_like(network.weights)
    backpropagate(network, changes, row, target, np.ones(1), 0.0)
    assert_allclose([-changes[place] for place in places], slopes, atol=1e-8)


def test_a_diverging_network_restarts_more_slowly():
    X, y = plane()
    options = {"hidden_layers": 0, "scale_inputs": False, "n_epochs": 20}
    model = MultilayerPerceptronRegressor(**options).fit(20 * X, y)
    assert model.learning_rate_ < 0.01 and np.isfinite(model.predict(X)).all()
    with pytest.raises(pukeko.DataError, match="diverged"):
        MultilayerPerceptronRegressor(restart=False, **options).fit(20 * X, y)


def test_validation_stops_early():
    model = MultilayerPerceptronClassifier(hidden_layers=(8, 3), validation_percent=30, patience=5)
    model.fit(*blobs(spread=2))
    assert model.n_iter_ == len(model.loss_curve_) < 400
    assert [layer.shape for layer in model.coefs_] == [(5, 8), (8, 3), (3, 2)]


def test_a_class_with_one_row_gets_a_cluster():
    X, y = blobs(40)
    X[0], y[0] = 30, 2
    assert RBFNetworkClassifier().fit(X, y).predict(X[:1]).tolist() == [2]
