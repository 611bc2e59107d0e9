import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import roc_auc_score

import pukeko
from pukeko.core.compat.random import JavaRandom
from pukeko.evaluation.folds import cut_folds, stratified
from pukeko.rules import DecisionTableClassifier, DecisionTableRegressor
from pukeko.rules._lookup.cells import Cells, crossed
from pukeko.rules._lookup.merits import TableMerits
from pukeko.selection import BestFirst, GreedyStepwise, Ranker


def labels(n_rows=90, n_columns=4, missing=0.1):
    random = np.random.default_rng(0)
    codes = random.integers(0, 3, (n_rows, n_columns))
    X = pd.DataFrame(codes).add_prefix("c").astype("category")
    noisy = (codes[:, 0] + codes[:, 2] + (random.random(n_rows) < 0.2)) % 3
    return X.mask(random.random(X.shape) < missing), noisy, random.integers(1, 4, n_rows)


def plain_merit(table, subset, folds, measure):
    """Each row is predicted from a list of the rows that agree with it."""
    keys, y, w = np.nan_to_num(table.by_row[:, subset], nan=-1), table.y, table.weights
    answers, nominal = [None] * len(y), table.target.is_nominal
    for train, test in folds:
        for i in test:
            cell = np.flatnonzero((keys == keys[i]).all(axis=1))
            mates = np.intersect1d(cell, train)
            if not nominal:
                rows = mates if len(mates) else slice(None)
                answers[i] = np.average(y[rows], weights=w[rows])
                continue
            counts = np.bincount(table.classes[mates], w[mates], 3) + (np.arange(3) != y[cell[0]])
            if counts.max() <= 1:
                counts = np.bincount(table.classes[train], w[train], 3) + 1
            answers[i] = counts / counts.sum()
    answers, truth = np.array(answers), np.eye(3)[table.classes] if nominal else y
    if measure == "accuracy":
        return 100 * np.average(answers.argmax(axis=1) == y, weights=w)
    if measure == "roc_area":
        areas = roc_auc_score(truth, answers, average=None, sample_weight=w)
        return np.average(areas, weights=table.class_weights() + 1)
    power = 2 if measure == "rmse" else 1
    return -(np.average(np.abs(answers - truth) ** power, axis=0, weights=w).mean() ** (1 / power))


@pytest.mark.parametrize("n_folds", [1, 4])
@pytest.mark.parametrize(
    ("kind", "measure"),
    [(DecisionTableClassifier, name) for name in ("accuracy", "rmse", "mae", "roc_area")]
    + [(DecisionTableRegressor, name) for name in ("rmse", "mae")],
)
def test_merits_are_those_of_a_plain_version(kind, measure, n_folds):
    table = kind()._encode_examples(*labels())
    order = stratified(table, JavaRandom(1).permutation(90), n_folds)
    folds = cut_folds(order, n_folds if n_folds > 1 else 90)
    subset = np.array([True, False, True, True])
    for j in range(4):
        (merit,) = TableMerits(table, measure, n_folds).of_neighbours(subset, np.array([j]))
        assert merit == pytest.approx(
            plain_merit(table, subset ^ (np.arange(4) == j), folds, measure)
        )


@pytest.mark.parametrize("size", [3, 1000], ids=["indexed", "sorted"])
def test_crossed_cells_are_the_pairs_that_occur(size):
    a, b = np.random.default_rng(0).integers(0, 3, (2, 50))
    cells = crossed(Cells(a, size), Cells(b, size))
    assert len(set(zip(a, b, cells.numbers))) == len(set(zip(a, b))) == cells.size
    assert set(cells.numbers) == set(range(cells.size))


@pytest.mark.parametrize(
    "search", [None, BestFirst(direction="backward"), GreedyStepwise(backward=True, ranking=True)]
)
def test_it_finds_the_columns_that_matter(search):
    X, _, _ = labels(300, missing=0)
    y = np.maximum(X.c0.astype(int), X.c2.astype(int))
    assert DecisionTableClassifier(search).fit(X, y).columns_ == ["c0", "c2"]


def test_a_small_table_by_hand():
    X = pd.DataFrame({"sky": pd.Categorical(["sun"] * 4 + [None] * 3, ["sun", "fog"])})
    y = pd.Series(list("aaaabbb"), name="go")
    model = DecisionTableClassifier(show_table=True).fit(X, y)
    queries = pd.DataFrame({"sky": ["sun", None, "fog"]})
    assert_allclose(model.predict_proba(queries), [[4 / 5, 1 / 5], [1 / 4, 3 / 4], [5 / 9, 4 / 9]])
    assert model.to_frame().values.tolist() == [
        ["sky = sun", "a", 4, 0],
        ["sky is missing", "b", 3, 0],
    ]
    bar = "=" * 18
    assert model.describe().split("\n") == [
        *["Decision Table:", "", "Number of training instances: 7", "Number of Rules : 2"],
        *["Non matches covered by Majority class.", "\tBest first.", "\tStart set: no attributes"],
        *["\tSearch direction: forward", "\tStale search after 5 node expansions"],
        *["\tTotal number of subsets evaluated: 1", "\tMerit of best subset found:  100    "],
        *["Evaluation (for feature selection): CV (leave one out) ", "Feature set: 1,2", ""],
        *["Rules:", bar, "sky go  ", bar, "sun a", "?   b", bar, "", ""],
    ]


def test_a_row_without_a_cell_gets_the_mean_or_its_neighbours():
    X = np.array([[0, 0], [0, 9], [9, 0]] * 4)
    y, query = X @ [1.0, 3.0], [[9, 9]]
    assert DecisionTableRegressor().fit(X, y).predict(query) == pytest.approx([12])
    assert DecisionTableRegressor(nearest=True).fit(X, y).predict(query) == pytest.approx([18])


def test_with_folds_a_smaller_cache_scores_more_subsets():
    X, y, _ = labels()
    searches = (BestFirst(direction="both", cache_size=size) for size in (0, 100))
    small, large = (DecisionTableClassifier(own, n_folds=3).fit(X, y) for own in searches)
    assert small._n_evaluated > large._n_evaluated and large._n_evaluated < 2**4


def test_what_cannot_guide_it_is_refused():
    X, y, _ = labels()
    with pytest.raises(pukeko.OptionError, match="BestFirst or GreedyStepwise"):
        DecisionTableClassifier(Ranker()).fit(X, y)
    with pytest.raises(pukeko.OptionError, match="'rmse', 'mae'"):
        DecisionTableRegressor(measure="accuracy").fit(X, y)
