"""Tables that nobody meant to make. Each gives finite output or one of pukeko's errors."""

import warnings
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from support import (
    EVALUATORS,
    FILTERS,
    LEARNERS,
    META_LEARNERS,
    each,
    example,
    outputs,
    selector_for,
    table_for,
    with_member,
)

import pukeko

BASE_LEARNERS = [kind for kind in LEARNERS if kind not in META_LEARNERS]


def lone_class(y):
    """One row differs from all the others, so some fold lacks its class."""
    return y.where(y.index == 0, y[y != y[0]].iloc[0])


def scaled(y, factor):
    return y if y.dtype == "category" else y * factor


def wide(X):
    return pd.DataFrame(np.random.default_rng(0).normal(size=(len(X), 150))).add_prefix("c")


AWKWARD = {
    "no rows": lambda X, y: (X[:0], y[:0], None),
    "one row": lambda X, y: (X[:1], y[:1], None),
    "fewer rows than folds": lambda X, y: (X[:2], y[:2], None),
    "one class": lambda X, y: (X, y.where([False] * len(y), y[0]), None),
    "a lone class": lambda X, y: (X, lone_class(y), None),
    "no columns": lambda X, y: (X.iloc[:, :0], y, None),
    "constant columns": lambda X, y: (X.iloc[[1] * len(X)], y, None),
    "missing columns": lambda X, y: (X.mask(np.ones(X.shape, bool)), y, None),
    "a column of no labels": lambda X, y: (X.assign(sky=pd.Categorical([None] * len(X))), y, None),
    "a column of one label": lambda X, y: (
        X.assign(sky=X["sky"].cat.set_categories(["sun"])),
        y,
        None,
    ),
    "infinities": lambda X, y: (X.assign(size=X["size"] / (X["age"] > 3)), y, None),
    "huge values": lambda X, y: (X.assign(size=X["size"] * 1e300), y, None),
    "large values": lambda X, y: (X.assign(size=X["size"] * 1e99), scaled(y, 1e99), None),
    "tiny values": lambda X, y: (X.assign(size=X["size"] * 1e-300), scaled(y, 1e-300), None),
    "a huge target": lambda X, y: (X, scaled(y, 1e300), None),
    "zero weights": lambda X, y: (X, y, np.zeros(len(y))),
    "one weight": lambda X, y: (X, y, np.arange(len(y)) == 3),
    "negative weights": lambda X, y: (X, y, np.arange(len(y)) - 1.0),
    "huge weights": lambda X, y: (X, y, np.full(len(y), 1e300)),
    "large weights": lambda X, y: (X, scaled(y, 1e99), np.full(len(y), 1e30)),
    "small weights": lambda X, y: (X, y, np.full(len(y), 1e-30)),
    "tiny weights": lambda X, y: (X, y, np.full(len(y), 1e-300)),
    "more columns than rows": lambda X, y: (wide(X[:8]), y[:8], None),
}


def faults(model, names):
    """What went wrong on each of the named tables."""
    found = {}
    for name in names:
        X, y, weights = AWKWARD[name](*table_for(type(model), 30))
        try:
            with warnings.catch_warnings(), suppress(pukeko.PukekoError):
                warnings.simplefilter("error")
                warnings.simplefilter("ignore", pukeko.PukekoWarning)
                got = outputs(model.fit(X, y, weights), X)
                assert type(model) in FILTERS or np.isfinite(got).all(), "not finite"
                text = model.describe() if type(model) in LEARNERS else ""
                assert "nan" not in text.lower().split(), "described with NaN"
        except Exception as error:
            found[name] = repr(error)
    return found


@each(LEARNERS + FILTERS)
def test_alone(kind):
    assert not faults(example(kind), AWKWARD)


@each(EVALUATORS)
def test_an_evaluator(kind):
    assert not faults(selector_for(kind), AWKWARD)


@each(LEARNERS)
def test_far_larger_values_at_prediction(kind):
    X, y = table_for(kind, 30)
    for factor in 1e99, 1e300:
        with warnings.catch_warnings(), suppress(pukeko.DataError):
            warnings.simplefilter("error", RuntimeWarning)
            warnings.simplefilter("ignore", pukeko.PukekoWarning)
            larger = X.assign(size=X["size"] * factor)
            assert np.isfinite(outputs(example(kind).fit(X, y), larger)).all()


@each(LEARNERS + FILTERS)
@pytest.mark.filterwarnings("ignore::pukeko.PukekoWarning", "error::RuntimeWarning")
def test_the_largest_numbers_give_an_answer_or_name_their_column(kind):
    X, y = table_for(kind, 30)
    for size in 1.7e308, 1e249:
        extreme = X.assign(size=np.sign(X["size"]) * size)
        for training in X, extreme:
            try:
                got = outputs(example(kind).fit(training, y), extreme)
            except pukeko.DataError as error:
                assert "'size'" in str(error)
            else:
                assert not np.isinf(got).any() if kind in FILTERS else np.isfinite(got).all()


@pytest.mark.parametrize(
    "scheme", ["Logistic", "LinearRegression", "M5P", "SMO", "NaiveBayes", "IBk", "J48"]
)
def test_the_unit_of_a_column_changes_nothing_up_to_the_limit(scheme):
    model = pukeko.from_weka(
        scheme, "regression" if scheme in ("LinearRegression", "M5P") else "classification"
    )
    X, y = table_for(type(model), 60)
    large = X.assign(size=X["size"] * 2.0**800)
    expected = outputs(model.fit(X, y), X)
    np.testing.assert_allclose(outputs(model.fit(large, y), large), expected, atol=1e-6)


@pytest.mark.parametrize("scheme", ["Logistic", "M5P", "SMOreg", "Bagging -W LinearRegression"])
def test_a_prediction_that_overflows_names_the_column(scheme):
    model = pukeko.from_weka(scheme, "classification" if scheme == "Logistic" else "regression")
    X, y = table_for(type(model), 60)
    if scheme == "Logistic":
        model.fit(X.assign(size=X["size"] * 1e-100), y)
    else:
        model.fit(X, y * 1e90)
    with pytest.raises(pukeko.DataError, match=r"overflow.*'size'"):
        model.predict(X.assign(size=X["size"] * 1e240))


@each(META_LEARNERS)
def test_inside(kind, pytestconfig):
    """Every member gets a share of the tables or, with --thorough, all of them."""
    step = 1 if pytestconfig.getoption("thorough") else 6
    found = {}
    for turn, member in enumerate(BASE_LEARNERS, start=META_LEARNERS.index(kind)):
        roles = []
        model = with_member(example(kind), lambda role: roles.append(role) or example(member))  # noqa: B023
        if roles == [member._role]:
            if "ranges" in kind._options:
                model.ranges = None
            if wrong := faults(model, list(AWKWARD)[turn % step :: step]):
                found[member.__name__] = wrong
    assert not found


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("scheme", ["SMO", "SMOreg"])
@pytest.mark.filterwarnings("ignore::pukeko.PukekoWarning", "error::RuntimeWarning")
def test_cross_validation(name, scheme):
    model = pukeko.from_weka(scheme)
    with suppress(pukeko.PukekoError):
        result = pukeko.cross_validate(model, *AWKWARD[name](*table_for(type(model), 30)), folds=3)
        assert np.isfinite(result.rmse) and "nan" not in str(result).split()


def test_a_newton_step_that_overflows_is_shortened_in_silence():
    assert not faults(pukeko.from_weka("LWL -W Logistic"), ["large weights"])
