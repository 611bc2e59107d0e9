"""Tables as people save them. Each reads as the clean one does, or the message says what to do."""

import csv
import datetime
import gzip
import sys

import numpy as np
import openpyxl
import pandas as pd
import pytest

import pukeko

CLEAN = """\
sky,rain,day,walk
sun,1234.5,2024-01-25,yes
fog,0.25,2024-02-03,no
,,,yes
sun,-7,2024-03-04,no
"""
SPELLINGS = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "Excel's hint": "sep=|\n" + CLEAN.replace(",", "|"),
    "thousands": CLEAN.replace("1234.5", '"1,234.5"'),
    "thousands by dots": CLEAN.replace(",", ";").replace(".", ",").replace("1234", "1.234"),
    "money": CLEAN.replace("1234.5", "$1234.5").replace("-7", "($7)"),
    "a byte-order mark": "\ufeff" + CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,,\n\n"),
    "spaces": CLEAN.replace(",", " , "),
    "an empty last column": CLEAN.replace("\n", ",\n"),
    "marks": CLEAN.replace(",,,", "?,NA,#N/A,"),
    "day first": CLEAN.replace("2024-01-25", "25/01/2024").replace("2024-02-03", "03/02/2024"),
    "month first": CLEAN.replace("2024-01-25", "1/25/24").replace("2024-02-03", "2/3/24"),
    "month names": CLEAN.replace("2024-01-25", "25 Jan 2024").replace("2024-02-03", "Feb 3 2024"),
    "row numbers": "".join(f"{i or ''},{row}\n" for i, row in enumerate(CLEAN.split())),
}

pytestmark = pytest.mark.filterwarnings("error::pukeko.DataWarning")


def assert_clean(data):
    assert list(data.X) == ["sky", "rain", "day"] and data.y.tolist() == ["yes", "no"] * 2
    assert data.X["sky"].astype(object).fillna("-").tolist() == ["sun", "fog", "-", "sun"]
    np.testing.assert_array_equal(data.X["rain"], [1234.5, 0.25, np.nan, -7])
    days = data.X["day"].dt.strftime("%F").fillna("-").tolist()
    assert days == ["2024-01-25", "2024-02-03", "-", "2024-03-04"]


def column(*cells):
    return "x,y\n" + "".join(f"{cell},a\n" for cell in cells)


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_spelling_changes_nothing(read, name):
    assert_clean(read(SPELLINGS[name]))


def test_a_title_is_left_out_with_a_word(read):
    with pytest.warns(pukeko.DataWarning, match="line 3: this is taken as the header"):
        assert_clean(read("Walks of 2024,,,\n\n" + CLEAN))
    assert_clean(read("Walks, of, the, year\n" + CLEAN, header=2))


@pytest.mark.parametrize(
    ("text", "message", "options", "expected"),
    [
        (column('"1,234"', 5), "line 2: '1,234'.*--decimal", {"decimal": "."}, [1234, 5]),
        ("x;y\n1.234;a\n", "two ways.*--decimal", {"decimal": ","}, [1234]),
        (column("01/02/2024"), "--dates", {"dates": "day-first"}, [pd.Timestamp("2024-02-01")]),
        ("3,1\n2,5\n", "--header 0", {"header": 0}, [3, 2]),
        ("sun,85,no\nfog,70,no\n", "--header 0", {"header": 0}, ["sun", "fog"]),
        ("a,b,c\nd,b,e\na,f,c\n", "--header 0", {"header": 0}, ["a", "d", "a"]),
        (column(1.5, 2.5, "<1"), "line 4.*--missing '<1'", {"missing": "<1"}, [1.5, 2.5]),
        (column("5%", 7), "same unit.*--labels x", {"labels": "x"}, ["5%", "7"]),
        (column("$5", "€7"), "same unit.*--labels x", {"labels": "x"}, ["$5", "€7"]),
        ('x\ty\n"5 in\ta\n7"\tb\n', "line 2.*--quote none", {"quote": "none"}, ['"5 in', '7"']),
        ('x\ty\n"5 in\ta\n7"\tb\n', "--quote double", {"quote": "double"}, ["5 in\ta\n7"]),
        ("x;z,y\n1;2,3\n", "--separator", {"separator": ","}, ["1;2"]),
        (column(*range(9), "lost"), "line 11.*--missing lost", {"missing": "lost"}, [*range(9)]),
    ],
)
def test_what_is_in_doubt_names_the_option_that_settles_it(read, text, message, options, expected):
    with pytest.raises(pukeko.FileError, match=message):
        read(text)
    assert read(text, **options).X.iloc[:, 0].dropna().tolist() == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,x,y\n1,2,a\n", r"column 2 is called 'x \(2\)'"),
        ("x,,y\n1,5,a\n", "is called 'column 2'"),
        (column("007", "12"), "read as labels, for the 0"),
        (column("NA", "EU"), "'NA' in 'x' is read as a label"),
    ],
)
def test_what_was_done_is_said(read, text, message):
    with pytest.warns(pukeko.DataWarning, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("x,y\n1,a\n2\n", "line 3: the row has 1 cell"),
        ("x,y\n1,a\n1,a\n2,a,b\n", "line 4: the row has 3 cell"),
        ("x,y\n1,a\nNote: see above\n2,b\n", "line 3: the row has 1 cell"),
        (column(1.5, '"2,5"'), "line 3: '2,5' is not written as other numbers"),
        ('x,y\n1,a\n2,"b\n3,c\n', "line 3: a quoted cell"),
    ],
)
def test_a_broken_file_is_refused_at_its_line(read, text, message):
    with pytest.raises(pukeko.FileError, match=message):
        read(text)


def test_none_is_a_label_among_labels_and_missing_among_numbers(read):
    assert read(column("None", "Mild", "None")).X["x"].tolist() == ["None", "Mild", "None"]
    assert read(column("None", 1.5, 2, 3, 4)).X["x"].isna().sum() == 1


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_must_be_named(read, encoding):
    with pytest.raises(pukeko.FileError, match=f"--encoding {encoding}"):
        read(column("café"), encoding)
    assert read(column("café"), encoding, encoding=encoding).X["x"].tolist() == ["café"]


def test_at_prediction_the_models_kinds_hold(read):
    rows = read("code,size,y\n" + "01,1,a\n1,1,b\nx,1,c\n" * 3, labels="code")
    model = pukeko.from_weka("OneR").fit(rows.X, rows.y)
    new = read("SIZE,code,y\n,01,a\n,1,b\n", like=model)
    assert model.predict(new.X).tolist() == ["a", "b"] and new.X["size"].isna().all()


def test_a_few_whole_numbers_are_classes_unless_the_task_says_otherwise(command, tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("x,y\n" + "".join(f"{i / 7},{i // 10}\n" for i in range(20)))
    assert "classification" in command("evaluate", path, "-m", "REPTree")
    assert "regression" in command("evaluate", path, "-m", "REPTree", "--task", "regression")
    assert "Confusion Matrix" in command("evaluate", path, "-m", "SMO")


def test_a_spreadsheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.title, walks = "Empty", book.create_sheet("Walks")
    for row in [
        [],
        [None, "sky", "rain", "day", "walk"],
        [None, "sun ", 1234.5, datetime.datetime(2024, 1, 25), "yes"],
        [None, "fog", "0.25", datetime.date(2024, 2, 3), "no"],
        [None, None, "#N/A", None, "yes"],
        [None, "sun", -7, "2024-03-04", "no"],
    ]:
        walks.append(row)
    book.save(path := tmp_path / "t.xlsx")
    assert_clean(pukeko.read(path))
    book.create_sheet("Notes").append(["wet"])
    book.save(path)
    with pytest.warns(pukeko.DataWarning, match="For 'Notes', give --sheet"):
        pukeko.read(path)
    with pytest.raises(pukeko.FileError, match="Did you mean 'Walks'"):
        pukeko.read(path, sheet="walk")


def test_parquet(read, tmp_path):
    pukeko.write(read(CLEAN), tmp_path / "t.parquet")
    assert_clean(pukeko.read(tmp_path / "t.parquet"))


@pytest.mark.parametrize("name", ["t.xlsx", "t.parquet"])
def test_a_damaged_file_is_named(name, tmp_path):
    (tmp_path / name).write_text(CLEAN)
    with pytest.raises(pukeko.FileError, match="cannot be read as"):
        pukeko.read(tmp_path / name)


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    pd.DataFrame({"x": [1]}).to_excel(tmp_path / "t.xlsx")
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(pukeko.PukekoError, match=r"pip install .*\[excel\]"):
        pukeko.read(tmp_path / "t.xlsx")


def test_a_long_mark_is_suggested_whole(read):
    mark = "not measured, since the instrument was away for its yearly repair"
    with pytest.raises(pukeko.FileError, match=f"--missing '{mark}'"):
        read(column(*range(9), f'"{mark}"'))


def test_reading_leaves_the_limit_of_the_csv_module(read):
    before = csv.field_size_limit()
    long = "word\n" * before
    assert read(column(f'"{long}"')).X["x"][0] == long.strip()
    assert csv.field_size_limit() == before


@pytest.mark.parametrize("name", ["t.csv.gz", "t.arff.gz"])
def test_an_endless_line_is_refused(tmp_path, monkeypatch, name):
    monkeypatch.setattr("pukeko.io.files.LONGEST_LINE", 2**20)
    (tmp_path / name).write_bytes(gzip.compress(b"1" * 2**22))
    with pytest.raises(pukeko.FileError, match="a line of over 1 MiB"):
        pukeko.read(tmp_path / name)


def test_lines_that_threads_share_come_back_whole_and_in_order(tmp_path, monkeypatch):
    (path := tmp_path / "clean.csv").write_text(CLEAN)
    at_once = pukeko.read(path)
    monkeypatch.setattr("pukeko.io.delimited.records._BYTES_PER_JOB", 3)
    pd.testing.assert_frame_equal(pukeko.read(path).X, at_once.X)
