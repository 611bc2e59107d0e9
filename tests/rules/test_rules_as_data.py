"""`rules_` says all that a model does, and a damaged list of rules is refused."""

import operator

import numpy as np
import pandas as pd
import pytest
from support import each, mixed_table, table_for

import pukeko
from pukeko.rules import (
    PART,
    DecisionTableClassifier,
    DecisionTableRegressor,
    Formula,
    JRip,
    M5Rules,
)

LISTS = [JRip, PART, M5Rules]
TABLES = [DecisionTableClassifier, DecisionTableRegressor]
OPERATORS = {
    **{"=": operator.eq, "!=": operator.ne, "<=": operator.le, ">": operator.gt},
    **{">=": operator.ge, "is missing": lambda value, _: pd.isna(value)},
}


@each(LISTS + TABLES)
def test_following_the_rules_gives_the_predictions_and_the_figures(kind):
    X, y = mixed_table(200, missing=0.1 if kind is JRip or kind in TABLES else 0)
    y = y if kind._role == "regressor" else pd.qcut(y, 3, ["low", "mid", "high"])
    X = X[["sky", "windy"]] if kind in TABLES else X[["size", "age"]] if kind is M5Rules else X
    y = y + 4 * X["size"].abs() if kind is M5Rules else y
    model = (kind(smooth=False) if kind is M5Rules else kind()).fit(X, y)
    assert len(model.rules_) == len(model.to_frame()) > 1
    for rule in model.rules_:
        own = pd.Series(True, X.index)
        for condition in rule.conditions:
            own &= OPERATORS[condition.operator](X[condition.column], condition.value)
        said = rule.conclusion
        if isinstance(said, Formula):
            said = sum(x * X[own][name] for name, x in said.coefficients.items()) + said.intercept
        if kind._role == "regressor":
            assert np.allclose(model.predict(X[own]), said)
            assert rule.error == pytest.approx(np.sqrt(((y[own] - said) ** 2).mean()))
        else:
            assert (model.predict(X[own]) == said).all() and rule.error == (y[own] != said).sum()
        assert rule.coverage == own.sum()
        X, y = X[~own], y[~own]
    assert not len(X)


def assert_refused(model, folder):
    pukeko.save(model, folder / "model.pukeko")
    with pytest.raises(pukeko.FileError, match="fit together"):
        pukeko.load(folder / "model.pukeko")


@each(LISTS)
@pytest.mark.parametrize(
    ("field", "place", "value"),
    [
        ("starts", 0, -1),
        ("starts", 1, 999),
        ("starts", -1, 999),
        ("column", 0, -1),
        ("column", 0, 99),
        ("operator", 0, 7),
        ("point", 0, np.nan),
        ("share", 0, 2),
    ],
)
def test_a_damaged_list_is_refused(kind, field, place, value, tmp_path):
    X, y = table_for(kind)
    model = kind().fit(X, y if kind._role == "classifier" else y**2)
    getattr(model._list, field)[place] = value
    assert_refused(model, tmp_path)


@pytest.mark.parametrize(
    ("kind", "field"), [(JRip, "_classes"), *((k, f) for k in TABLES for f in ("_chosen", "_keys"))]
)
@pytest.mark.parametrize("value", [-1, 99])
def test_a_position_out_of_range_is_refused(kind, field, value, tmp_path):
    model = kind().fit(*table_for(kind))
    getattr(model, field).flat[0] = value
    assert_refused(model, tmp_path)


@pytest.mark.parametrize(
    "scheme",
    [
        "JRip -F 3 -N 2.0 -O 2 -S 1",
        "PART -C 0.25 -M 2",
        "PART -M 2 -C 0.25 -Q 1",
        'DecisionTable -X 1 -S "weka.attributeSelection.BestFirst -D 1 -N 5"',
        "M5Rules -M 4.0 -num-decimal-places 4",
    ],
)
def test_the_explorers_default_schemes_are_the_defaults(scheme):
    model = pukeko.from_weka(f"weka.classifiers.rules.{scheme}")
    X, y = table_for(type(model))
    assert model.fit(X, y).rules_ == type(model)().fit(X, y).rules_
