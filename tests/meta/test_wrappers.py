"""RandomSubSpace, the search for a number of rounds, and the thin wrappers."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.model_selection import KFold
from support import blobs, mixed_table

import pukeko
from pukeko import meta
from pukeko.bayes import NaiveBayesUpdateable
from pukeko.core.compat.random import JavaRandom
from pukeko.core.compat.sampling import resample
from pukeko.core.data.schema import Schema
from pukeko.core.table import Table
from pukeko.filters import RandomProjection
from pukeko.selection import AttributeSelection, WrapperSubsetEval
from pukeko.simple import IBkRegressor, NaiveBayes


def test_a_subspace_is_the_mean_of_members_on_their_own_columns():
    X, y = blobs(n_columns=7, n_classes=3)
    model = meta.RandomSubSpaceClassifier(NaiveBayes(), n_estimators=4).fit(X, y)
    subsets = model.estimators_features_
    assert subsets.shape == (4, 4) and len(np.unique(np.sort(subsets), axis=0)) > 1
    own = [NaiveBayes().fit(X[:, subset], y).predict_proba(X[:, subset]) for subset in subsets]
    assert_allclose(model.predict_proba(X), np.mean(own, axis=0))


@pytest.mark.parametrize(
    "scheme",
    [
        "LogitBoost -I {} -H 0.5",
        "AdaBoostM1 -I {}",
        "MultiBoostAB -I {} -committee-size 2",
        "AdditiveRegression -I {}",
        "MultilayerPerceptron -N {}",
        "FilteredClassifier -W LogitBoost -- -I {}",
    ],
)
def test_the_figure_after_each_round_is_that_of_a_model_of_so_many(scheme):
    (X, y), folds, base = blobs(90, spread=3), KFold(3), pukeko.from_weka(scheme.format(6))
    is_classifier = base._role == "classifier"
    kind = meta.IterativeClassifierOptimizer if is_classifier else meta.IterativeRegressorOptimizer
    model = kind(base, cv=folds).fit(X, y)
    assert len(model.scores_) >= 6 and model.best_n_rounds_ == np.argmin(model.scores_)
    for n_rounds in (1, 3, 5):
        alone = pukeko.cross_validate(pukeko.from_weka(scheme.format(n_rounds)), X, y, folds=folds)
        assert model.scores_[n_rounds] == pytest.approx(alone.rmse)


def test_the_search_waits_no_longer_than_its_patience():
    X, y = blobs(90)
    model = meta.IterativeClassifierOptimizer(meta.LogitBoost(n_estimators=10**6), patience=4, cv=3)
    model.fit(X, y)
    assert len(model.scores_) == model.best_n_rounds_ + 5
    assert len(model.estimator_.estimators_) == model.best_n_rounds_


@pytest.mark.parametrize("method", ["one_vs_all", "exhaustive_code", "one_vs_one"])
def test_a_stream_reaches_every_two_class_problem(method):
    X, score = mixed_table()
    X, y = X[["sky", "windy"]], pd.qcut(score, 4, list("abcd"))
    whole = meta.MultiClassClassifier(NaiveBayes(), method=method).fit(X, y)
    streamed = meta.MultiClassClassifierUpdateable(NaiveBayesUpdateable(), method=method)
    for rows in np.array_split(np.arange(len(y)), 5):
        streamed.partial_fit(X.iloc[rows], y.iloc[rows])
    assert_allclose(streamed.predict_proba(X), whole.predict_proba(X))


def test_a_mapped_model_takes_what_it_cannot_match_as_missing():
    X, score = mixed_table()
    y = np.where(score > 1, "high", "low")
    model = meta.InputMappedClassifier(NaiveBayes(), ignore_case=True).fit(X, y)
    other = X.drop(columns="age").rename(columns={"size": "SIZE"}).assign(windy=1.5)
    with pytest.warns(pukeko.DataWarning, match="'age', 'windy'"):
        got = model.predict_proba(other)
    assert_allclose(got, NaiveBayes().fit(X, y).predict_proba(X.assign(age=np.nan, windy=None)))
    tested = pukeko.evaluate_test(model, X, y, X[:3], ["high", "low", "new"])
    assert tested.total == 2 and tested.ignored == 1


@pytest.mark.parametrize("distribution", ["sparse", "signs", "gaussian"])
def test_a_projection_keeps_distances_in_proportion(distribution):
    X, _ = blobs(20, 30)
    projected = RandomProjection(n_components=2000, distribution=distribution).fit_transform(X)
    lengths = np.linalg.norm(projected - projected[0], axis=1) / np.sqrt(2000)
    assert_allclose(lengths, np.linalg.norm(X - X[0], axis=1), rtol=0.1)


def with_target_second(tmp_path):
    X, y = blobs(n_columns=3)
    frame = pd.DataFrame({"a": X[:, 0], "y": y.astype(str), "b": X[:, 1], "c": X[:, 2]})
    pukeko.write(frame, tmp_path / "second.arff")
    return pukeko.read(tmp_path / "second.arff", target="y")


@pytest.mark.parametrize(
    ("first", "second", "left"),
    [
        ("AllFilter", "2-3", ["a", "c"]),  # a y b c
        ("AttributeSelection -E InfoGainAttributeEval -S Ranker", "1-3", []),  # three, and then y
        ("Remove -V -R 4,1,3,2", "2", ["c", "b"]),  # c a b y
        ("Remove -V -R 2,4,1", "2", ["a"]),  # y c a
    ],
)
def test_a_range_counts_the_target_where_the_last_filter_left_it(first, second, left, tmp_path):
    data = with_target_second(tmp_path)
    both = pukeko.from_weka(f'MultiFilter -F "{first}" -F "Remove -R {second}"')
    assert both.fit(data.X, data.y).get_feature_names_out().tolist() == left


def test_a_wrapper_selects_on_a_resample_and_the_learner_keeps_the_weights():
    X, y = blobs(n_columns=4, spread=3)
    weights = np.random.default_rng(0).exponential(size=len(y))
    random = JavaRandom(1)
    random.doubles(10)
    drawn = resample(Table(X, Schema.of_array(4), weights=weights), random).rows
    judge = WrapperSubsetEval(NaiveBayes())
    model = meta.AttributeSelectedClassifier(NaiveBayes(), evaluator=judge).fit(X, y, weights)
    expected = AttributeSelection(judge).fit(X[drawn], y[drawn])
    assert model.selector_.scores_.to_dict() == expected.scores_.to_dict()
    kept = X[:, expected.get_support()]
    assert_allclose(model.predict_proba(X), NaiveBayes().fit(kept, y, weights).predict_proba(kept))


def test_boosting_from_the_prior_starts_from_its_very_bits():
    y = np.repeat([0, 1, 2], [50, 31, 8])
    X = y[:, None] * 1.0
    boost = meta.LogitBoost(IBkRegressor(window=1), n_estimators=1, start_from_prior=True)
    responses = [member._rows.y[-1] for member in boost.fit(X, y).estimators_]
    assert responses == [-1 / (1 - 51 / 92), -1 / (1 - 32 / 92), 3.0]
