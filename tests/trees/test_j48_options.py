"""What each of J48's flags does, on tables small enough to work out by hand."""

import pandas as pd
from numpy.testing import assert_allclose

import pukeko


def j48(flags, rows):
    """Each row is a word: a letter for each column, and then the class."""
    X = pd.DataFrame([list(row[:-1]) for row in rows]).add_prefix("x")
    return pukeko.from_weka(f"J48 {flags}").fit(X, [row[-1] for row in rows])


def outline(model):
    return model.describe().split("\n\n")[1].splitlines()


def test_unpruned_keeps_a_split_that_the_estimate_rejects():
    """The split spares one training error of 7, but is estimated at 9.6 errors against 8.8."""
    rows = ["ap"] * 5 + ["aq"] * 3 + ["bp"] * 3 + ["bq"] * 4 + ["cp"] * 1
    assert j48("", rows).n_nodes_ == 1
    unpruned = j48("-U", rows)
    assert unpruned.describe().startswith("J48 unpruned tree")
    assert outline(unpruned) == ["x0 = a: p (8.0/3.0)", "x0 = b: q (7.0/3.0)", "x0 = c: p (1.0)"]


def test_reduced_error_pruning_grows_from_two_thirds_and_lets_the_rest_judge():
    """Of each class, every third row is held out."""
    confirmed = ["ap"] * 9 + ["bq"] * 9
    assert outline(j48("-R", confirmed)) == ["x0 = a: p (6.0)", "x0 = b: q (6.0)"]
    refuted = ["ap", "ap", "bp"] * 9 + ["bq", "bq", "aq"] * 9
    assert outline(j48("", refuted)) == ["x0 = a: p (27.0/9.0)", "x0 = b: q (27.0/9.0)"]
    assert outline(j48("-R", refuted)) == [": p (36.0/18.0)"]


def test_subtree_raising_puts_the_heaviest_branch_in_its_parents_place():
    rows = ["acp"] * 2 + ["adq"] + ["bcp"] * 3 + ["bcq"] * 6 + ["bdq"] * 5
    assert outline(j48("-S", rows)) == [
        "x1 = c",
        "|   x0 = a: p (2.0)",
        "|   x0 = b: q (9.0/3.0)",
        "x1 = d: q (6.0)",
    ]
    assert outline(j48("", rows)) == ["x0 = a: p (3.0/1.0)", "x0 = b: q (14.0/3.0)"]


def test_binary_tests_one_label_against_the_rest():
    rows = ["ap"] * 4 + ["bq"] * 4 + ["cp"] * 4
    assert outline(j48("", rows)) == ["x0 = a: p (4.0)", "x0 = b: q (4.0)", "x0 = c: p (4.0)"]
    assert outline(j48("-B", rows)) == ["x0 = b: q (4.0)", "x0 != b: p (8.0)"]


def test_laplace_adds_one_to_each_class_of_a_leaf():
    rows, X = ["ap"] * 6 + ["bq"] * 3, pd.DataFrame({"x0": ["a", "b"]})
    assert_allclose(j48("", rows).predict_proba(X), [[1, 0], [0, 1]])
    assert_allclose(j48("-A", rows).predict_proba(X), [[7 / 8, 1 / 8], [1 / 5, 4 / 5]])
