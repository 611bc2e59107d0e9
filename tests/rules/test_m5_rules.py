import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pukeko.rules import M5Rules
from pukeko.trees import M5P
from pukeko.trees._growing.model_tree import _best_cut


def surface(n_rows=300):
    random = np.random.default_rng(0)
    X = pd.DataFrame(random.uniform(-2, 2, (n_rows, 3)), columns=list("abc"))
    return X, X.a * X.b + np.abs(X.c) + 0.2 * random.normal(size=n_rows)


@pytest.mark.parametrize(
    "options",
    [{}, {"smooth": False}, {"prune": False}, {"linear_leaves": False}, {"min_rows": 60}],
    ids=str,
)
def test_each_rule_is_the_largest_leaf_of_the_tree_on_the_rows_left(options):
    X, y = surface()
    model = M5Rules(**options).fit(X, y)
    assert not options or model.rules_ != M5Rules().fit(X, y).rules_
    assert len(model.rules_) > 1
    for rule in model.rules_[:-1][:3]:
        tree = M5P(**options).fit(X, y)
        own = X.eval(" and ".join(f"{c.column} {c.operator} {c.value!r}" for c in rule.conditions))
        assert own.sum() == rule.coverage == tree.to_frame().query("is_leaf").weight.max()
        assert_allclose(model.predict(X[own]), tree.predict(X[own]))
        X, y = X[~own], y[~own]


def test_it_prints_as_weka_does():
    X = pd.DataFrame({"x": np.arange(20.0)})
    y = pd.Series(np.where(X.x < 12, 5 - X.x / 2, 40), name="cost")
    assert M5Rules(smooth=False).fit(X, y).describe() == (
        "M5 pruned model rules :\nNumber of Rules : 2\n\n"
        "Rule: 1\nIF\n\tx <= 11.5\nTHEN\n\ncost = \n\t-0.5 * x \n\t+ 5 [12/0%]\n\n"
        "Rule: 2\n\ncost = \n\t+ 40 [8]\n\n"
    )


@pytest.mark.parametrize("seed", range(20))
def test_the_bound_never_hides_the_best_cut(seed):
    random = np.random.default_rng(seed)
    n = int(random.integers(10, 200))
    y = random.normal(size=n).cumsum() * 10.0 ** random.integers(-9, 9)
    gains = {
        k - 0.5: y.var() ** 0.2 - (k * y[:k].var() ** 0.2 + (n - k) * y[k:].var() ** 0.2) / n
        for k in range(n // 5 + 1, n - n // 5)
    }
    point = max(gains, key=gains.get)
    assert _best_cut(np.arange(float(n)), y, n, -np.inf) == pytest.approx((gains[point], point))
