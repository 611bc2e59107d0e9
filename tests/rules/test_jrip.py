import math

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from support import blobs, mixed_table

from pukeko.rules import JRip
from pukeko.rules._covering import foil
from pukeko.rules._covering.description import Code, pared_length, theory_length
from pukeko.rules._covering.foil import Examples, best_length, grown
from pukeko.rules._covering.rule_list import AT_LEAST, AT_MOST, CONDITION, IS, NO_CONDITIONS

TESTS = {IS: np.equal, AT_LEAST: np.greater_equal, AT_MOST: np.less_equal}


def examples_of(X, y, weights=None):
    table = JRip()._encode_examples(X, y, weights)
    return Examples.of(table)._replace(positive=table.weights * np.asarray(y))


def plainly_grown(examples, min_weight):
    """FOIL's gain, tried on every condition with a mask of its own."""
    rows, conditions = np.ones(len(examples.weights), bool), []

    def accuracy(mask):
        return (examples.positive[mask].sum() + 1) / (examples.weights[mask].sum() + 1)

    while accuracy(rows) < 1:
        offers = [
            ((j, operator, point), rows & TESTS[operator](values, point))
            for j, values in enumerate(examples.columns)
            for point in np.unique(values[rows & ~np.isnan(values)])
            for operator in ([IS] if examples.is_nominal[j] else [AT_LEAST, AT_MOST])
        ]
        gains = [
            examples.positive[mask].sum() * (math.log2(accuracy(mask)) - math.log2(accuracy(rows)))
            for _, mask in offers
        ]
        condition, rows = offers[np.argmax(gains)]
        if max(gains) <= 0 or examples.positive[rows].sum() < min_weight:
            break
        conditions.append(condition)
    return conditions


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("scale", [1, 0.25], ids=["summed by rank", "sorted"])
def test_a_rule_grows_as_in_a_plain_version(seed, scale):
    X, score = mixed_table(150, seed)
    random = np.random.default_rng(seed)
    y = score + np.random.default_rng(seed + 100).normal(size=150) > 1.5
    examples = examples_of(X, y, scale * random.integers(1, 5, 150))
    assert examples.sums_are_exact == (scale == 1)
    found = grown(examples, np.arange(150), NO_CONDITIONS, 2.0)
    assert len(found) > 1
    assert [own[:3] for own in found.tolist()] == plainly_grown(examples, 2.0)


def test_pruning_keeps_the_shortest_of_the_best_beginnings():
    """Of 0 to 9, all from 4 on are positive but 6."""
    examples = examples_of(np.arange(10)[:, None], np.isin(np.arange(10), [4, 5, 7, 8, 9]))
    conditions = np.array([(0, AT_LEAST, point, 0) for point in (2, 4, 3.5, 7, 9)], CONDITION)
    assert best_length(examples, np.arange(10), conditions, False) == 4  # 4/5, against 6/8
    assert best_length(examples, np.arange(10), conditions, True) == 2  # 9 right, against 8


def test_description_lengths_by_hand():
    assert theory_length(2, 8.0) == pytest.approx((1 + 0 + 2 * 2 + 6 * math.log2(4 / 3)) / 2)
    shares, dropped = np.array([[4.0, 1, 3], [11, 10, 1]]), np.zeros(1, bool)
    inside = -math.log2(1 / 4) - 3 * math.log2(3 / 4)
    outside = -math.log2(1 / 11) - 10 * math.log2(10 / 11)
    code = Code(8.0, 0.5, True)
    assert pared_length(shares, np.array([1.0]), 0, 1, code, dropped) == pytest.approx(
        4 + inside + outside
    )
    assert not dropped[0]
    pared_length(shares, np.array([20.0]), 0, 1, code, dropped)
    assert dropped[0]


def test_it_finds_a_concept_and_takes_the_rarest_class_first():
    X = pd.DataFrame(np.random.default_rng(0).integers(0, 4, (400, 3)), columns=list("abc"))
    y = np.select([(X.a == 3) & (X.b == 0), X.c == 3], ["rare", "some"], "usual")
    rare, some, default = JRip().fit(X, y).rules_
    assert set(map(str, rare.conditions)) == {"a >= 3", "b <= 0"}
    assert list(map(str, some.conditions)) == ["c >= 3"] and not default.conditions
    for rule, label in (rare, "rare"), (some, "some"), (default, "usual"):
        assert rule[1:] == (label, (y == label).sum(), 0)


def test_it_prints_as_weka_does_and_a_missing_value_fails():
    X = pd.DataFrame({"x": np.arange(30) / 2})
    model = JRip(prune=False).fit(X, pd.Series(["a"] * 10 + ["b"] * 20, name="kind"))
    assert model.describe() == (
        "JRIP rules:\n===========\n\n(x <= 4.5) => kind=a (10.0/0.0)\n => kind=b (20.0/0.0)\n\n"
        "Number of Rules : 2\n"
    )
    assert model.predict(pd.DataFrame({"x": [0, np.nan]})).tolist() == ["a", "b"]


@pytest.mark.parametrize(
    "change",
    [
        {"n_folds": 5},
        {"min_weight": 15},
        {"n_passes": 0},
        {"check_error": False},
        {"prune": False},
        {"random_state": 2},
    ],
    ids=str,
)
def test_each_option_changes_the_rules(change):
    X, y = blobs(300, n_classes=4, spread=2)
    assert JRip(**change).fit(X, y).rules_ != JRip().fit(X, y).rules_


def test_no_rule_is_wrong_half_the_time_or_lighter_than_asked():
    X, y = blobs(300, n_classes=4, spread=2)
    *rules, _ = JRip(prune=False, min_weight=6).fit(X, y).rules_
    assert len(rules) > 3
    assert all(rule.coverage - rule.error > max(rule.error, 5.9) for rule in rules)


def test_a_rule_may_be_left_without_rows():
    """Weka fails here. An empty rule is let in ahead of the default, and takes every row."""
    X, y = np.zeros((9, 1)), ["a"] * 3 + ["b"] * 6
    model = JRip(prune=False, check_error=False).fit(X, y)
    assert [rule[1:] for rule in model.rules_] == [("a", 9, 6), ("b", 0, 0)]
    assert_allclose(model.predict_proba([[0]]), [[1 / 3, 2 / 3]])


@pytest.mark.parametrize("is_weighted", [False, True])
def test_growing_in_short_spells_gives_the_same_rules(monkeypatch, is_weighted):
    random = np.random.default_rng(0)
    X = random.normal(size=(400, 5)).round(1)
    y = X[:, 0] * X[:, 1] + random.normal(0, 0.3, 400) > 0.3
    weights = random.exponential(size=400) if is_weighted else None
    expected = JRip().fit(X, y, weights).describe()
    monkeypatch.setattr(foil, "_SPELL", 0)
    assert JRip().fit(X, y, weights).describe() == expected
