import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit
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


def textbook_training(layers, X, y, rates, momentum):
    """Back-propagation for one hidden layer and a linear output, with a rate for each epoch."""
    hidden, output = (layer.copy() for layer in layers)
    hidden_change, output_change = 0, 0
    for rate in rates:
        for row, target in zip(X, y):
            inputs = np.append(1, row)
            signals = expit(hidden @ inputs)
            output_delta = target - output @ np.append(1, signals)
            hidden_delta = signals * (1 - signals) * (output_delta @ output[:, 1:])
            output_step = np.outer(output_delta, np.append(1, signals))
            output_change = rate * output_step + momentum * output_change
            hidden_change = rate * np.outer(hidden_delta, inputs) + momentum * hidden_change
            output += output_change
            hidden += hidden_change
    return hidden, output


@pytest.mark.parametrize("momentum", [0, 0.2, 0.7])
@pytest.mark.parametrize(
    ("decay", "rates"), [(False, [0.06, 0.06, 0.06]), (True, [0.06, 0.03, 0.02])]
)
def test_momentum_and_decay_act_as_in_the_textbook(momentum, decay, rates):
    X, y = plane(20, 2)
    model = MultilayerPerceptronRegressor(
        hidden_layers=3,
        learning_rate=0.06,
        momentum=momentum,
        decay=decay,
        n_epochs=3,
        scale_inputs=False,
        scale_target=False,
    ).fit(X, y)

    random = JavaRandom(model.random_state)
    order = random.permutation(len(X))
    start = random_network([2, 3, 1], True, random).layers()
    expected = textbook_training(start, X[order], y[order], rates, momentum)
    for layer, weights, biases in zip(expected, model.coefs_, model.intercepts_, strict=True):
        assert_allclose(np.column_stack([biases, weights.T]), layer, rtol=1e-9)


def test_a_diverging_network_restarts_more_slowly():
    X, y = plane()
    options = {"hidden_layers": 0, "scale_inputs": False, "n_epochs": 20}
    model = MultilayerPerceptronRegressor(**options).fit(20 * X, y)
    assert model.learning_rate_ < 0.01 and np.isfinite(model.predict(X)).all()
    with pytest.raises(pukeko.DataError, match="diverged"):
        MultilayerPerceptronRegressor(restart=False, **options).fit(20 * X, y)


def test_a_member_that_is_dealt_a_negative_seed_keeps_its_own():
    random = JavaRandom(1)
    dealt = [random.next_int() for _ in range(6)]
    assert min(dealt) < 0 < max(dealt)
    member = MultilayerPerceptronClassifier(n_epochs=1, random_state=7)
    bag = pukeko.meta.BaggingClassifier(member, n_estimators=6).fit(*blobs())
    assert [m.random_state for m in bag.estimators_] == [s if s >= 0 else 7 for s in dealt]


def test_validation_stops_early():
    model = MultilayerPerceptronClassifier(hidden_layers=(8, 3), validation_percent=30, patience=5)
    model.fit(*blobs(spread=2))
    assert model.n_iter_ == len(model.loss_curve_) < 400
    assert [layer.shape for layer in model.coefs_] == [(5, 8), (8, 3), (3, 2)]


def test_a_class_with_one_row_gets_a_cluster():
    X, y = blobs(40)
    X[0], y[0] = 30, 2
    assert RBFNetworkClassifier().fit(X, y).predict(X[:1]).tolist() == [2]
