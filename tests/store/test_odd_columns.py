"""Whatever `save` writes loads without trust, whatever the types of its columns and labels."""

import datetime
import enum
import uuid
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import pukeko
from pukeko.simple import NaiveBayes


class Colour(enum.Enum):
    RED = 1
    BLUE = 2


class Size(enum.IntEnum):
    SMALL = 2
    LARGE = 10


MOMENTS = pd.to_datetime(["2024-01-01 00:00:00.000000001", "2024-06-01 00:00:00.000000002"])
KEPT_AS_THEY_ARE = {
    "sparse booleans": pd.arrays.SparseArray([False, True]),
    "sparse numbers": pd.arrays.SparseArray([0, 3]),
    "sparse strings": pd.arrays.SparseArray(["a", "b"]),
    "nullable booleans": pd.array([False, True]),
    "times": [datetime.time(9), datetime.time(9, 30, 1, 5)],
    "dates": pd.Categorical([datetime.date(2024, 1, 1), datetime.date(1, 1, 1)]),
    "moments": pd.Categorical(MOMENTS.tz_localize("Pacific/Auckland")),
    "durations": pd.Categorical(pd.to_timedelta([1, 10**15])),
    "periods": pd.Categorical(pd.period_range("2000Q1", periods=2, freq="Q")),
    "spans of time": pd.Categorical(pd.interval_range(MOMENTS[0], periods=2)),
    "spans of duration": pd.cut(pd.to_timedelta([1, 9], "D"), 2),
    "decimals": pd.Categorical([Decimal("1.10"), Decimal("2.5")]),
    "bytes": [b"\xff", b"a"],
    "halves": pd.Categorical(np.array([0.1, 0.2], np.float32)),
    "huge": pd.Categorical([2**64, 2**64 + 1]),
    "unsigned": pd.Categorical(np.array([2**63, 2**63 + 1], np.uint64)),
    "infinite": pd.Categorical([np.inf, 1.5]),
    "odd text": pd.Series(['"\0\n', ""], dtype=object),
    "whole enum": pd.Categorical(pd.Series(list(Size), dtype=object)),
}
KEPT_AS_TEXT = {
    "enum": pd.Categorical(list(Colour)),
    "uuid": pd.Categorical([uuid.UUID(int=1), uuid.UUID(int=2)]),
    "fractions": pd.Categorical([Fraction(1, 3), Fraction(1, 2)]),
    "mixed": pd.Series([np.float32(0.1), "a"], dtype=object),
    "pairs": pd.Series([(1, Colour.RED), (1, "a")]).astype("category"),
}


def reloaded(model, folder):
    pukeko.save(model, folder / "model.pukeko")
    return pukeko.load(folder / "model.pukeko")


@pytest.mark.parametrize("name", KEPT_AS_THEY_ARE | KEPT_AS_TEXT)
def test_a_predictor_of_any_type(name, tmp_path):
    X = pd.DataFrame({"x": (KEPT_AS_THEY_ARE | KEPT_AS_TEXT)[name]})
    model = NaiveBayes().fit(X, ["a", "b"])
    again = reloaded(model, tmp_path)
    assert again.predict(X).tolist() == ["a", "b"] and again.describe() == model.describe()


@pytest.mark.parametrize("name", KEPT_AS_THEY_ARE)
def test_classes_come_back_as_they_were(name, tmp_path):
    X, y = [["a"], ["b"]], pd.Series(KEPT_AS_THEY_ARE[name])
    assert reloaded(NaiveBayes().fit(X, y), tmp_path).predict(X).tolist() == y.tolist()


@pytest.mark.parametrize("kind", ["bool", "time64[us]", "binary", "string", "date32", "int8"])
def test_arrows_types(kind, tmp_path):
    pytest.importorskip("pyarrow")
    cells = {"time64[us]": KEPT_AS_THEY_ARE["times"], "binary": [b"a", b"b"], "string": ["a", "b"]}
    cells |= {"bool": [False, True], "date32": list(KEPT_AS_THEY_ARE["dates"]), "int8": [1, 2]}
    X = pd.DataFrame({"x": pd.array(cells[kind], f"{kind}[pyarrow]")})
    model = NaiveBayes().fit(X, X["x"])
    assert reloaded(model, tmp_path).predict(X).tolist() == cells[kind]


def test_columns_with_any_name(tmp_path):
    X = pd.get_dummies(pd.Series(["a", "b", "c", "d", "e"]), sparse=True)
    X.columns = pd.Index([("a", 1), datetime.time(9), None, "\ud800", 1.5], dtype=object)
    model = NaiveBayes().fit(X, pd.Series(list("vwxyz"), name=Colour.RED))
    assert_array_equal(reloaded(model, tmp_path).predict(X), list("vwxyz"))
