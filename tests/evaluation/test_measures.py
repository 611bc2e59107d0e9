"""The measures that Weka lacks, and the ways of evaluating and searching that use them."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import pukeko
from pukeko.meta import CVParameterSelectionClassifier, MultiSchemeClassifier
from pukeko.simple import IBkClassifier, NaiveBayes, ZeroRClassifier

GRADES = ["low", "mid", "high"]


@pytest.fixture(scope="module")
def rows():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"x": random.normal(size=150), "w": random.integers(1, 4, 150)})
    score = frame["x"] + random.normal(size=150)
    return frame.assign(score=score, grade=pd.cut(score, [-9, 0.3, 1.5, 9], labels=GRADES))


def test_they_agree_with_scikit_learn(rows):
    X, weights, ranks = rows[["x"]], rows["w"], rows["grade"].cat.codes
    result = pukeko.cross_validate(NaiveBayes(), X, rows["grade"], weights)
    said = pd.Categorical(result.predictions, GRADES).codes
    assert [result.balanced_accuracy, result.weighted_kappa, result.log_loss] == pytest.approx(
        [
            metrics.balanced_accuracy_score(ranks, said, sample_weight=weights),
            metrics.cohen_kappa_score(ranks, said, weights="quadratic", sample_weight=weights),
            metrics.log_loss(ranks, result.probabilities, sample_weight=weights),
        ]
    )
    result = pukeko.cross_validate(pukeko.functions.LinearRegression(), X, rows["score"], weights)
    expected = metrics.r2_score(rows["score"], result.predictions, sample_weight=weights)
    assert result.r2 == pytest.approx(expected) and "R squared" in str(result)


def test_a_sheet_can_give_weights_and_an_order(command, rows, tmp_path):
    rows[["x", "grade", "w"]].to_csv(path := tmp_path / "t.csv", index=False)
    evaluate = ["evaluate", path, "-m", "NaiveBayes", "--weight", "w", "--json"]
    order = [word for grade in GRADES for word in ("--order", grade)]
    assert json.loads(command(*evaluate))["weighted_kappa"] is None
    printed = json.loads(command(*evaluate, *order))
    expected = pukeko.cross_validate(NaiveBayes(), rows[["x"]], rows["grade"], rows["w"])
    assert printed["classes"] == GRADES and printed["total"] == rows["w"].sum()
    assert printed["weighted_kappa"] == pytest.approx(expected.weighted_kappa)
    assert "lacks 'high'" in command(*evaluate, *order[:4], fails=True)
    compare = ["compare", path, "-m", "ZeroR", "--target", "grade", "--measure", "weighted_kappa"]
    assert "--order" in command(*compare, fails=True)


def test_a_saved_model_is_evaluated_as_it_is(command, rows, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    old, new = rows[:100], rows[100:]
    old[["x", "grade"]].to_csv("old.csv", index=False)
    new[["grade", "w", "x"]].to_csv("new.csv", index=False)
    command("train", "old.csv", "-m", "J48", "-o", "tree")
    printed = json.loads(command("evaluate", "new.csv", "-m", "tree", "--weight", "w", "--json"))
    model = pukeko.load("tree")
    assert printed["accuracy"] == pytest.approx(model.score(new, new["grade"], new["w"]))
    result = pukeko.evaluate_fitted(model, new, new["grade"])
    assert result.accuracy == model.score(new, new["grade"])
    assert "trained already" in command(
        "evaluate", "new.csv", "-m", "tree", "--folds", "3", fails=True
    )


@pytest.mark.parametrize(("measure", "best"), [("log_loss", 31), ("recall", 1)])
def test_a_search_follows_its_measure(rows, measure, best):
    tuner = CVParameterSelectionClassifier(IBkClassifier(), ranges=["K 1 31 2"], measure=measure)
    tuner.set_params(positive="mid").fit(rows[["x"]], rows["grade"])
    assert tuner.best_params_ == {"n_neighbors": best}
    chosen = pukeko.cross_validate(IBkClassifier(n_neighbors=best), rows[["x"]], rows["grade"])
    figure = chosen.log_loss if measure == "log_loss" else chosen.by_class["recall"]["mid"]
    assert tuner.cv_results_.set_index("n_neighbors")[measure][best] == pytest.approx(figure)


def test_costs_can_choose_a_learner(rows):
    members, X, y = [NaiveBayes(), ZeroRClassifier()], rows[["x"]], rows["grade"]
    assert MultiSchemeClassifier(members, cv=3).fit(X, y).best_index_ == 0
    costs = {"low": {"mid": 50, "high": 50}}
    assert MultiSchemeClassifier(members, cv=3, cost=costs).fit(X, y).best_index_ == 1


def test_train_prints_what_a_search_tried(command, tmp_path):
    search = 'CVParameterSelection -P "R 0.1 10 3 L" -measure log_loss -X 3 -W Logistic'
    printed = command("train", "sample:iris", "-m", search, "-o", tmp_path / "m")
    tried = printed[printed.index("log_loss", printed.index("ridge")) :].split()[1:7:2]
    assert tried == ["0.1", "1.0", "10.0"]
