"""Rows are paired by position, unless their indexes show that to be wrong."""

import numpy as np
import pandas as pd
import pytest

import pukeko
from pukeko.filters import Normalize, SupervisedDiscretize
from pukeko.meta import BaggingClassifier
from pukeko.simple import NaiveBayes

X = pd.DataFrame({"x": np.arange(20.0)[::-1]})
Y = (X["x"] > 9).rename("big")
WEIGHTS = X["x"] + 1
SORTED = X.sort_values("x")


@pytest.mark.parametrize(
    "call",
    [
        lambda: NaiveBayes().fit(SORTED, Y),
        lambda: NaiveBayes().fit(SORTED, Y.to_frame()),
        lambda: NaiveBayes().fit(X, Y, WEIGHTS.sort_values()),
        lambda: NaiveBayes().fit(X.to_numpy(), Y, WEIGHTS.sort_values()),
        lambda: NaiveBayes().fit(X, Y).partial_fit(SORTED, Y),
        lambda: NaiveBayes().fit(X, Y).score(SORTED, Y),
        lambda: BaggingClassifier().fit(X, Y, groups=WEIGHTS.sort_values()),
        lambda: SupervisedDiscretize().fit(SORTED, Y),
        lambda: Normalize().fit(SORTED, sample_weight=WEIGHTS),
        lambda: pukeko.cross_validate(NaiveBayes(), SORTED, Y),
        lambda: pukeko.evaluate_split(NaiveBayes(), SORTED, Y),
        lambda: pukeko.evaluate_test(NaiveBayes(), X, Y, SORTED, Y),
        lambda: pukeko.Dataset(SORTED, Y),
    ],
)
def test_the_same_index_in_another_order_is_refused(call):
    with pytest.raises(pukeko.DataError, match="same index in different orders"):
        call()


@pytest.mark.parametrize(
    "index",
    [
        np.arange(20) // 2,
        [*"abcdefghij", *range(10)],
        pd.MultiIndex.from_product([range(4), list("abcde")]),
        pd.date_range("2024-01-01", periods=20),
    ],
)
def test_so_is_any_kind_of_index(index):
    with pytest.raises(pukeko.DataError, match="same index"):
        NaiveBayes().fit(X.set_axis(index).sort_values("x"), Y.set_axis(index))


def test_the_advice_and_unrelated_indexes_are_accepted():
    for rows, y in [(SORTED, Y.loc[SORTED.index]), (X, Y.set_axis(range(5, 25)))]:
        assert NaiveBayes().fit(rows, y).score(X, Y) == 1
