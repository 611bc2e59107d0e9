"""The expected texts are what Weka 3.9.7 prints."""

from datetime import datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pukeko
from pukeko.io.arff.dates import DatePattern

HEADER = """@relation visits

@attribute 'the fee' numeric
@attribute day date yyyy-MM-dd
@attribute kind {a,'b b',z}

@data
"""
ROWS = ["1.5,2020-01-02,a\n", "2,?,'b b'\n", "2,2020-01-03,?\n"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("visits.arff").write_text(HEADER + "".join(ROWS))
    Path("sheet.csv").write_text('a,b c,d\n1,x y,2020\n2.50,"p,q",\n?,x y,NA\n')


def test_statistics():
    assert pukeko.run_weka("weka.core.Instances visits.arff").splitlines()[4:8] == [
        "     Name                      Type  Nom  Int Real     Missing      Unique  Dist",
        "1 the fee                    Num   0%  67%  33%     0 /  0%     1 / 33%     2 ",
        "2 day                        Dat   0%   0%  67%     1 / 33%     2 / 67%     2 ",
        "3 kind                       Nom  67%   0%   0%     1 / 33%     2 / 67%     2 ",
    ]


def test_appending_and_shuffling_keep_the_header_and_the_rows():
    twice = pukeko.run_weka("weka.core.Instances append visits.arff visits.arff")
    assert twice == HEADER + "\n" + "".join(ROWS * 2)
    shuffled = pukeko.run_weka("weka.core.Instances randomize 1 visits.arff")
    rows = shuffled.removeprefix(HEADER).splitlines(keepends=True)
    assert rows != ROWS and sorted(rows) == sorted(ROWS)


@pytest.mark.parametrize(
    ("flags", "types"),
    [
        ("", ["numeric", "{'x y','p,q'}", "string"]),
        ("-N 1 -S 2 -L last:NA,2020,z", ["{1,2.50}", "string", "{NA,2020,z}"]),
    ],
)
def test_the_kinds_that_the_csv_loader_gives(flags, types):
    lines = pukeko.run_weka(f"weka.core.converters.CSVLoader sheet.csv {flags}").splitlines()
    assert lines[2:5] == [f"@attribute {n} {t}" for n, t in zip(["a", "'b c'", "d"], types)]


def test_the_csv_loader_names_what_is_no_number():
    with pytest.raises(pukeko.DataError, match=r"'d' holds 'NA'.* -M"):
        pukeko.run_weka("CSVLoader sheet.csv -R 3")


def test_the_savers():
    assert pukeko.run_weka("CSVSaver -i visits.arff") == "the fee,day,kind\n" + "".join(ROWS)
    pukeko.run_weka("weka.core.converters.ArffSaver -i visits.arff -o copy.arff")
    assert Path("copy.arff").read_text() == Path("visits.arff").read_text()


def test_the_csv_saver_writes_no_formula():
    Path("sum.arff").write_text("@relation s\n@attribute =a string\n@data\n=1+1\n")
    assert not any(line.startswith("=") for line in pukeko.run_weka("CSVSaver -i sum.arff").split())


@given(
    st.datetimes(datetime(1000, 1, 1)).map(lambda moment: moment.replace(microsecond=0)),
    st.sampled_from(["yyyyMMddHHmmss", "EEE d MMMM yyyy 'at' h:mm:ss a Z", "yyyy/D kk.mm.ss"]),
)
def test_a_date_is_read_as_it_is_spelled(moment, text):
    pattern = DatePattern(text)
    milliseconds = pattern.milliseconds(pattern.spell(moment))
    assert datetime(1970, 1, 1) + timedelta(milliseconds=milliseconds) == moment


@pytest.mark.parametrize("name", ["out.xlsx", "out.parquet", "out.csv.gz", "out.arff"])
def test_a_filter_writes_the_format_that_the_name_says(name):
    pukeko.run_weka(f"weka.filters.unsupervised.attribute.Remove -R 2 -i visits.arff -o {name}")
    assert pukeko.read(name).X["the fee"].tolist() == [1.5, 2, 2]
