"""An order of the classes that nobody gave carries no meaning."""

import re
import shlex

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.pipeline import make_pipeline

import pukeko
from pukeko.filters import Normalize
from pukeko.meta import (
    CostSensitiveClassifier,
    MetaCost,
    MultiClassClassifier,
    OrdinalClassClassifier,
    ThresholdSelector,
)
from pukeko.simple import NaiveBayes, ZeroRClassifier

X = pd.DataFrame({"x": np.arange(12.0) + 0.5})
RISKS = pd.Series(["good", "good", "bad"] * 4, name="risk")
GRADES = pd.Series(["mid"] * 4 + ["low"] * 4 + ["high"] * 4, name="grade")


def in_file(y, path):
    pukeko.write(X.assign(**{y.name: y}), path)
    return pukeko.read(path).y


@pytest.fixture(params=["strings", "list", "category", "csv", "arff, recast"])
def unordered(request, tmp_path):
    return {
        "strings": lambda y: y,
        "list": list,
        "category": lambda y: y.astype("category"),
        "csv": lambda y: in_file(y, tmp_path / "rows.csv"),
        "arff, recast": lambda y: (
            in_file(as_listed(y), tmp_path / "rows.arff").astype(str).astype("category")
        ),
    }[request.param]


def as_listed(y, ordered=False):
    return y.astype(pd.CategoricalDtype(y.unique(), ordered))


@pytest.mark.parametrize(
    ("model", "y"),
    [
        (CostSensitiveClassifier(cost="[0 1; 5 0]"), RISKS),
        (MetaCost(cost=[[0, 1], [5, 0]]), RISKS),
        (ThresholdSelector(positive="first"), RISKS),
        (OrdinalClassClassifier(), GRADES),
        (MultiClassClassifier(code="[1 0; 0 1; 1 1]"), GRADES),
    ],
)
def test_what_needs_an_order_is_refused_without_one(model, y, unordered, tmp_path):
    with pytest.raises(pukeko.OptionError, match="declare no order"):
        model.fit(X, unordered(y))
    for given in (as_listed(y, ordered=True), in_file(as_listed(y), tmp_path / "given.arff")):
        assert model.fit(X[::-1], given[::-1])._target.texts == tuple(y.unique())


@pytest.mark.parametrize(
    "y", [[1, 1, 0] * 4, [True, True, False] * 4, pd.Categorical([7, 7, 3] * 4)]
)
def test_numbers_have_their_own_order(y):
    assert CostSensitiveClassifier(cost="[0 5; 1 0]").fit(X, y).predict(X)[0] == min(y)


def test_what_means_the_same_in_every_order_is_accepted():
    assert CostSensitiveClassifier(cost="[0 2; 2 0]").fit(X, RISKS).predict(X)[0] == "good"
    assert MultiClassClassifier(code=np.eye(3)).fit(X, GRADES).score(X, GRADES) > 0.9
    assert len(OrdinalClassClassifier().fit(X, RISKS).estimators_) == 1


def advice(scheme, y):
    with pytest.raises(pukeko.OptionError) as caught:
        pukeko.from_weka(scheme).fit(X, y)
    return str(caught.value)


def pasted(name, words, y):
    """As inside the quotes of --model."""
    (scheme,) = shlex.split(f"'{name} {words}'")
    return pukeko.from_weka(scheme).fit(X, y)


def test_the_advice_works_when_pasted():
    y = RISKS.replace({"bad": "won't pay"})
    message = advice('CostSensitiveClassifier -cost-matrix "[0 1; 5 0]"', y)
    first, second = (
        pasted("CostSensitiveClassifier", words, y).cost_matrix_
        for words in re.findall("-cost-matrix .*", message)
    )
    assert first.loc["won't pay", "good"] == second.loc["good", "won't pay"] == 5

    words = re.search("-code .*", advice('MultiClassClassifier -code "[1 0; 0 1; 1 1]"', GRADES))[0]
    model = pasted("MultiClassClassifier", words, GRADES)
    assert model.code_.loc["low"].tolist() == [0, 1] and "low" in pukeko.to_weka(model)

    words = re.search("-order .*", advice("OrdinalClassClassifier", GRADES))[0]
    assert "high < low < mid" in pasted("OrdinalClassClassifier", words, GRADES).describe()

    words = re.search(r"-label \w+$", advice("ThresholdSelector -C 1", RISKS))[0]
    assert pasted("ThresholdSelector", words, RISKS).positive_class_ == "good"


def test_the_commands_refuse_costs_for_csv_but_wekas_takes_them(command, tmp_path):
    in_file(RISKS, path := tmp_path / "rows.csv")
    message = command("evaluate", path, "-m", "ZeroR", "--cost", "[0 1; 5 0]", fails=True)
    words = shlex.split(re.findall("--cost .*", message)[-1])
    assert re.search(r"Total Cost +20\b", command("evaluate", path, "-m", "ZeroR", *words))
    said = command("weka", "ZeroR", "-t", path, "-m", "[0 1; 5 0]")
    assert re.search(r"Total Cost +20\b", said) and "a = good" in said


def test_the_order_reaches_a_learner_inside_a_pipeline():
    model = make_pipeline(Normalize(), CostSensitiveClassifier(cost="[0 1; 5 0]"))
    result = pukeko.cross_validate(model, X, as_listed(RISKS, ordered=True), folds=2)
    assert set(result.predictions) == {"bad"}


@pytest.mark.parametrize("model", [NaiveBayes(), ZeroRClassifier()])
def test_results_have_the_columns_of_predict_proba(model, unordered):
    y, costs = unordered(GRADES), {"high": {"mid": 7}}
    result = pukeko.evaluate_test(model, X, y, X, y, cost=costs)
    model.fit(X, y)
    assert_array_equal(result.classes, model.classes_)
    assert result.probabilities == pytest.approx(model.predict_proba(X))
    assert_array_equal(result.predictions, model.predict(X))
    assert_array_equal(result.classes[result.probabilities.argmax(axis=1)], result.predictions)
    assert list(result.actual) == list(y)
    assert result.total_cost == result.incorrect + 6 * result.confusion.loc["high", "mid"]
    assert list(pukeko.cross_validate(model, X, y, folds=2).classes) == ["high", "low", "mid"]


def test_sorting_the_classes_changes_no_figure():
    y = GRADES.iloc[np.r_[0:11, 0]].reset_index(drop=True).where(X.index != 5)
    listed = y.astype(pd.CategoricalDtype(["mid", "low", "high"]))
    one, other = (pukeko.cross_validate(NaiveBayes(), X, own, folds=3) for own in (y, listed))
    pd.testing.assert_frame_equal(one.by_class, other.by_class.sort_index())
    assert one.relative_absolute_error == pytest.approx(other.relative_absolute_error)
