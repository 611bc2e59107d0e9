"""A file that a saved model scores is read as its training file was."""

import pandas as pd
import pytest

import pukeko


@pytest.fixture
def score(command, saved, tmp_path):
    def score(training, new, *flags, model="LinearRegression -S 1", train_flags=()):
        command("train", saved(training), "-m", model, "-o", tmp_path / "m", *train_flags)
        path = saved(new, name="new.csv") if isinstance(new, str) else new
        return command("predict", tmp_path / "m", path, *flags).splitlines()[1:]

    return score


def numbers(lines):
    return [round(float(line), 3) for line in lines]


def test_the_missing_marks_are_remembered(score, tmp_path):
    training = "x,y\n1,10.5\n2,20.5\n3,30.5\n-999,20.5\n"
    said = score(training, "x\n-999.0\n3\n", train_flags=["--missing", "-999"])
    assert numbers(said) == [20.5, 30.5]
    assert numbers(pukeko.load(tmp_path / "m").predict(pd.DataFrame({"x": [-999]}))) == [20.5]


@pytest.mark.parametrize(
    ("training", "new", "expected"),
    [
        ("x;y\n1,5;1,5\n2;2\n3;3\n", "x;z\n1.500;a\n", [1500]),
        ("x;y\n1,5;1,5\n2;2\n3;3\n", "x\n1.500\n", [1500]),
        ("x;y\n1,5;1,5\n2;2\n3;3\n", "x;z\n1.500;0.5\n", [1.5]),
        ("x;y\n1,5;1,5\n2;2\n3;3\n", "x,z\n1.500,a\n", [1.5]),
        ("x,y\n1.5,1.5\n2,2\n3,3\n", "x;z\n1,500;a\n", [1500]),
        (
            "x,y\n1.5,1.5\n2,2\n3,3\n",
            "x\tz\n" + "1.500\ta\n" * 99 + "2,5\ta\n",
            [1500] * 99 + [2.5],
        ),
    ],
)
def test_the_file_proves_its_mark_and_the_model_settles_a_doubt(
    score, monkeypatch, training, new, expected
):
    monkeypatch.setattr("pukeko.io.delimited.text.PIECE", 100)
    assert numbers(score(training, new)) == expected


def test_likewise_the_order_of_dates(score):
    training = "day,y\n25/01/2024,winter\n01/07/2024,summer\n"
    assert score(training, "day\n07/01/2024\n", model="IBk") == ["winter"]
    assert score(training, "day\n07/01/2024\n01/30/2024\n", model="IBk") == ["summer", "winter"]


@pytest.mark.parametrize("new", ["x,z\n1,1\n,\n3,1\n\n", "x\n1\n\n3\n\n"])
def test_an_empty_row_gets_its_prediction(score, new):
    assert numbers(score("x,y\n1,1.5\n2,2.5\n3,3.5\n", new)) == [1.5, 2.5, 3.5]


def test_a_label_may_be_spelled_anew(score, tmp_path):
    training = "c,y\nYes,a\nYes,a\nNo,b\nNo,b\nNo,b\n"
    assert score(training, "c\nYES\nno\n", model="OneR") == ["a", "b"]
    assert pukeko.load(tmp_path / "m").predict(pd.DataFrame({"c": ["YES"]})).tolist() == ["a"]


def test_kept_cells_are_as_they_were(score, tmp_path):
    training = "id,y\n1,a\n200,b\n"
    assert score(training, "id\n00123\n1.50\n", "--keep", "id", model="IBk") == [
        "00123,b",
        "1.50,a",
    ]
    long = 1234567890123456789
    pd.DataFrame({"id": pd.array([long, None], "Int64")}).to_parquet(path := tmp_path / "n.parquet")
    assert score(training, path, "--keep", "id", model="ZeroR") == [f"{long},a", ",a"]


def test_a_test_set_lacks_the_columns_that_training_omitted(saved):
    path = saved("id,x,note,y\n" + "".join(f"{i},{i % 3},n,a\n" for i in range(10)))
    with pytest.warns(pukeko.DataWarning, match="'id' is an id"):
        training = pukeko.read(path, drop="note")
    assert list(pukeko.read(path, like=training).X) == ["x"]
