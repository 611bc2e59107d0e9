"""Folds that respect groups and times, outside a learner and inside it."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV, GroupKFold, ShuffleSplit, TimeSeriesSplit
from sklearn.neighbors import KNeighborsClassifier

import pukeko
from pukeko.core.compat.random import JavaRandom
from pukeko.core.data.target import encode_examples
from pukeko.core.data.ties import with_ties
from pukeko.evaluation.folds import cross_validation_folds
from pukeko.functions import LinearRegression
from pukeko.meta import StackingRegressor
from pukeko.simple import IBkClassifier, ZeroRRegressor


@pytest.fixture(scope="module")
def subjects():
    """Five near-equal rows for each subject, and a label that only the subject tells."""
    random = np.random.default_rng(0)
    cells = np.repeat(random.normal(size=(40, 4)), 5, axis=0) + random.normal(0, 0.01, (200, 4))
    frame = pd.DataFrame(cells, columns=list("abcd"))
    labels = np.repeat(random.permutation(["yes", "no"] * 20), 5)
    return frame.assign(subject=np.repeat(np.arange(40), 5), y=labels)


@pytest.fixture(scope="module")
def series():
    days = pd.date_range("2024-01-01", periods=60).repeat(2)
    frame = pd.DataFrame({"day": days, "y": np.arange(120) // 2 + 0.5})
    return frame.sample(frac=1, random_state=0).reset_index(drop=True)


def test_groups_take_the_leak_out(command, subjects, tmp_path):
    subjects.to_csv(path := tmp_path / "t.csv", index=False)

    def accuracy(*flags):
        return json.loads(command("evaluate", path, "-m", "IBk", "--json", *flags))["accuracy"]

    assert accuracy() == 1
    assert 0.3 < accuracy("--group", "subject") < 0.7
    assert accuracy("--group", "subject", "--split", "50") < 0.8
    X, y = subjects.drop(columns="y"), subjects["y"]
    result = pukeko.cross_validate(IBkClassifier(), X, y, groups="subject")
    assert result.accuracy == accuracy("--group", "subject")
    assert "keeping groups together" in str(result) and "Weka:" not in str(result)
    compared = pukeko.compare("IBk", path, groups="subject", runs=1)
    assert compared.summary["mean"][0] == pytest.approx(result.accuracy)


@pytest.mark.parametrize("seed", range(20))
def test_folds_never_part_a_group_or_look_ahead(seed):
    random = np.random.default_rng(seed)
    n, n_folds = int(random.integers(60, 200)), int(random.integers(2, 6))
    groups = np.minimum(random.geometric(0.05, n), 40)
    times = np.maximum(groups + random.integers(0, 4, n), random.integers(0, 9))
    table = encode_examples(np.zeros((n, 1)), random.integers(0, 3, n), None, "classification", "")
    for own_groups, own_times in [(groups, None), (None, times), (groups, times)]:
        tied = with_ties(table, own_groups, own_times)
        folds = cross_validation_folds(tied, n_folds, JavaRandom(seed))
        tested = np.concatenate([fold.test for fold in folds])
        assert len(folds) == n_folds and len(set(tested)) == len(tested)
        assert own_times is not None or len(tested) == n
        for train, test in folds:
            assert len(train) and len(test)
            assert own_groups is None or set(groups[train]).isdisjoint(groups[test])
            assert own_times is None or times[train].max() < times[test].min()


def test_grouped_folds_share_out_the_classes(subjects):
    X, y, groups = subjects[["a"]], subjects["y"], subjects["subject"]
    first, second = (
        pukeko.cross_validate(IBkClassifier(), X, y, groups=groups, seed=seed) for seed in (1, 2)
    )
    assert (pd.crosstab(first.fold, y) == 10).all(axis=None)
    assert (first.fold != second.fold).any()


def test_time_is_tested_in_expanding_windows(series):
    result = pukeko.cross_validate(
        ZeroRRegressor(), series[["day"]], series["y"], folds=5, time="day"
    )
    y = series["y"].to_numpy()
    assert result.rows.tolist() == np.flatnonzero(y > 10).tolist()
    assert result.fold.tolist() == (y[result.rows] // 10 - 1).tolist()
    assert result.predictions.tolist() == (5.0 * (result.fold + 1)).tolist() and result.r2 < 0


def test_the_commands_take_a_time(command, series, tmp_path):
    series.to_csv(path := tmp_path / "t.csv", index=False)
    printed = command("evaluate", path, "-m", "LinearRegression", "--time", "day", "--split", "75")
    assert "only on later rows" in printed and "120 given, 30 tested" in printed
    assert "1 run(s)" in command("compare", path, "-m", "ZeroR", "-m", "M5P", "--time", "day")
    assert "--folds 59" in command(
        "evaluate", path, "-m", "ZeroR", "--time", "day", "--folds", "60", fails=True
    )


@pytest.mark.parametrize(
    ("time", "message"), [(["a", "b", "c"], "labels"), ([1, None, 3], "row 2")]
)
def test_a_time_must_order_every_row(time, message):
    with pytest.raises(pukeko.DataError, match=message):
        pukeko.cross_validate(ZeroRRegressor(), [[1], [2], [3]], [0.5, 1, 2], folds=2, time=time)


def test_groups_reach_the_folds_of_a_tuner(command, subjects, tmp_path):
    subjects.to_csv(path := tmp_path / "t.csv", index=False)
    tuner = 'CVParameterSelection -P "K 1 21 2" -W IBk'
    least_error = {}
    for flag in ("--drop", "--group"):
        command("train", path, "-m", tuner, flag, "subject", "-o", tmp_path / "m")
        model = pukeko.load(tmp_path / "m")
        assert list(model.feature_names_in_) == list("abcd")
        least_error[flag] = model.cv_results_["error"].min()
    assert least_error["--drop"] == 0 and least_error["--group"] > 0.25


def test_and_those_of_a_foreign_search(subjects):
    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 3]})
    wrapped = pukeko.meta.FilteredClassifier(search, filter=pukeko.filters.Normalize())
    shuffled = subjects.sample(frac=1, random_state=0)
    X, y = shuffled[list("abcd")], shuffled["y"]
    assert wrapped.fit(X, y).estimator_.best_score_ > 0.95
    fitted = wrapped.fit(X, y, groups=shuffled["subject"]).estimator_
    assert fitted.best_score_ < 0.75 and fitted.cv is None


def test_stacking_learns_only_from_rows_that_were_tested(series):
    stack = StackingRegressor([LinearRegression()], final_estimator=ZeroRRegressor(), cv=5)
    stack.fit(series[["day"]], series["y"], time="day")
    assert stack.predict(series[["day"]])[0] == series["y"][series["y"] > 10].mean()


def test_any_splitter_whose_test_sets_do_not_overlap(subjects):
    X, y, groups, model = (
        subjects[list("abcd")],
        subjects["y"],
        subjects["subject"],
        IBkClassifier(),
    )
    result = pukeko.cross_validate(model, X, y, folds=GroupKFold(4), groups=groups)
    for number, (_, test) in enumerate(GroupKFold(4).split(X, y, groups)):
        assert np.flatnonzero(result.fold == number).tolist() == test.tolist()
    later = pukeko.cross_validate(model, X, y, folds=TimeSeriesSplit(3).split(X))
    assert later.rows.tolist() == list(range(50, 200)) and later.total == 150
    with pytest.raises(pukeko.OptionError, match="more than once"):
        pukeko.cross_validate(model, X, y, folds=ShuffleSplit(5, test_size=0.5, random_state=0))


def test_stored_folds_are_not_taken_for_grouped_ones(subjects, tmp_path):
    X, y = subjects[list("abcd")], subjects["y"]
    means = [
        pukeko.compare("IBk", data, runs=1, results=tmp_path / "r.db").summary["mean"][0]
        for data in (pukeko.Dataset(X, y), pukeko.Dataset(X, y, groups=subjects["subject"]))
    ]
    assert means[0] == 1 and means[1] < 0.7
