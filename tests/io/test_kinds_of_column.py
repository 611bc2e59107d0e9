"""What a column of a sheet is taken for, in each format, and what it is not taken for."""

import numpy as np
import pandas as pd
import pytest

import pukeko

pytestmark = pytest.mark.filterwarnings("ignore::pukeko.DataWarning")


@pytest.fixture(params=["csv", "xlsx", "parquet"])
def reread(request, tmp_path):
    def reread(columns, **options):
        frame, path = pd.DataFrame(columns), tmp_path / f"t.{request.param}"
        frame = frame if "y" in frame else frame.assign(y=np.resize(["a", "b"], len(frame)))
        write = {"csv": frame.to_csv, "xlsx": frame.to_excel, "parquet": frame.to_parquet}
        write[request.param](path, index=False)
        return pukeko.read(path, **options)

    return reread


@pytest.mark.parametrize(
    ("cells", "mark"), [([-200.0, 1.5], "-200"), ([-9.999, 1.5], "-9.999"), (["zz", "b"], "zz")]
)
def test_a_given_mark_is_missing(reread, cells, mark):
    assert reread({"x": cells}, missing=mark).X["x"].isna().tolist() == [True, False]


def test_a_given_mark_is_missing_in_arff_too(saved):
    text = "@relation r\n@attribute x real\n@attribute y {a,no}\n@data\n-9.0,a\n2,no\n"
    data = pukeko.read(saved(text, name="t.arff"), missing=[-9, "no"])
    assert data.X["x"].isna().tolist() == [True, False] and data.y.isna().tolist() == [False, True]


def test_per_cent(reread):
    assert reread({"x": ["10%", "12,5 %", "0", "0,7%"]}).X["x"].tolist() == [0.1, 0.125, 0, 0.007]


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        ([20231001, 20231113], "2023-10-01"),
        (["2024-01", "2024-02"], "2024-01-01"),
        (["Jan 2015", "March 2015"], "2015-01-01"),
        (["2000Q2", "2000Q3"], "2000-04-01"),
        (["2024-01-25 10:30:00+01"] * 2, "2024-01-25 09:30"),
        (["15-Mar-70", "15-Mar-68"], "1970-03-15"),
        (["15/03/68", "15/03/70"], "2068-03-15"),
    ],
)
def test_dates(reread, cells, first):
    assert reread({"order date": cells}).X["order date"][0] == pd.Timestamp(first)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("price", [20231001, 20231113]),
        ("date", [20231001, 20231399]),
        ("season", ["2011-12", "2012-13"]),
        ("date", ["2024-01", "2024-01-01"]),
        ("version", ["1.2.10", "1.2.11"]),
        ("doors", ["2", "3", "4", "5more"]),
        ("genes", ["Aa", "aa", "AA"]),
        ("genes", ["AaBb", "aabb"]),
        ("key", ["9007199254740992", "9007199254740993"]),
    ],
)
def test_what_only_looks_like_something_else_stays(reread, name, cells):
    assert reread({name: cells}).X[name].tolist() == cells


def test_a_target_does_not_become_months(reread):
    assert reread({"x": [1, 2], "y": ["2024-01", "2024-02"]}).y.tolist() == ["2024-01", "2024-02"]


def test_spellings_become_the_commonest(reread):
    cells = ["YES", "Yes", "no", "Yes", "yes."]
    assert reread({"x": range(5), "y": cells}).y.tolist() == ["Yes", "Yes", "no", "Yes", "Yes"]
    assert reread({"x": cells}, labels="x").X["x"].tolist() == cells


@pytest.mark.parametrize("name", ["customer_id", "PassengerId", "ID", "Order No.", "row"])
def test_an_id_is_no_predictor_unless_asked_for(reread, name):
    columns = {name: range(100, 120), "x": [1.5, 2] * 10}
    with pytest.warns(pukeko.DataWarning, match="is an id.*--numbers"):
        assert list(reread(columns).X) == ["x"]
    assert list(reread(columns, numbers=name).X) == [name, "x"]


def test_other_columns_that_count_or_repeat_are_predictors(reread):
    counting = {name: range(2000, 2020) for name in ["year", "dose", "acid", "heat index"]}
    columns = {**counting, "store_id": [1, 2] * 10, "NO": np.arange(20) ** 2}
    assert list(reread(columns).X) == list(columns)


def test_free_text_comes_as_strings(reread):
    X = reread({"name": [f"Ms {i}" for i in range(60)], "port": ["S", "Q"] * 30}).X
    assert X["name"].dtype != "category" and X["port"].dtype == "category"


def test_parquets_codes_stay_labels(tmp_path):
    frame = pd.DataFrame({"code": ["1", "2"], "size": ["1.5", " "], "y": ["a", "b"]})
    frame.to_parquet(tmp_path / "t.parquet")
    X = pukeko.read(tmp_path / "t.parquet").X
    assert X["code"].tolist() == ["1", "2"] and X["size"].dropna().tolist() == [1.5]


def test_wekas_quotes(read):
    data = read("c,y\n'light blue',a\n'red, dark',b\n'it\\'s',?\n")
    assert data.X["c"].tolist() == ["light blue", "red, dark", "it's"]
    assert read("c,y\n'90s,a\n'ok',b\n").X["c"].tolist() == ["'90s", "'ok'"]


@pytest.mark.parametrize(("tick", "other"), [("Y", "blank"), ("1", "0")])
@pytest.mark.parametrize("stream", [[], ["--stream"]])
def test_one_class_and_blanks(command, saved, tmp_path, tick, other, stream):
    path = saved("x,y\n" + f"1,{tick}\n5,\n" * 10)
    train = ["train", path, "-m", "NaiveBayes", "-o", tmp_path / "m", *stream]
    assert f"--blank {other}" in command(*train, fails=True)
    command(*train, "--blank", other)
    model = pukeko.load(tmp_path / "m")
    test = pukeko.read(path, like=model)
    assert list(map(str, test.y[:2])) == list(map(str, model.predict(test.X)[:2])) == [tick, other]


def test_wekas_command_line_takes_a_sheet_as_given(command, saved):
    rows = "".join(f"{i},{i % 3},{'Yes' if i % 2 else 'yes'}\n" for i in range(12))
    printed = command("weka", "weka.classifiers.bayes.NaiveBayes", "-t", saved("id,x,y\n" + rows))
    assert "\nid" in printed and "a = yes" in printed and "b = Yes" in printed
