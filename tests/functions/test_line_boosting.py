from decimal import Decimal

import numpy as np
import pytest
from support import blobs

from pukeko.core.distributions import softmax
from pukeko.core.runtime.threads import using_threads
from pukeko.functions import SimpleLogistic
from pukeko.functions._solvers.exponential import exp_of_negative
from pukeko.functions._solvers.line_search import NO_COLUMN, Screen, best_line


def test_the_exponential_is_nearly_always_rounded_correctly():
    x = -(10 ** np.random.default_rng(0).uniform(-6, 2.8, 3000))
    own, exact = np.array([(exp_of_negative(v), float(Decimal(v).exp())) for v in x]).T
    assert (own == exact).mean() > 0.995
    np.testing.assert_array_max_ulp(own, exact, 1)
    ends = [exp_of_negative(v) for v in (0.0, -745.0, -746.0, -np.inf, np.nan)]
    np.testing.assert_array_equal(ends, [1, 5e-324, 0, 0, np.nan])


def plain_line(X, z, u):
    fits = [np.polyfit(x - x.mean(), z, 1, w=np.sqrt(u), full=True) for x in X.T]
    j = int(np.argmin([errors[0] for _, errors, *_ in fits]))
    slope, level = fits[j][0]
    return j, slope, level - slope * X[:, j].mean()


@pytest.mark.parametrize("seed", range(20))
def test_the_screen_never_loses_the_best_column(seed):
    random = np.random.default_rng(seed)
    n = random.choice([9, 100, 2500])
    X = random.normal(size=(n, 1)) + random.normal(size=(n, 11)) * 10.0 ** random.integers(-7, 1)
    X = (X + random.normal(size=11) * 100) * 10.0 ** random.integers(-30, 30, 11)
    z, u = random.normal(size=n), random.random(n) ** random.choice([1, 8])
    columns = np.ascontiguousarray(X.T)
    assert best_line(columns, Screen.of(columns), z, u) == pytest.approx(plain_line(X, z, u), 1e-5)


def test_the_first_of_equal_columns_wins_and_constant_ones_never():
    x, z, u = np.arange(5.0), np.array([0.0, 1, 1, 3, 2]), np.ones(5)
    columns = np.array([0.1 * u, x, x])
    assert best_line(columns, Screen.of(columns), z, u)[0] == 1
    assert best_line(columns[:1], Screen.of(columns[:1]), z, u)[0] == NO_COLUMN


def test_the_rounds_are_those_of_a_plain_logit_boost():
    random = np.random.default_rng(0)
    X, weights = random.normal(size=(80, 6)), random.uniform(0.5, 2, 80)
    y = (X[:, :3] + random.normal(size=(80, 3))).argmax(axis=1)
    scores = np.zeros((80, 3))
    for _ in range(12):
        steps = np.empty_like(scores)
        for k, p in enumerate(softmax(scores).T):
            z = np.clip(np.where(y == k, 1 / p, -1 / (1 - p)), -3, 3)
            j, slope, intercept = plain_line(X, z, weights * ((y == k) - p) / z)
            steps[:, k] = intercept + slope * X[:, j]
        scores += (steps - steps.mean(axis=1, keepdims=True)) * 2 / 3
    model = SimpleLogistic(n_rounds=12).fit(X, y, weights)
    np.testing.assert_allclose(model.predict_proba(X), softmax(scores), atol=1e-10)


def test_folds_that_are_searched_side_by_side_choose_the_same_round(monkeypatch):
    monkeypatch.setattr("pukeko.functions._solvers.round_search.SMALL_JOB", 0)
    X, y = blobs(300, n_classes=3, spread=3)
    rounds = set()
    for n_threads in (1, 2, 5):
        with using_threads(n_threads):
            rounds.add(SimpleLogistic(patience=4).fit(X, y).n_iter_)
    assert len(rounds) == 1
