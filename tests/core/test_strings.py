"""What a frame's strings are taken to be: labels, numbers, dates or text."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

import pukeko
from pukeko import filters, meta
from pukeko.core.data.encoding import encode
from pukeko.core.data.target import natural_task
from pukeko.functions import SMO, LinearRegression
from pukeko.simple import NaiveBayes, ZeroRClassifier
from pukeko.trees import J48

DAY = 86_400_000


def encoded(cells):
    table = encode(pd.DataFrame({"x": cells}))
    return table.schema[0].kind, table.columns[0]


@pytest.mark.parametrize(
    ("cells", "kind", "values"),
    [
        (["1.5", "2.5", " "], "numeric", [1.5, 2.5, np.nan]),
        (["-.5", " 2 ", "1e-3", None, "nan"], "numeric", [-0.5, 2, 0.001, np.nan, np.nan]),
        ([1.5, "2.5", ""], "numeric", [1.5, 2.5, np.nan]),
        (["1970-01-02", "1970-01-01T12:00:00", ""], "date", [DAY, DAY / 2, np.nan]),
        (["1970-01-01 01:00+01", "1970-01-02 00:00Z"], "date", [0, DAY]),
        (["1970-01", "1970-02"], "date", [0, 31 * DAY]),
    ],
)
def test_measurements_and_dates_are_read(cells, kind, values):
    assert encoded(cells)[0] == kind
    assert_array_equal(encoded(cells)[1], values)


@pytest.mark.parametrize(
    "cells",
    [
        ["1.1", "1.10", "1.2"],
        ["1", "2", "3"],
        ["1.0", "2.0", "nan"],
        ["007.5", "1.5"],
        ["1.5", "2.5", "many"],
        ["1.5", "1e999"],
        ["2024-01-25", "2024-13-45"],
        ["2024-01-25", "2024-01-25 00:00"],
        ["20240125", "20240126"],
        ["", " "],
        pd.Categorical(["1.5", "2.5"]),
    ],
)
def test_the_others_stay_labels(cells):
    assert_array_equal(encoded(cells)[1], np.arange(len(cells)))
    assert encoded(cells)[0] in ("text", "nominal")


def test_the_kind_is_decided_once_and_remembered():
    x = np.arange(20) + 0.0
    x[0] = 0.5  # the only fraction, which most folds lack
    X = pd.DataFrame({"x": [f"{value:g}" for value in x]})
    assert pukeko.cross_validate(LinearRegression(), X, 2 * x).rmse < 1e-6
    model = LinearRegression().fit(X, 2 * x)
    said = model.predict(pd.DataFrame({"x": ["100", " ", "100.0"]}))
    assert said == pytest.approx([200, 2 * x.mean(), 200])
    with pytest.raises(pukeko.DataError, match="held numbers in training, but row 2 has 'ten'"):
        model.predict(pd.DataFrame({"x": ["1", "ten"]}))


def test_a_target_may_become_numbers_but_never_dates():
    X, sizes, days = [[1], [2], [3]], ["1.5", "2.5", "3.5"], ["2024-01-01"] * 2 + ["2024-01-02"]
    assert LinearRegression().fit(X, np.array(sizes)).predict([[4]]) == pytest.approx([4.5])
    assert (natural_task(sizes), natural_task(days)) == ("regression", "classification")
    assert ZeroRClassifier().fit(X, days).predict([[1]]).tolist() == ["2024-01-01"]


def test_the_strings_of_an_arff_file_are_taken_as_declared(tmp_path):
    path = tmp_path / "rows.arff"
    for rows in ("1.5,a\n2.5,b", "{0 1.5}\n{0 2.5,1 b}"):
        path.write_text(f"@relation r\n@attribute x string\n@attribute y {{a,b}}\n@data\n{rows}\n")
        assert encode(pukeko.read(path).X).schema[0].labels == ("1.5", "2.5")


def passengers(n_rows=60):
    random = np.random.default_rng(0)
    y = random.choice(["no", "yes"], n_rows)
    names = [f"{'Mrs' if own == 'yes' else 'Mr'} Number{k}" for k, own in enumerate(y)]
    age = random.normal(size=n_rows) + (y == "yes")
    return pd.DataFrame({"age": age, "name": names, "fare": random.random(n_rows)}), y


@pytest.mark.parametrize(
    ("cells", "is_text"),
    [
        ([f"n{k}" for k in range(50)], True),
        ([f"n{k}" for k in range(49)], False),
        ([f"n{k % 50}" for k in range(100)], False),
        ([f"n{k}" for k in range(50)] + ["", None] * 50, True),
        (pd.Categorical([f"n{k}" for k in range(50)]), False),
    ],
)
def test_labels_that_nearly_all_differ_are_text(cells, is_text):
    assert encode(pd.DataFrame({"x": cells})).schema[0].is_free_text is is_text


@pytest.mark.parametrize(
    "scheme", ["RandomForest -I 5", "Logistic", "FilteredClassifier -F Normalize -W RandomTree"]
)
def test_learners_ignore_text(scheme):
    X, y = passengers()
    with pytest.warns(pukeko.DataWarning, match="'name' differ from row to row"):
        model = pukeko.from_weka(scheme).fit(X, y)
    without = pukeko.from_weka(scheme).fit(X.drop(columns="name"), y)
    new = X.assign(name="Someone new", age=X["age"] + 0.3)
    for rows in (new, new.to_numpy()):
        assert_array_equal(model.predict_proba(rows), without.predict_proba(new))
    assert model.feature_names_in_.tolist() == ["age", "name", "fare"]


@pytest.mark.filterwarnings("ignore::pukeko.DataWarning")
def test_an_ignored_column_keeps_its_place():
    X, y = passengers()
    importances = meta.RandomForestClassifier(n_estimators=3).fit(X, y).feature_importances_
    assert (importances > 0).tolist() == [True, False, True]
    selected = meta.AttributeSelectedClassifier().fit(X.assign(fare=y == "no"), y)
    assert selected.selector_.get_support().tolist()[1:] == [False, True]
    by_place = meta.FilteredClassifier(filter=filters.Remove("3")).fit(X, y)
    assert by_place.estimator_._schema.names == ["age"]


@pytest.mark.filterwarnings("ignore::pukeko.DataWarning")
def test_a_model_that_ignores_text_and_drops_columns_can_be_loaded(tmp_path):
    X, y = passengers()
    X = X[["age", "fare"]].assign(twice=2 * X["age"], name=X["name"])
    selection = pukeko.from_weka('AttributeSelection -E InfoGainAttributeEval -S "Ranker -N 1"')
    model = meta.FilteredClassifier(filter=selection).fit(X, y)
    pukeko.save(model, tmp_path / "m.pukeko")
    assert_array_equal(pukeko.load(tmp_path / "m.pukeko").predict(X), model.predict(X))


def test_text_alone_is_refused_with_a_scheme_that_reads_it():
    X, y = passengers()
    with pytest.raises(pukeko.DataError, match="No column is left") as caught:
        J48().fit(X[["name"]], y)
    model = pukeko.from_weka(str(caught.value).split("'")[3])
    assert pukeko.cross_validate(model, X[["name"]], y, folds=3).accuracy == 1


@pytest.mark.parametrize("n_rows", [20, 60])
def test_text_reaches_a_text_filter_through_other_steps(n_rows):
    X, y = passengers(n_rows)
    new = X.assign(name=X["name"].str.replace("Number", "New"))
    words = filters.StringToWordVector()
    reader = meta.FilteredClassifier(J48(), filter=words)
    for model in (
        make_pipeline(filters.Remove(["age"]), filters.Normalize(), words, J48()),
        meta.FilteredClassifier(reader, filter=filters.Resample()),
        meta.VoteClassifier([reader, reader, reader, SMO(), NaiveBayes()]),
        meta.Decorate(reader, n_estimators=2),
    ):
        assert model.fit(X, y).score(new, y) == 1


def dated(n_rows=200):
    random = np.random.default_rng(0)
    days, town = random.integers(0, 100, n_rows), random.choice(["a", "b", "c"], n_rows)
    X = pd.DataFrame(
        {
            "day [utc]": pd.Timestamp("2024-01-01") + pd.to_timedelta(days, "D"),
            "town: name": town,
            "remark": [f"note {k}" for k in range(n_rows)],
            "street": pd.Categorical.from_codes(days * 0, range(300)),
        }
    )
    return X, (days > 50) & (town != "b")


def light_gbm():
    return pytest.importorskip("lightgbm").LGBMClassifier(n_estimators=20, verbose=-1, n_jobs=1)


@pytest.mark.filterwarnings("ignore::pukeko.DataWarning")
@pytest.mark.parametrize(
    "make", [lambda: HistGradientBoostingClassifier(max_iter=20), light_gbm, DecisionTreeClassifier]
)
def test_foreign_members_take_dates_and_strings(make):
    X, y = dated()
    X.loc[:3, ["day [utc]", "town: name"]] = None
    model = meta.VoteClassifier([make()]).fit(X, y)
    assert model.score(X, y) > 0.95
    assert len(model.predict(X.assign(**{"town: name": "elsewhere"}))) == len(X)
