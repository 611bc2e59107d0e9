"""Totals, footnotes and rules are left out of training. Ordinary rows never are."""

import numpy as np
import pandas as pd
import pytest

import pukeko
from pukeko.io.request import Request
from pukeko.io.sources import open_source

pytestmark = pytest.mark.filterwarnings("error::pukeko.DataWarning")

NUMBERS = np.random.default_rng(0).integers(10, 999, (12, 2))
ROWS = [f"shop {i},{a},{b}" for i, (a, b) in enumerate(NUMBERS)]


def total(name, rows=slice(None)):
    return ",".join([name, *map(str, NUMBERS[rows].sum(axis=0))])


def groups(name, is_above=False, size=4):
    lines = []
    for start in range(0, 12, size):
        rows = slice(start, start + size)
        lines += [total(name, rows), *ROWS[rows]] if is_above else [*ROWS[rows], total(name, rows)]
    return lines


LAYOUTS = {
    "last": ([*ROWS, total("Total")], "line 14"),
    "last, with no name": ([*ROWS, total("")], "line 14"),
    "first": ([total("World"), *ROWS], "line 2"),
    "and a mean": ([*ROWS, total("Sum"), "Average,{},{}".format(*NUMBERS.mean(0))], "14, 15"),
    "subtotals": (groups("Subtotal"), "6, 11, 16"),
    "subtotals of pairs": (groups("Subtotal", size=2), "4, 7, 10"),
    "subtotals with no name, and a total": ([*groups(""), total("")], "6, 11, 16, 17"),
    "a pivot table": ([*groups("East", is_above=True), total("Grand Total")], "2, 7, 12, 17"),
    "two levels": (
        [*groups("Total", size=3)[:8], total("Total A", slice(6)), *groups("Total", size=3)[8:]],
        "5, 9, 10, 14, 18",
    ),
    "above a footnote": ([*ROWS, total(""), "", "Source: the tills"], "line 1[46]"),
    "a padded footnote": ([*ROWS, "All figures are in whole pounds,,"], "line 14"),
    "dashes": (["-----,---,---", *ROWS], "line 2"),
    "no units": (["-,-,", *ROWS], "line 2"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_they_are_left_out_with_their_lines(saved, layout, monkeypatch):
    lines, named = LAYOUTS[layout]
    path = saved("\n".join(["shop,cost,sales", *lines]))
    with pytest.warns(pukeko.DataWarning, match=f"{named}.*--all-rows"):
        data = pukeko.read(path)
    assert data.X["cost"].tolist() == NUMBERS[:, 0].tolist() and len(data.y) == 12

    monkeypatch.setattr("pukeko.io.delimited.text.PIECE", 40)
    with pytest.warns(pukeko.DataWarning):
        chunks = open_source(path, Request(whole=False))
    assert pd.concat(chunk.frame["sales"] for chunk in chunks()).tolist() == data.y.tolist()

    model = pukeko.from_weka("ZeroR", "regression").fit(data.X, data.y)
    with pytest.warns(pukeko.DataWarning):
        assert sum(map(len, pukeko.predict_file(model, path))) == len(list(filter(None, lines)))
        assert pukeko.read(path, like=model).y.count() == 12


def test_a_total_may_stand_in_a_column_of_years_and_skip_a_rate(read):
    rows = [f"{2010 + i},{a / 7:.1f},0.{b}" for i, (a, b) in enumerate(NUMBERS)]
    with pytest.warns(pukeko.DataWarning, match="line 14"):
        data = read("\n".join(["year,cost,rate", *rows, f"Total,{NUMBERS[:, 0].sum() / 7:.1f},.5"]))
    assert data.X["year"].tolist() == list(range(2010, 2022))


def test_the_total_of_a_long_table(read):
    numbers = np.random.default_rng(1).integers(0, 99, (15_000, 2))
    frame = pd.DataFrame([*numbers, numbers.sum(axis=0)], columns=["a", "b"])
    with pytest.warns(pukeko.DataWarning, match="line 15002"):
        assert len(read(frame.to_csv(index=False)).y) == 15_000


def test_all_rows_can_be_asked_for(read):
    assert len(read("\n".join(["shop,cost,sales", *ROWS, total("Total")]), all_rows=True).y) == 13


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(["firm,cost,sales", *ROWS, "Total,500,20"]),
        "a,b\n1,0\n0,1\n1,1\n2,2\n",
        "a,b\n1,x\n2,x\n4,x\n8,x\n16,x\n31,x\n",
        "a,b,y\n-,-,-\n+,-,+\n-,+,+\n",
        "name,x,y\nAnn,1,a\nBo,2,b\nCy Lee,,\n",
        "text,y\nit was a fine film,good\nI left after ten minutes of it,\n",
    ],
)
def test_ordinary_rows_stay(read, text):
    assert len(read(text).y) == len(text.strip().splitlines()) - 1


@pytest.mark.parametrize("draw", ["poisson", "geometric", "normal", "lognormal"])
def test_random_tables_lose_no_row(read, draw):
    random = np.random.default_rng(2)
    arguments = {"poisson": (4,), "geometric": (0.2,), "normal": (0, 9), "lognormal": (1, 2)}[draw]
    for _ in range(25):
        numbers = getattr(random, draw)(*arguments, size=(random.integers(20, 200), 2)).round()
        assert len(read(pd.DataFrame(numbers).to_csv(index=False)).y) == len(numbers)
