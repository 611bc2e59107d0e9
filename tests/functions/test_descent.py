"""SGD and SGDText, against plain loops that shrink every slope at every step."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from support import blobs, plane

import pukeko
from pukeko.core.compat.random import JavaRandom
from pukeko.functions import SGDClassifier, SGDRegressor, SGDText

PULLS = {
    "hinge": lambda y, f: y * (y * f < 1),
    "log": lambda y, f: y / (1 + np.exp(y * f)),
    "squared": lambda y, f: y - f,
    "epsilon_insensitive": lambda y, f: np.sign(y - f) * (abs(y - f) > 0.5),
    "huber": lambda y, f: np.clip(y - f, -0.5, 0.5),
}


def plain_descent(X, y, loss, penalty, n_epochs):
    slopes, offset = np.zeros(X.shape[1]), 0.0
    for i in np.tile(JavaRandom(1).permutation(len(y)), n_epochs):
        step = 0.01 * PULLS[loss](y[i], X[i] @ slopes + offset)
        slopes, offset = slopes * (1 - 0.01 * penalty / len(y)) + step * X[i], offset + step
    return slopes, offset


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("penalty", [0.1, 3000])
@pytest.mark.parametrize("loss", PULLS)
def test_each_loss(loss, penalty, form):
    settings = {"loss": loss, "penalty": penalty, "n_epochs": 9, "epsilon": 0.5, "normalize": False}
    if loss in ("hinge", "log"):
        X, y = blobs(40)
        model, targets = SGDClassifier(**settings).fit(form(X), y), 2 * y - 1
    else:
        X, targets = plane(40)
        model = SGDRegressor(**settings).fit(form(X), targets)
    slopes, offset = plain_descent(X, targets, loss, penalty, 9)
    assert_allclose(np.append(model.coef_, model.intercept_), [*slopes, offset])


def test_slopes_are_in_the_units_of_the_data():
    X, y = plane(noise=0)
    model = SGDRegressor(penalty=0).fit(100 * X + 7, y)
    assert_allclose((100 * X + 7) @ model.coef_ + model.intercept_, model.predict(100 * X + 7))
    assert_allclose(model.coef_, np.arange(1, 6) / 100, rtol=1e-3)


def test_divergence_is_refused():
    X, y = plane()
    with pytest.raises(pukeko.DataError, match="diverged"):
        SGDRegressor(normalize=False).fit(1000 * X, y)


def test_the_scheme_for_numbers_names_its_loss():
    assert pukeko.to_weka(SGDRegressor()) == "weka.classifiers.functions.SGD -F 2"


@pytest.fixture(scope="module")
def bags():
    present = np.random.default_rng(0).random((50, 6)) < 0.4
    texts = [" ".join(np.array(list("abcdef"))[row]) for row in present]
    return pd.DataFrame({"text": texts}), 1.0 * present, 1 * (present[:, 0] | present[:, 1])


def test_with_every_word_active_the_text_form_is_plain_descent(bags):
    X, present, y = bags
    model = SGDText(loss="log", penalty=0.1, n_epochs=9, min_count=0, min_slope=0).fit(X, y)
    slopes, _ = plain_descent(present, 2 * y - 1, "log", 0.1, 9)
    assert model.word_slopes_ == pytest.approx(dict(zip("abcdef", slopes)))


def test_rare_words_are_left_out_and_not_stored(bags, tmp_path):
    X, _, y = bags
    X = X.assign(text=[f"{text} secret{i}" for i, text in enumerate(X["text"])])
    pukeko.save(SGDText().fit(X, y), tmp_path / "m")
    model = pukeko.load(tmp_path / "m")
    assert {"a", "b"} <= set(model._words) <= set("abcdef") and model.score(X, y) == 1
