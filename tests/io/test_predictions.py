"""Predictions in files: out of fold, beside kept columns, and in each format."""

import json

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

import pukeko
from pukeko.experiment.predicting import Predictor
from pukeko.io.workbook import writer

pytestmark = pytest.mark.filterwarnings("ignore::pukeko.PukekoWarning")

IDS = ["=1+1", "1.50", "http://example.invalid", *(f"{n:03}" for n in range(37))]


@pytest.fixture
def sheet(tmp_path):
    lines = (f"{own},{n},{n * 7 % 11},{'ab'[n * 7 % 11 > 4]}\n" for n, own in enumerate(IDS))
    (path := tmp_path / "d.csv").write_text("id,day,x,y\n" + "".join(lines))
    return path


def read_back(path):
    if path.suffix == ".xlsx":
        header, *rows = openpyxl.load_workbook(path, data_only=True).active.values
        return pd.DataFrame(rows, columns=header)
    if path.suffix == ".parquet":
        return pd.read_parquet(path)
    return pd.read_csv(path, dtype={"id": str}).replace("'=1+1", "=1+1")


@pytest.mark.parametrize("ending", [".csv", ".parquet", ".xlsx"])
def test_both_commands_keep_cells_as_written(command, sheet, ending):
    output, model = sheet.with_name(f"out{ending}"), sheet.with_name("m.pukeko")
    flags = ["-m", "J48", "--drop", "id", "--time", "day"]
    command("evaluate", sheet, *flags, "--folds", 3, "--predictions", output, "--keep", "id")
    frame = read_back(output)
    assert list(frame) == ["id", "fold", "actual", "prediction", "probability_a", "probability_b"]
    assert frame["id"].tolist() == IDS and frame["actual"].tolist() == list(pd.read_csv(sheet)["y"])
    assert frame[:10].iloc[:, 3:].isna().all(axis=None) and frame[10:].notna().all(axis=None)
    assert frame["fold"][10:].tolist() == [1] * 10 + [2] * 10 + [3] * 10
    command("train", sheet, *flags, "-o", model)
    command("predict", model, sheet, "--keep", "id", "-o", output)
    assert read_back(output).values.tolist() == frame[["id", "actual"]].values.tolist()


def test_kept_cells_stay_beside_their_rows_when_a_total_is_left_out(command, tmp_path):
    rows = [f"r{n},{n},{2 * n + 1}" for n in range(20)]
    (path := tmp_path / "d.csv").write_text("\n".join(["id,x,y", *rows, "Total,190,400\n"]))
    words = ["-m", "LinearRegression", "--predictions", tmp_path / "p.csv", "--keep", "id"]
    command("evaluate", path, *words, "--drop", "id")
    frame = pd.read_csv(tmp_path / "p.csv")
    assert frame["id"].tolist() == [f"r{n}" for n in range(20)]
    np.testing.assert_allclose(frame["prediction"], frame["actual"], atol=1e-5)


def test_a_test_file_gives_its_own_rows_and_the_model_can_be_printed(command, sheet):
    test, output = sheet.with_name("t.csv"), sheet.with_name("p.csv")
    test.write_text("id,day,x,y\nnew,3,9,b\n")
    words = ["evaluate", sheet, "-m", "J48", "--drop", "id", "--test", test, "--describe"]
    assert "J48 pruned tree" in command(*words, "--predictions", output, "--keep", "id")
    assert output.read_text().splitlines()[1] == "new,b,b,0,1"
    assert json.loads(command(*words, "--json"))["description"].startswith("J48")


def test_too_many_rows_for_excel_are_refused_before_any_work(command, sheet, monkeypatch):
    output, model = sheet.with_name("p.xlsx"), sheet.with_name("m.pukeko")
    command("train", sheet, "-m", "J48", "-o", model)
    monkeypatch.setattr(writer, "_MOST_ROWS", 39)
    monkeypatch.delattr(Predictor, "columns")
    monkeypatch.delattr("pukeko.experiment.jobs._plan")
    assert "40 rows" in command("predict", model, sheet, "-o", output, fails=True)
    assert "40 rows" in command("evaluate", sheet, "-m", "J48", "--predictions", output, fails=True)
    assert not output.exists()


def test_parquet_takes_chunks_of_which_the_first_is_empty_in_a_column(tmp_path):
    chunks = (pd.DataFrame({"id": pd.Series([cell], dtype=object)}) for cell in (None, "a"))
    pukeko.write_predictions(chunks, tmp_path / "p.parquet")
    assert pd.read_parquet(tmp_path / "p.parquet")["id"].fillna("").tolist() == ["", "a"]


@settings(max_examples=30)
@given(st.lists(st.sampled_from([*"=+-@'a1 \n&<", "<r>", "</r>", "_x0041_", "{=A1}"]), min_size=1))
def test_text_stays_text_in_a_workbook(tmp_path_factory, pieces):
    path, texts = tmp_path_factory.mktemp("book") / "b.xlsx", ["".join(pieces), "<r>a&</r>"]
    pukeko.write(pd.DataFrame({"=name": texts}), path)
    rows = (
        CalamineWorkbook.from_path(str(path))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert rows == [["=name"], *([text] for text in texts)]


def test_a_workbook_loses_nothing_or_is_refused(tmp_path):
    path, day = tmp_path / "b.xlsx", pd.Timestamp("2024-02-29")
    frame = pd.DataFrame(
        {"n": [2**60, 7], "x": [np.inf, np.nan], "day": [day, pd.Timestamp("1850")]}
    )
    pukeko.write(frame, path)
    assert list(openpyxl.load_workbook(path).active.values)[1:] == [
        (str(2**60), "Infinity", day),
        (7, None, "1850-01-01T00:00:00"),
    ]
    with pytest.raises(pukeko.FileError, match="32,767"):
        pukeko.write(pd.DataFrame({"text": ["x" * 40_000]}), path)
    assert openpyxl.load_workbook(path).active["A1"].value == "n"
