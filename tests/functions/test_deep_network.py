import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support import mixed_table

from pukeko.core.distributions import one_hot, softmax
from pukeko.functions import DeepNetworkRegressor
from pukeko.functions._solvers import adam


@pytest.mark.parametrize("n_outputs", [1, 3])
def test_the_gradient_is_that_of_the_loss(n_outputs):
    random, sizes = np.random.default_rng(0), np.array([3, 5, 4, n_outputs])
    inputs, weights = random.normal(size=(8, 3)), random.uniform(0.5, 2, 8)
    targets = one_hot(np.arange(8) % 3, 3) if n_outputs > 1 else random.normal(size=(8, 1))
    state = adam.new_state(sizes, 8, random)
    state.parameters[:] = random.normal(0, 0.5, len(state.parameters))
    start = state.parameters.astype(float)

    def loss(parameters):
        answers = adam.outputs(parameters, sizes, inputs)
        losses = (
            -targets * np.log(softmax(answers)) if n_outputs > 1 else (answers - targets) ** 2 / 2
        )
        return weights @ losses.sum(axis=1) / 8

    examples = adam.Examples(
        *(own.astype(np.float32) for own in (inputs, targets, weights)), n_outputs > 1
    )
    adam.take_steps(state, examples, np.arange(8)[None], 0, adam.Settings(0.01, 0.0, 0.0))
    nudges = 1e-6 * np.eye(len(start))
    slopes = [(loss(start + nudge) - loss(start - nudge)) / 2e-6 for nudge in nudges]
    assert_allclose(state.gradient, slopes, atol=1e-5)


def test_dropout_leaves_out_its_share_and_keeps_the_mean():
    signals, slopes = np.full((2, 20_000), 50, np.float32)
    adam._activate(signals, slopes, len(signals), 0.25, 7)
    assert (signals == 0).mean() == pytest.approx(0.25, abs=0.01)
    assert signals.mean() == pytest.approx(50, rel=0.02)


def test_pauses_change_nothing():
    X, y = mixed_table()
    model = DeepNetworkRegressor(n_steps=150, width=8, dropout=0.1)
    model_of = model._fresh()._growth(model._encode_examples(X, y, None))
    early, late = model_of(7), model_of(150)
    assert_array_equal(late.predict(X), model.fit(X, y).predict(X))
    assert_array_equal(early.predict(X), model.set_params(n_steps=7).fit(X, y).predict(X))


def test_it_finds_a_product_among_columns_of_noise():
    X = np.random.default_rng(0).normal(size=(2000, 10))
    model = DeepNetworkRegressor(width=32).fit(X[:1500], X[:1500, 0] * X[:1500, 1])
    assert model.score(X[1500:], X[1500:, 0] * X[1500:, 1]) > 0.95
    assert {line.split()[1] for line in model.describe().splitlines()[3:5]} == {"x0", "x1"}
