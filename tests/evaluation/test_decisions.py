"""Thresholds, costs and calibration, and saying where outputs are not probabilities."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from sklearn import calibration, metrics
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC
from support import LEARNERS, each, example, mixed_table, table_for

import pukeko
from pukeko.core.model.foreign import as_learner

pytestmark = pytest.mark.filterwarnings("ignore::pukeko.FindingWarning")

COSTS = {"yes": {"no": 5}}


def rare_outcomes(n_rows=300):
    X, score = mixed_table(n_rows)
    noise = np.random.default_rng(1).normal(size=n_rows)
    return X, pd.Series(np.where(score + noise > 2, "yes", "no"), name="left")


@pytest.fixture(scope="module")
def result():
    weights = np.resize([1.0, 2.0, 0.5], 300)
    return pukeko.cross_validate(
        pukeko.from_weka("Logistic"), *rare_outcomes(), weights, cost=COSTS
    )


def test_the_table_agrees_with_scikit_learn(result):
    table, scores, is_yes = (
        result.thresholds().iloc[1:],
        result.probabilities[:, 1],
        result.actual == "yes",
    )
    weights = {"sample_weight": result._weights}
    fp_rate, recall, at = metrics.roc_curve(is_yes, scores, drop_intermediate=False, **weights)
    np.testing.assert_allclose(
        table.reset_index()[["fp_rate", "recall", "threshold"]].T, [fp_rate[1:], recall[1:], at[1:]]
    )
    assert table["lift"].iloc[-1] == pytest.approx(1) and table["lift"].iloc[5] > 2


@pytest.mark.parametrize("scheme", ["NaiveBayes", "RandomTree -U -K 4"])
def test_each_line_is_what_that_threshold_scores_with_three_classes(scheme):
    X, score = mixed_table()
    y = pd.qcut(score, 3, ["low", "mid", "high"]).astype(str).mask(X["age"] == 3)
    model, costs = pukeko.from_weka(scheme), {"mid": {"low": 4}, "low": {"high": 2}}
    result = pukeko.cross_validate(model, X, y, np.resize([1, 3], len(y)), cost=costs)
    for threshold, line in result.thresholds("mid")[::7].iterrows():
        decided = result.decided(threshold=threshold, positive="mid")
        assert line["accuracy"] == pytest.approx(decided.accuracy)
        assert line["average_cost"] == pytest.approx(decided.average_cost)
        assert line["true_positives"] == decided.confusion.loc["mid", "mid"]


def test_the_best_threshold_is_short_and_costs_least(result):
    best = result.best_threshold()
    least = result.decided(threshold=best, positive="yes").average_cost
    assert least == pytest.approx(result.thresholds()["average_cost"].min())
    assert len(str(best)) <= 6 and least < result.average_cost and str(best) in str(result)


def test_the_cheapest_class_is_a_threshold_and_changes_no_probability(result):
    cheapest = result.decided()
    assert ((cheapest.predictions == "yes") == (result.probabilities[:, 1] > 1 / 6)).all()
    assert (cheapest.probabilities == result.probabilities).all()
    assert cheapest.log_loss == result.log_loss and "Weka:" not in str(cheapest)


def test_calibration_and_the_cost_curve():
    result = pukeko.cross_validate(pukeko.from_weka("Logistic"), *rare_outcomes())
    is_yes, scores = result.actual == "yes", result.probabilities[:, 1]
    theirs = calibration.calibration_curve(is_yes, scores, n_bins=10)
    np.testing.assert_allclose(result.calibration()[["observed", "predicted"]].T, theirs)
    fp_rate, recall, _ = metrics.roc_curve(is_yes, scores)
    curve = result.cost_curve()
    assert curve.iloc[25] == pytest.approx((0.25 * (1 - recall) + 0.75 * fp_rate).min())
    assert curve.iloc[0] == curve.iloc[-1] == 0


@pytest.mark.parametrize(
    ("of_predict", "of_evaluate"),
    [
        (["--cost", json.dumps(COSTS)], ["--cost", json.dumps(COSTS), "--cheapest"]),
        (["--threshold", 0.2, "--positive", "yes"],) * 2,
    ],
)
def test_predict_decides_as_evaluate_does(command, tmp_path, of_predict, of_evaluate):
    data, model, held = tmp_path / "d.csv", tmp_path / "m.pukeko", tmp_path / "held.csv"
    pukeko.write(pukeko.Dataset(*rare_outcomes()), data)
    command("train", data, "-m", "Logistic", "-o", model)
    plain, decided = (
        pd.read_csv(io.StringIO(command("predict", model, data, "--probabilities", *flags)))
        for flags in ([], of_predict)
    )
    assert decided["probability_yes"].equals(plain["probability_yes"])
    assert (decided["prediction"] == "yes").sum() > (plain["prediction"] == "yes").sum()
    printed = command("evaluate", data, "-m", model, "--json", "--predictions", held, *of_evaluate)
    assert pd.read_csv(held)["prediction"].equals(decided["prediction"])
    assert json.loads(printed)["accuracy"] == (decided["prediction"] == rare_outcomes()[1]).mean()


def test_a_frame_keeps_its_index_and_its_kind_of_label():
    X, y = rare_outcomes()
    model = pukeko.from_weka("Logistic").fit(X, (y == "yes") * 1)
    frame = pukeko.predict_frame(model, X[::-2], probabilities=True, threshold=0.3, positive=1)
    assert frame.index.equals(X[::-2].index)
    assert frame["prediction"].tolist() == ((frame["probability_1"] >= 0.3) * 1).tolist()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["sample:hikes", "--threshold", 0.2], "Name it with --positive"),
        (["sample:hikes", "--threshold", 20, "--positive", "finished"], "at most 1"),
        (["sample:hikes", "--threshold", 0.2, "--positive", "finish"], "Did you mean"),
        (["sample:hikes", "--cheapest"], "give the costs"),
        (["sample:hikes", "--cheapest", "--threshold", 0.2, "--cost", "{}"], "Leave one out"),
        (["sample:diabetes", "--threshold", 0.2], "is numeric"),
        (["sample:diabetes", "--thresholds"], "is numeric"),
        (["sample:hikes", "--measure", "kappa"], "--importance"),
        (["sample:hikes", "--keep", "wind"], "--predictions"),
    ],
)
def test_what_cannot_be_meant_is_refused(command, words, message):
    assert message in command("evaluate", *words, "-m", "ZeroR", fails=True)


@pytest.mark.parametrize(
    ("scheme", "remedy"),
    [
        ("SMO", "-M"),
        ("Bagging -W SMO", "-M"),
        ("Vote -B J48 -B SMO", "-M"),
        ("Vote -R MAJ -B J48", "-R AVG"),
        ("Stacking -M SMO -B J48", "-M"),
        ("IBk", "-K"),
        ("OneR", "Stacking -M Logistic -B OneR"),
        ("MultiClassClassifier -M 3", "-P"),
        ("CostSensitiveClassifier -cost-matrix {} -W Logistic", "--cost"),
        ("MetaCost -cost-matrix {} -W Logistic", "--cost"),
        ("FilteredClassifier -F ClassBalancer", "leave that filter out"),
        ('FilteredClassifier -F "MultiFilter -F ClassBalancer"', "leave that filter out"),
        *((scheme, None) for scheme in ["SMO -M", "Bagging -W SMO -- -M", "AdaBoostM1 -W SMO"]),
        *(
            (scheme, None)
            for scheme in ["Stacking -M Logistic -B OneR", "RandomForest", "IBk -K 5"]
        ),
        *((scheme, None) for scheme in ["FilteredClassifier", "MultiClassClassifier -M 3 -P"]),
    ],
)
def test_what_is_no_probability_names_its_remedy(scheme, remedy):
    said = pukeko.from_weka(scheme)._probability_caveat(3)
    assert said == "" if remedy is None else remedy in said


def test_so_does_a_foreign_classifier():
    def said(model):
        return as_learner(model)._probability_caveat(2)

    assert "CalibratedClassifierCV" in said(SVC()) and not said(LogisticRegression())
    assert "class_weight" in said(LogisticRegression(class_weight="balanced"))


@pytest.mark.filterwarnings("ignore::pukeko.PukekoWarning")
@each([kind for kind in LEARNERS if kind._role == "classifier"])
def test_every_classifier_that_gives_only_0_and_1_says_so(kind):
    X, y = table_for(kind)
    y = y.where(np.arange(len(y)) % 4 > 0, y.to_numpy()[::-1])
    model, n_classes = example(kind), y.nunique()
    said = model._probability_caveat(n_classes)
    is_hard = np.isin(model.fit(X, y).predict_proba(X).round(9), [0, 1]).all()
    assert model._probability_caveat(n_classes) == said
    # A tree that is grown to pure leaves still reports the shares that it saw.
    assert said or not is_hard or hasattr(model, "feature_importances_")


def test_it_is_said_wherever_outputs_serve_as_probabilities():
    smo, hikes = pukeko.from_weka("SMO"), pukeko.sample("hikes")
    result = pukeko.cross_validate(smo, hikes.X, hikes.y, folds=2)
    assert "give it -M" in str(result) and "-M" in result.to_dict()["probability_caveat"]
    uses = [
        *(result.thresholds, result.calibration, result.to_frame),
        lambda: pukeko.predict_frame(smo.fit(hikes.X, hikes.y), hikes.X, probabilities=True),
        lambda: pukeko.predict_frame(smo, hikes.X, cost={}),
        lambda: pukeko.compare(["SMO"], [hikes], runs=1, folds=2, measure="log_loss"),
        lambda: pukeko.from_weka("ThresholdSelector -W SMO").fit(hikes.X, hikes.y),
    ]
    for use in uses:
        with pytest.warns(pukeko.FitWarning, match="not probabilities"):
            use()
