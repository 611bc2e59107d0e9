import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import ensemble, linear_model
from sklearn.model_selection import GroupKFold, KFold, TimeSeriesSplit
from support import blobs, plane

import pukeko
from pukeko import meta
from pukeko.functions import SMO, LinearRegression, Logistic
from pukeko.meta._ensemble.base import Ensemble
from pukeko.simple import IBkClassifier, IBkRegressor, ZeroRClassifier
from pukeko.trees import J48


def test_stacking_with_a_splitter_matches_scikit_learn():
    X, y = plane()
    members = [("ridge", linear_model.Ridge(50)), ("near", IBkRegressor(n_neighbors=3))]
    options = {"final_estimator": linear_model.LinearRegression(), "cv": KFold(4)}
    expected = ensemble.StackingRegressor(members, **options).fit(X, y).predict(X)
    assert_allclose(meta.StackingRegressor(members, **options).fit(X, y).predict(X), expected)


def test_by_time_the_top_learner_sees_only_held_out_rows():
    top = pukeko.from_weka("ZeroR", "regression")
    model = meta.StackingRegressor([LinearRegression()], final_estimator=top, cv=TimeSeriesSplit(4))
    assert model.fit(np.zeros((10, 1)), np.arange(10.0)).predict([[0]]) == np.arange(2, 10).mean()


def test_groups_keep_copies_of_a_row_together():
    X, y = (np.repeat(part, 4, axis=0) for part in blobs(60, spread=50))
    members, groups = [IBkClassifier()], np.repeat(np.arange(60), 4)
    assert meta.MultiSchemeClassifier(members, cv=10).fit(X, y).errors_[0] < 0.05
    grouped = meta.MultiSchemeClassifier(members, cv=GroupKFold(5))
    assert grouped.fit(X, y, groups=groups).errors_[0] > 0.3
    with pytest.raises(pukeko.DataError, match="pass groups"):
        grouped.fit(X, y)


@pytest.mark.parametrize(
    ("rule", "combine"),
    [("average", np.mean), ("minimum", np.min), ("maximum", np.max), ("product", np.prod)],
)
def test_the_rules_of_vote(rule, combine):
    X, y = blobs(n_classes=3)
    model = meta.VoteClassifier([Logistic(), IBkClassifier(n_neighbors=5)], rule=rule).fit(X, y)
    scores = combine([member.predict_proba(X) for member in model.estimators_], axis=0)
    assert_allclose(model.predict_proba(X), scores / scores.sum(axis=1, keepdims=True))


def test_a_code_corrects_a_wrong_member():
    X, y = blobs(n_classes=4, spread=0.05)
    model = meta.MultiClassClassifier(J48(), method="exhaustive_code", decoding="hamming").fit(X, y)
    assert (model.row_separation_, model.correctable_errors_) == (4, 1)
    model._members[2]._answers = 1 - model._members[2]._answers
    assert model.score(X, y) == 1


def test_a_shared_word_is_reported():
    with pytest.warns(pukeko.FitWarning, match="'1', '2' share a code word"):
        meta.MultiClassClassifier(code={2: "01", 0: "10", 1: "01"}).fit(*blobs(n_classes=3))


def test_the_order_of_classes_can_be_declared_or_given():
    X, y = np.arange(30.0)[:, None], np.repeat(["low", "mid", "high"], 10)
    order = ["low", "mid", "high"]
    declared = meta.OrdinalClassClassifier().fit(X, pd.Categorical(y, order, ordered=True))
    given = meta.OrdinalClassClassifier(order=order).fit(X[::-1], y[::-1])
    assert all("low < mid < high" in model.describe() for model in (declared, given))


def test_every_candidate_is_kept():
    grid = {"C": [1e-4, 10], "kernel__exponent": [1, 2]}
    model = meta.CVParameterSelectionClassifier(SMO(), param_grid=grid, cv=3).fit(*blobs())
    results = model.cv_results_
    assert list(results) == ["C", "kernel__exponent", "error"] and len(results) == 4
    assert model.estimator_.C == results["C"][results["error"].idxmin()] == 10


@pytest.mark.parametrize(
    "scheme",
    [
        'AttributeSelectedClassifier -E InfoGainAttributeEval -S "Ranker -N 5" -W NaiveBayes',
        "AttributeSelectedClassifier -W NaiveBayes",
        "FilteredClassifier -F supervised.attribute.Discretize -W NaiveBayes",
        'FilteredClassifier -F "supervised.instance.Resample -Z 500" -W IBk',
        'CVParameterSelection -X 3 -P "S 1 20 20" -W RandomTree',
        "Stacking -X 3 -M Logistic -B IBk -B RandomTree",
    ],
)
def test_on_random_labels_accuracy_stays_at_chance(scheme):
    random = np.random.default_rng(0)
    X, y = random.normal(size=(120, 400)), random.permutation(120) % 2
    X = np.where(X > 0, "up", "down") if "Selected" in scheme else X
    assert pukeko.cross_validate(pukeko.from_weka(scheme), X, y, folds=5).accuracy < 0.6


def test_selecting_before_the_folds_would_show_above():
    random = np.random.default_rng(0)
    X, y = np.where(random.normal(size=(120, 400)) > 0, "up", "down"), random.permutation(120) % 2
    leaky = pukeko.selection.AttributeSelection().fit_transform(X, y)
    assert pukeko.cross_validate(pukeko.from_weka("NaiveBayes"), leaky, y, folds=5).accuracy > 0.7


@pytest.mark.parametrize(
    ("scheme", "message"),
    [
        ('CVParameterSelection -P "C 5 1 3" -W SMO', "empty or endless"),
        ('CVParameterSelection -P "C 1 inf 3" -W SMO', "empty or endless"),
        ('CVParameterSelection -P "C 1 2 1e9" -W SMO', "limit is 100,000"),
        ('CVParameterSelection -P "Z 1 2 2" -W SMO', "no parameter 'Z'"),
        ("AttributeSelectedClassifier -S Ranker", "cannot guide Ranker"),
        ('MetaCost -cost-matrix "[0 a1*2; 1 0]"', "expressions"),
        ('MetaCost -cost-matrix "[0 1; 1 0]"', "2 rows, but there are 20 classes"),
        ("MultiClassClassifier -M 2", "Use a random code"),
    ],
)
def test_refusals_come_before_any_training(scheme, message, monkeypatch):
    monkeypatch.setattr(Ensemble, "_train_member", None)
    with pytest.raises(pukeko.OptionError, match=message):
        pukeko.from_weka(scheme).fit(*blobs(n_classes=20))


def test_a_listed_member_can_be_set_by_name():
    model = meta.VoteClassifier([("svm", SMO()), ("base", ZeroRClassifier())])
    assert model.set_params(estimators__svm__C=3).get_params()["estimators__svm__C"] == 3
