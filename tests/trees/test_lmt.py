from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

import pukeko
from pukeko.functions import SimpleLogistic
from pukeko.trees import LMT
from pukeko.trees._logistic.cost_complexity import Pruning, Stages, best_price
from pukeko.trees._logistic.nodes import Node

IRIS = pukeko.sample("iris")


def crossed(n=300):
    """The class follows x upwards for one label, and downwards for the others."""
    random = np.random.default_rng(0)
    X = pd.DataFrame({"kind": pd.Categorical(random.choice(list("abc"), n))})
    X["x"], X["noise"] = random.normal(size=(2, n)).round(2)
    return X, np.where(X.kind == "a", X.x > -0.8, X.x < -0.5)


def test_it_prints_wekas_tree_for_iris():
    text = LMT(n_rounds=1).fit(IRIS.X, IRIS.y).describe()
    for piece in ("0.6: LM_1:1/2 (50)", "4.9: LM_2:1/4 (48)", "LM_3:1/4 (6)", "LM_4:1/3 (46)"):
        assert piece in text
    assert ": LM_1:18/18 (150)" in LMT().fit(IRIS.X, IRIS.y).describe()


@pytest.mark.parametrize("flags", ["", "-A", "-P", "-W 0.1", "-I 7"])
def test_a_root_alone_is_simple_logistic(flags):
    tree = pukeko.from_weka(f"LMT -M 150 {flags}").fit(IRIS.X, IRIS.y)
    plain = pukeko.from_weka(f"SimpleLogistic -M 200 {flags}").fit(IRIS.X, IRIS.y)
    np.testing.assert_allclose(tree.predict_proba(IRIS.X), plain.predict_proba(IRIS.X), atol=1e-12)
    np.testing.assert_allclose(tree.coef_[0], plain.coef_)


@pytest.mark.parametrize("flags", ["", "-R", "-C", "-I 0 -A", "-I 5 -W 0.05"])
def test_it_learns_what_no_one_linear_model_can(flags):
    X, y = crossed()
    tree = pukeko.from_weka(f"LMT {flags}").fit(X, y)
    assert tree.score(X, y) > 0.95 > 0.85 > SimpleLogistic().fit(X, y).score(X, y)
    assert tree.feature_importances_[2] < 0.05


def test_residuals_choose_the_cut_that_leaves_the_least_scatter():
    X, y = crossed()
    p = SimpleLogistic(n_rounds=20).fit(X, y).predict_proba(X)[:, 1]
    z = np.clip(np.where(y, 1 / p, -1 / (1 - p)), -3, 3)
    u = (y - p) / z

    def scatter(test):
        left = (X[test[0]] <= test[1]).to_numpy()
        return sum(u[s] @ (z[s] - np.average(z[s], weights=u[s])) ** 2 for s in (left, ~left))

    tests = [
        (name, (a + b) / 2) for name in ("x", "noise") for a, b in pairwise(np.unique(X[name]))
    ]
    frame = LMT(residuals=True, n_rounds=20).fit(X, y).to_frame()
    assert (frame.column[1], frame.value[1]) == min(tests, key=scatter)


def test_binary_tests_indicators_and_names_the_terms_for_what_they_hold():
    X = crossed()[0][["kind"]]
    tree = LMT(binary=True, n_rounds=3).fit(X, X.kind == "c")
    assert tree.to_frame().column[1] == "kind=c"
    assert tree.terms_.tolist() == [f"int(kind=a)={k}" for k in range(3)]


def test_cuts_can_stay_at_midpoints():
    tree = LMT(n_rounds=1, actual_cuts=False).fit(IRIS.X, IRIS.y)
    assert tree.to_frame().value[1] == pytest.approx(0.8)


def test_pruning_cuts_the_cheapest_node_first():
    def node(error, *children, n_added=1):
        return Node(None, n_added, 100, None, error, error + 1, None, list(children))

    idle = [node(3, n_added=0), node(3, n_added=0)]  # which count as one leaf
    root = node(40, node(10, *idle, node(0)), node(12, node(1), node(1)))
    pruning = Pruning(root)
    prices, errors = pruning.stages()
    assert prices.tolist() == pytest.approx([0, 0.04, 0.1, 0.18, 1])
    assert errors.tolist() == [13, 15, 24, 41]
    pruning.prune(0.05)
    assert [len(child.children) for child in root.children] == [0, 2]


def test_the_folds_choose_the_price_and_a_tie_prunes_more():
    whole = Stages(np.array([0, 0.01, 0.04, 1]), np.zeros(3))
    fold = Stages(np.array([0, 0.03, 0.1, 1]), np.array([0.2, 0.1, 0.3]))
    assert best_price(whole, [fold]) == pytest.approx(0.02)
