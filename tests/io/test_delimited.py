import csv
from random import Random

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import pukeko
from pukeko.io.options import Reading
from pukeko.io.request import Request
from pukeko.io.sheets.numbers import numbers_in, plain_numbers
from pukeko.io.sources import open_source


@pytest.mark.parametrize("name", ["t.csv", "t.tsv", "t.csv.gz"])
def test_a_table_round_trips(tmp_path, name):
    data = pukeko.sample("hikes")
    pukeko.write(data, tmp_path / name)
    again = pukeko.read(tmp_path / name)
    pd.testing.assert_frame_equal(again.X.astype(object), data.X.astype(object))
    assert again.y.tolist() == data.y.tolist()


def test_text_does_not_become_a_formula(tmp_path):
    path = tmp_path / "t.csv"
    pukeko.write(pd.DataFrame({"=a": ["=1+1", "@x"], "n": [-1.5, 2]}), path)
    assert path.read_text().split() == ["'=a,n", "'=1+1,-1.5", "'@x,2"]
    assert pukeko.read(path).X["=a"].tolist() == ["=1+1", "@x"]


@pytest.mark.filterwarnings("ignore::pukeko.DataWarning")
@pytest.mark.parametrize("seed", range(40))
def test_any_cells_come_back_whatever_the_size_of_a_piece(tmp_path, monkeypatch, seed):
    random = Random(seed)
    separator, end = random.choice(",;\t"), random.choice(["\n", "\r\n"])
    inside = random.choice(["ab é", 'ab ,;\t"', 'a,"\n\r'])
    rows = [
        ["x" + "".join(random.choices(inside, k=random.randrange(6))) + "z" for _ in range(3)]
        for _ in range(30)
    ]
    with (tmp_path / "t.csv").open("w", encoding="utf-8", newline="") as file:
        quoting = csv.QUOTE_ALL if "\r" in inside else random.choice([csv.QUOTE_ALL, 0])
        writer = csv.writer(file, delimiter=separator, lineterminator=end, quoting=quoting)
        writer.writerows([["a", "b", "c"], *rows])
    monkeypatch.setattr("pukeko.io.delimited.text.PIECE", random.randrange(1, 200))
    request = Request(Reading(separator=separator), whole=seed % 4 == 0, literal=True)
    chunks = open_source(tmp_path / "t.csv", request)()
    assert [row for chunk in chunks for row in chunk.frame.to_numpy().tolist()] == rows


@pytest.mark.parametrize("mark", ".,")
def test_the_fast_reading_of_numbers_agrees_with_the_careful_one(mark):
    random = Random(0)
    n_fast = 0
    for _ in range(1500):
        parts = ["", "", "-", "+", "0", "12", "345", "345", mark, mark, "e5", " ", "inf", "nan"]
        texts = ["".join(random.choices(parts, k=3)).strip() or "1" for _ in range(2)]
        if (fast := plain_numbers(pa.array(texts), ".,")) is not None:
            n_fast += 1
            careful = numbers_in(texts, ".,")
            assert {m: x.tolist() for m, x in fast.items()} == {
                m: x.tolist() for m, x in careful.items() if not np.isnan(x).any()
            }
    assert n_fast > 100
