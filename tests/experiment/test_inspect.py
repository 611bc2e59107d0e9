"""What `inspect` shows of a table, in Python, in a terminal and on a page."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import pukeko
from pukeko import ColumnSummary

SHEET = """id,size,colour,seen,y
1,1.5,red,2024-01-02,no
2,2.5,Red,2024-01-03,no
3,,red,2024-01-04,no
4,3.5,blue,2024-01-05,yes
5,2.5,blue,2024-01-06,yes
6,2.5,red,2024-01-07,no
7,2.5,red,2024-01-08,no
8,2.5,,2024-01-09,
"""


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "sheet.csv").write_text(SHEET)
    return tmp_path / "sheet.csv"


@pytest.mark.filterwarnings("error")
def test_it_tells_how_each_column_was_read(sheet):
    seen = pukeko.inspect(sheet)
    first, last = pd.Timestamp("2024-01-02"), pd.Timestamp("2024-01-09")
    assert seen.columns == (
        ColumnSummary(
            "size", "numbers", 1, 3, 1.5, 3.5, pytest.approx(2.5), pytest.approx(3**-0.5)
        ),
        ColumnSummary("colour", "labels", 1, 2, commonest=(("red", 5), ("blue", 2))),
        ColumnSummary("seen", "dates", 0, 8, first, last),
        ColumnSummary("y", "labels", 1, 2, commonest=(("no", 5), ("yes", 2))),
    )
    assert seen.left_out == ("id",)
    assert ["is an id" in seen.notes[0], "'Red' count as 'red'" in seen.notes[1]] == [True, True]
    assert seen.classes["share"].to_dict() == {"no": 5 / 7, "yes": 2 / 7}


def test_the_command_prints_it_and_takes_the_options_of_reading(command, sheet):
    assert "colour  labels   1 (12%)         2  red (5), blue (2)" in command("inspect", sheet)
    printed = json.loads(command("inspect", sheet, "--json", "--target", "size", "--drop", "y"))
    assert (printed["task"], printed["left_out"]) == ("regression", ["y", "id"])
    assert printed["columns"][1]["low"] == "2024-01-02T00:00:00"


def test_data_in_any_form_gives_the_same():
    iris = pukeko.sample("iris")
    frame, expected = iris.X.assign(**{"class": iris.y}), pukeko.inspect(iris).columns
    assert pukeko.inspect(frame).columns == pukeko.inspect(iris.X, iris.y).columns == expected
    assert pukeko.inspect(frame.iloc[:, [4, 0, 1, 2, 3]], target="class").columns == expected
    assert pukeko.inspect(iris, drop=[expected[0].name]).columns == expected[1:]
    assert pukeko.inspect(iris.X[::-1], iris.y.to_numpy()).classes["rows"].tolist() == [50] * 3


def test_sparse_data_counts_its_zeros():
    X, y = np.array([[0, 1, 0], [2, np.nan, 0], [0, -3, 0], [4, 5, 0]]), [0.5, 1, 2, 3]
    dense, thin = (pukeko.inspect(form(X), y) for form in (np.array, sparse.csr_matrix))
    for one, other in zip(dense.columns, thin.columns, strict=True):
        assert one == replace(other, mean=pytest.approx(other.mean), std=pytest.approx(other.std))
    assert thin.histogram("x0").counts.sum(axis=1).tolist() == [2, 0, 1, 0, 1]


def test_histograms_gather_what_is_rare():
    frame = pd.DataFrame({"label": [f"l{k % 20}" for k in range(200)], "x": np.arange(200) / 7})
    counts = pukeko.inspect(frame, [f"c{k % 20}" for k in range(200)]).histogram("label").counts
    assert counts.shape == (12, 10)
    assert (counts.loc["(others)"].sum(), counts["(others)"].sum()) == (90, 110)
    assert pukeko.inspect(frame).histogram("label").counts.sum().tolist() == [50] * 4


REFUSED = {
    "infinite": pd.DataFrame({"a": [1, np.inf, 2], "y": [1.5, 2, -np.inf]}),
    "lists": pd.DataFrame({"a": [[1], [2], None], "y": list("aba")}),
    "ids": pd.DataFrame({"a": 1.0, "y": [f"k{k}" for k in range(1100)]}),
    "huge": pd.DataFrame({"a": [1e308, -1e308, 0], "b": [1, 2, 3], "y": [1e200, 0.5, 1]}),
    "no rows": pd.DataFrame({"a": [], "y": []}),
    "no predictor": pd.DataFrame({"y": list("aba")}),
    "no target": pd.DataFrame({"a": [1, 2], "b": [None, None], "y": [None, None]}),
    "one name twice": pd.DataFrame([[1, 2, "u"], [3, 4, "v"]], columns=["a", "a", "y"]),
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", REFUSED)
def test_tables_that_training_refuses_are_shown(name, tmp_path):
    seen = pukeko.inspect(REFUSED[name])
    assert (seen.n_rows, len(seen.columns)) == REFUSED[name].shape
    assert ("would refuse" in str(seen)) == (name in ("infinite", "lists", "ids", "huge"))
    json.dumps(seen.to_dict(), allow_nan=False)
    pukeko.write_report(seen, tmp_path / "page.html")


def test_the_page_has_its_pictures_and_keeps_text_as_text(tmp_path):
    frame = pd.DataFrame({"<b>$a$": [1, 2, 3, 4], "<i>": list("uuvv"), "y": ["<s>", "_n"] * 2})
    pukeko.write_report(pukeko.inspect(frame), tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert not any(tag in page for tag in ("<b>", "<i>", "<s>"))
    assert page.count("<img") == 6
    assert 'alt="Scatter matrix"' in page


def test_the_telling_columns_are_drawn():
    X = np.random.default_rng(1).normal(size=(300, 60))
    assert pukeko.inspect(X, X[:, 7] + X[:, 50] > 0).telling_columns(2) == ["x7", "x50"]
