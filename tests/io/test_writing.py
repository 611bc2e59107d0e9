"""Writing keeps everything, or refuses."""

import csv
import io
import random
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pytest

import pukeko
from pukeko.io.delimited.writer import write_frames
from pukeko.io.formulas import unguard

pytestmark = pytest.mark.filterwarnings("error::pukeko.DataWarning")

FROM_PARQUET = pa.table(
    {
        "price": [Decimal("1.50"), None, Decimal("-2.25")],
        "day": [date(2024, 1, 25), None, date(1999, 12, 31)],
        "wait": [timedelta(seconds=2), None, timedelta(0)],
        "count": [9007199254740993, None, 1],
        "paid": [True, None, True],
    }
)


@pytest.fixture
def written(tmp_path):
    def lines(frame, ending="csv"):
        pukeko.write(pd.DataFrame(frame), path := tmp_path / f"t.{ending}")
        return [line for line in path.read_text().splitlines() if line]

    return lines


@pytest.mark.parametrize("name", ["t.csv", "t.tsv.gz", "t.parquet"])
def test_weights_are_not_dropped_and_both_remedies_work(tmp_path, name):
    data = pukeko.Dataset(pd.DataFrame({"x": [1.0, 2.0]}), ["a", "b"], [1, 2.5])
    with pytest.raises(pukeko.FileError, match="cannot hold the row weights") as refusal:
        pukeko.write(data, tmp_path / name)
    assert not list(tmp_path.iterdir())
    assert f"write {tmp_path / 't.arff'}." in str(refusal.value)
    pukeko.write(data, tmp_path / "t.arff")
    assert pukeko.read(tmp_path / "t.arff").weights.tolist() == [1, 2.5]
    pukeko.write(eval(str(refusal.value).rpartition("write ")[2]), tmp_path / name)
    assert pukeko.read(tmp_path / name).y.tolist() == ["a", "b"]


@pytest.mark.parametrize("how", [{"integer_object_nulls": True}, {"types_mapper": pd.ArrowDtype}])
def test_the_types_of_parquet_have_their_like_in_arff(written, how):
    assert written(FROM_PARQUET.to_pandas(**how), "arff")[1:] == [
        "@attribute price numeric",
        "@attribute day date 'yyyy-MM-dd\\'T\\'HH:mm:ss'",
        "@attribute wait numeric",
        "@attribute count numeric",
        "@attribute paid {False,True}",
        "@data",
        "1.5,2024-01-25T00:00:00,2000,9007199254740993,True",
        "?,?,?,?,?",
        "-2.25,1999-12-31T00:00:00,0,1,True",
    ]


@pytest.mark.parametrize("ending", ["arff", "csv", "parquet"])
def test_sparse_and_nullable_columns(tmp_path, ending):
    frame = pd.get_dummies(pd.Series(["a", "b", "a"]), sparse=True, dtype=float)
    frame["y"] = pd.array([True, None, False])
    pukeko.write(frame, tmp_path / f"t.{ending}")
    data = pukeko.read(tmp_path / f"t.{ending}")
    assert data.X.to_numpy().tolist() == [[1, 0], [0, 1], [1, 0]]
    assert [str(label) for label in data.y.dropna()] == ["True", "False"]


def test_arff_does_not_cut_times_and_the_remedy_works(written):
    X = pd.DataFrame({"t": pd.to_datetime(["2024-01-25 10:30:00.001200"])})
    with pytest.raises(pukeko.DataError, match="finer than milliseconds") as refusal:
        written(X, "arff")
    exec(str(refusal.value).partition("round them: ")[2])
    assert written(X, "arff")[-1] == "2024-01-25T10:30:00.001"


@pytest.mark.parametrize(
    ("dates", "spelled"),
    [
        ([datetime(2024, 1, 25), datetime(2024, 1, 26)], "2024-01-25 2024-01-26"),
        ([date(2024, 1, 25), date(9999, 12, 31)], "2024-01-25 9999-12-31"),
        (
            [date(2024, 1, 25), datetime(2024, 1, 26, 10, 30)],
            "2024-01-25T00:00:00 2024-01-26T10:30:00",
        ),
        (
            [datetime(2024, 1, 25), datetime(2024, 1, 26, microsecond=5000)],
            "2024-01-25T00:00:00.000 2024-01-26T00:00:00.005",
        ),
        (
            [
                datetime(2024, 1, 25, tzinfo=UTC),
                datetime(2024, 1, 26, 2, tzinfo=timezone(timedelta(hours=2))),
            ],
            "2024-01-25T00:00:00Z 2024-01-26T00:00:00Z",
        ),
    ],
)
def test_a_date_column_has_one_spelling_across_chunks(written, monkeypatch, dates, spelled):
    monkeypatch.setattr("pukeko.io.contents.CELLS_PER_CHUNK", 1)
    assert written({"t": [*dates, None]})[1:] == [*spelled.split(), "?"]


def test_a_stream_of_frames_has_one_spelling():
    dates = pd.to_datetime(["2024-01-25 00:00", "2024-01-26 10:30"]).as_unit("s")
    write_frames(
        [pd.DataFrame({"t": part}) for part in (dates[:1], dates[1:])], file := io.StringIO()
    )
    assert file.getvalue().split() == ["t", "2024-01-25T00:00:00", "2024-01-26T10:30:00"]


def test_apostrophes_cannot_be_taken_for_wekas_quotes(written, tmp_path):
    frame = {"c": ["'light blue'", "'tis", "it's"], "y": ["a", "dogs'", "b"]}
    assert written(frame)[1:] == ["\"'light blue'\",a", "'tis,\"dogs'\"", "it's,b"]
    assert pukeko.read(tmp_path / "t.csv").X["c"].tolist() == frame["c"]


@pytest.mark.parametrize("separator", [",", "\t"])
def test_any_text_survives_quoting(separator):
    draw = random.Random(1)
    texts = ["".join(draw.choices("a'\",\t\r\n =", k=draw.randint(1, 5))) for _ in range(900)]
    rows = [texts[i : i + 3] for i in range(0, len(texts), 3)]
    write_frames([pd.DataFrame(rows[1:], columns=rows[0])], file := io.StringIO(), separator)
    again = csv.reader(io.StringIO(file.getvalue(), newline=""), delimiter=separator, strict=True)
    assert [list(map(unguard, row)) for row in again] == rows


def test_an_index_is_written_if_it_has_a_name(written):
    frame = pd.DataFrame({"x": [1]}, index=["a"])
    assert written(frame) == ["x", "1"]
    assert written(frame.rename_axis("site")) == ["site,x", "a,1"]
