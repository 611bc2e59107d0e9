import math
import operator
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import pukeko
from pukeko.filters import AddExpression, MathExpression, SubsetByExpression

X = pd.DataFrame({"age": [20.0, 35.0, np.nan], "home town": ["Oslo", "Lima", "Oslo"]})
OPERATORS = {"+": (operator.add, 1), "-": (operator.sub, 1), "*": (operator.mul, 2)}


def values_of(expression):
    return AddExpression(expression, name="new").fit_transform(X)["new"].to_numpy()


def joined(left, sign, right):
    """A sum or product as (text, value, binding), with only the brackets that it needs."""
    function, binding = OPERATORS[sign]
    texts = [
        f"({text})" if own < least else text
        for (text, _, own), least in ((left, binding), (right, binding + 1))
    ]
    return f" {sign} ".join(texts), function(left[1], right[1]), binding


SUMS = st.recursive(
    st.integers(0, 9).map(lambda n: (str(n), n, 3)),
    lambda parts: st.builds(joined, parts, st.sampled_from(list(OPERATORS)), parts),
    max_leaves=8,
)


@given(SUMS)
def test_arithmetic_binds_as_usual(tree):
    assert values_of(tree[0])[0] == tree[1]


WORDS = "a1 a2 a9 age CLASS 1 2.5 'x' ( ) , + - ^ < = is regexp not and ifelse ismissing log ` '"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=8))
def test_any_words_give_a_column_or_a_message(words):
    with suppress(pukeko.OptionError):
        assert not np.isinf(values_of(" ".join(words))).any()


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("2^3^2", [512] * 3),
        ("-a1^2", [-400, -1225, math.nan]),
        ("rint(2.5) + floor(age / 10)", [4, 5, math.nan]),
        ("ifelse(ismissing(a1), 0, a1)", [20, 35, 0]),
        ("ifelse(`home town` is 'Oslo' or a1 > 30, 1, 0)", [1, 1, 1]),
        ("ifelse(a2 regexp 'L.*' and not (a1 = 20), 1, 0)", [0, 1, 0]),
        ("log(a1 - 20)", [math.nan, math.log(15), math.nan]),
    ],
)
def test_values(expression, expected):
    assert_allclose(values_of(expression), expected)


@pytest.mark.parametrize(
    "expression",
    ["__import__('os')", "a1.real", "java('java.lang.Math')", "a1 + a2", "(" * 60 + "1" + ")" * 60],
)
def test_what_is_no_part_of_the_language_is_refused(expression):
    with pytest.raises(pukeko.OptionError):
        values_of(expression)


def test_the_statistics_are_those_of_training():
    fitted = MathExpression("(A - MEAN) / (MAX - MIN)").fit([[1.0], [5.0]])
    assert fitted.transform([[11.0]]).tolist() == [[2.0]]


def test_a_negation_keeps_the_rows_that_lack_the_value():
    _, kept = SubsetByExpression("not (age > 30)").fit_resample(X, list("abc"))
    assert kept.tolist() == ["a", "c"]
