import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from support import blobs, mixed_table, table_for

import pukeko
from pukeko.rules import PART
from pukeko.trees import J48

DAYS = """
sunny hot high calm no, sunny hot high windy no, overcast hot high calm yes,
rainy mild high calm yes, rainy cool normal calm yes, rainy cool normal windy no,
overcast cool normal windy yes, sunny mild high calm no, sunny cool normal calm yes,
rainy mild normal calm yes, sunny mild normal windy yes, overcast mild high windy yes,
overcast hot normal calm yes, rainy mild high windy no
"""
WEATHER = pd.DataFrame(
    map(str.split, DAYS.split(",")), columns=["outlook", "temperature", "humidity", "wind", "play"]
)


def test_quinlans_weather():
    model = PART().fit(WEATHER.drop(columns="play"), WEATHER["play"])
    assert model.describe() == (
        "PART decision list\n------------------\n\noutlook = overcast: yes (4.0)\n\n"
        "humidity = high: no (5.0/1.0)\n\n: yes (5.0/1.0)\n\nNumber of Rules  : \t3\n"
    )


@pytest.mark.parametrize("binary", [False, True])
def test_each_unpruned_rule_is_a_leaf_of_the_tree_on_the_rows_left(binary):
    X, score = mixed_table(150, missing=0)
    y = pd.qcut(score + np.random.default_rng(1).normal(size=150), 3, ["a", "b", "c"])
    options = {"pruning": "none", "binary": binary, "actual_cuts": False}
    for rule in PART(**options).fit(X, y).rules_[:4]:
        tree, node = J48(collapse=False, **options).fit(X, y).to_frame(), 0
        for column, operator, value, _ in rule.conditions:
            steps = tree[(tree.parent == node) & (tree.column == column)]
            (node,) = steps.index[(steps.operator == operator) & (steps.value == value)]
        assert tree.loc[node, ["is_leaf", "prediction", "weight"]].tolist() == [True, *rule[1:3]]
        query = " and ".join(f"{c} {'==' if o == '=' else o} {v!r}" for c, o, v, _ in rule[0])
        X, y = X[~X.eval(query)], y[~X.eval(query)]


def test_a_row_without_the_value_is_shared_between_rules():
    X, y = np.append(np.arange(8.0), np.nan)[:, None], list("aaaaaabbb")
    model = PART(mdl=False).fit(X, y)
    assert [rule[1:] for rule in model.rules_] == [("a", 6.75, 0.75), ("b", 2.25, 0)]
    assert_allclose(model.predict_proba([[np.nan], [7]]), [[2 / 3, 1 / 3], [0, 1]])


def test_the_rules_share_out_all_the_weight_that_is_not_held_out():
    X, y = table_for(PART)
    assert PART().fit(X, y).to_frame().coverage.sum() == pytest.approx(120)
    held_out = PART(pruning="reduced_error", n_folds=4).fit(X, y)
    assert held_out.to_frame().coverage.sum() == pytest.approx(90)


def test_pruning_and_limits_make_fewer_rules():
    X, y = blobs(400, n_classes=3, spread=2.5)

    def count(**options):
        return len(PART(mdl=False, **options).fit(X, y).rules_)

    assert count(pruning="none") > count() > count(confidence=0.001)
    assert count() > count(min_weight=15) and count() > count(pruning="reduced_error")
    assert count() > len(PART().fit(X, y).rules_)


def test_the_seed_chooses_the_rows_that_are_held_out():
    X, y = blobs(200)
    first, second = (PART(pruning="reduced_error", random_state=k).fit(X, y) for k in (1, 2))
    assert first.rules_ != second.rules_


def test_cuts_are_values_of_the_data_unless_midpoints_are_asked_for():
    X, y = np.array([[1], [2], [3], [7], [8]]), list("aaabb")
    models = PART().fit(X, y), PART(actual_cuts=False).fit(X, y)
    assert [model.rules_[0].conditions[0].value for model in models] == [3, 5]


def test_a_confidence_without_use_is_refused():
    with pytest.raises(pukeko.OptionError, match="no use"):
        PART(confidence=0.1, pruning="none").fit(*blobs())
