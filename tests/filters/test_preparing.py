"""The filters with which Auto takes a table as it is."""

import zipfile

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse, stats
from sklearn.pipeline import make_pipeline

import pukeko
from pukeko.filters import MultiFilter, RemoveIds, ScreenColumns, Soften, TargetScores
from pukeko.meta import FilteredClassifier


def noise(n_rows=600, seed=0):
    """Labels and words that have nothing to do with the target."""
    random = np.random.default_rng(seed)
    words = [" ".join(f"w{k}" for k in random.integers(0, 900, 6)) for _ in range(n_rows)]
    X = pd.DataFrame({"shop": [f"s{k}" for k in random.integers(0, 250, n_rows)], "note": words})
    return X, random.normal(size=n_rows)


@pytest.mark.parametrize("curve", ["log", "ranks"])
def test_soften_pulls_in_a_long_tail_and_keeps_the_order(curve):
    X = np.sort(np.exp(2 * np.random.default_rng(0).normal(size=(500, 1))), axis=0)
    soft = Soften(curve=curve).fit_transform(X)[:, 0]
    assert (np.diff(soft) >= 0).all() and stats.skew(soft) < stats.skew(X[:, 0]) / 3
    assert (soft.mean(), soft.std()) == pytest.approx((0, 1))


def test_soften_marks_gaps_and_indicates_labels():
    X = pd.DataFrame({"age": [1, 2, 3, np.nan], "sky": ["sun", "fog", None, "sun"]})
    soft = Soften(curve="straight").fit_transform(X)
    assert soft.round(2).to_dict("list") == {
        "age": [-1.41, 0, 1.41, 0],
        "age is missing": [0, 0, 0, 1],
        "sky=sun": [1, 0, 0, 1],
        "sky=fog": [0, 1, 0, 0],
    }


def test_a_line_through_ramps_follows_a_curve():
    X = np.linspace(-2, 2, 200)[:, None]
    model = pukeko.from_weka(
        'FilteredClassifier -F "Soften -ramps 8" -W LinearRegression', "regression"
    )
    assert model.fit(X, X[:, 0] ** 2).score(X, X[:, 0] ** 2) > 0.99


@pytest.mark.parametrize("step", [TargetScores(), MultiFilter([TargetScores()])])
def test_a_training_rows_scores_do_not_hold_its_target(step):
    X, y = noise()
    X["shop"] = [f"s{row // 3}" for row in range(len(X))]  # the rarest labels that get a score
    held_out, seen = step.fit_transform(X, y), step.transform(X)
    for name in "shop: score", "note: word score":
        assert (
            abs(np.corrcoef(held_out[name], y)[0, 1])
            < 0.12
            < 0.5
            < np.corrcoef(seen[name], y)[0, 1]
        )


def test_so_a_pipeline_is_not_misled():
    (X, y), (new, _) = noise(), noise(seed=1)
    model = make_pipeline(TargetScores(), pukeko.from_weka("LinearRegression")).fit(X, y)
    assert model.predict(new).std() < 0.2


@pytest.mark.parametrize("tie", ["groups", "time"])
def test_rows_that_are_tied_do_not_score_each_other(tie):
    subjects = np.repeat(np.arange(60), 5)
    X, y = pd.DataFrame({"subject": subjects.astype(str)}), np.where(subjects % 2, "odd", "even")
    model = FilteredClassifier(pukeko.from_weka("J48"), filter=TargetScores())
    assert model.fit(X, y).score(X, y) == 1
    assert len(model.fit(X, y, **{tie: subjects}).estimator_.to_frame()) == 1


def test_a_labels_score_is_its_shrunken_mean():
    X, y = pd.DataFrame({"shop": ["a"] * 30 + ["b"] * 10}), ["yes"] * 30 + ["no"] * 10
    new = pd.DataFrame({"shop": ["a", "b", None]})
    scores = TargetScores(most_labels=1).fit(X, y).transform(new)
    assert_allclose(scores, [[-0.25 * 30 / 40, 30], [0.75 * 10 / 20, 10], [0, 0]])


def test_a_file_has_no_text_in_which_no_word_recurs(tmp_path):
    X, y = noise(100)
    X["mail"] = [f"person{k}@host{k}" for k in range(100)]
    model = pukeko.from_weka("FilteredClassifier -F TargetScores -W M5P", "regression").fit(X, y)
    pukeko.save(model, tmp_path / "model.pukeko")
    assert_allclose(pukeko.load(tmp_path / "model.pukeko").predict(X), model.predict(X))
    with zipfile.ZipFile(tmp_path / "model.pukeko") as file:
        assert b"person" not in file.read("model.json")


def test_a_counter_is_an_id_in_every_fold():
    X = pd.DataFrame({"n": np.arange(100), "x": np.random.default_rng(0).normal(size=100)})
    y = np.repeat(["a", "b"], 50)  # a sorted file
    with pytest.warns(pukeko.FindingWarning):
        result = pukeko.cross_validate(FilteredClassifier(filter=RemoveIds()), X, y)
    assert result.accuracy < 0.7


def test_a_rare_label_does_not_give_away_its_target():
    X = pd.DataFrame({"who": [*"abc" * 10, "d", "e", "e"]})
    pay = [*[1.5, 2.5, 4.5] * 10, 90.5, 70.5, 80.5]
    scores = TargetScores(most_labels=2).fit(X, pay).transform(X)["who: score"]
    assert (scores[:30] != 0).all() and (scores[30:] == 0).all()


def test_a_count_of_later_rows_is_not_learnt_from():
    shops = np.concatenate([np.repeat(np.arange(20), 10), np.arange(20, 220)])
    X, y = pd.DataFrame({"shop": [f"s{k}" for k in shops]}), np.where(shops < 20, "big", "small")
    model = FilteredClassifier(pukeko.from_weka("J48"), filter=TargetScores())
    assert len(model.fit(X, y).estimator_.to_frame()) > 1
    assert (
        "rows" not in model.fit(X, y, time=shops).estimator_.to_frame().to_csv().partition("\n")[2]
    )


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_screening_keeps_the_strongest_correlations_of_either_sign(form):
    random = np.random.default_rng(0)
    X, weights = random.normal(size=(50, 6000)), random.integers(1, 4, 50)
    y = X[:, 5999] - X[:, 3]
    copies = np.repeat(np.column_stack([y, X]), weights, axis=0)
    strengths = np.abs(stats.zscore(copies[:, 0]) @ stats.zscore(copies[:, 1:]))
    kept = ScreenColumns(n_columns=9).fit(form(X * 1e200), y, weights).get_feature_names_out()
    assert kept.tolist() == [f"x{j}" for j in np.sort(np.argsort(-strengths)[:9])]
    assert {"x3", "x5999"} <= set(kept)


def test_screening_reads_labels_and_gaps():
    y = np.arange(90) % 3
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(90, 5))).add_prefix("noise")
    X["middle"] = pd.Categorical.from_codes(np.where(y == 1, 1, np.arange(90) % 2 * 2), list("abc"))
    X["gappy"], X["flat"] = np.where(np.arange(90) % 4, 1000 + y, np.nan), 7.1
    assert ScreenColumns(n_columns=2).fit_transform(X, y).columns.tolist() == ["middle", "gappy"]
