"""What holds for every learner. A new one is tested as soon as it is exported."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from support import LEARNERS, each, example, outputs, table_for

import pukeko
from pukeko.core.runtime import threads

pytestmark = [each(LEARNERS), pytest.mark.filterwarnings("ignore::pukeko.FitWarning")]


@pytest.fixture
def fitted(kind):
    X, y = table_for(kind)
    return example(kind).fit(X, y), X, y


def test_missing_values_give_finite_outputs(fitted):
    model, X, _ = fitted
    blank = X.mask(np.ones(X.shape, bool)).head(2)
    assert np.isfinite(outputs(model, pd.concat([X, blank]))).all()


def test_it_beats_the_baseline(kind, fitted):
    model, X, y = fitted
    baseline = pukeko.from_weka("ZeroR", model._task).fit(X, y)
    margin = 0 if kind is type(baseline) else 0.1
    assert model.score(X, y) >= baseline.score(X, y) + margin


def test_rows_without_a_target_teach_nothing(kind, fitted):
    model, X, y = fitted
    longer = example(kind).fit(
        pd.concat([X, X.head(9)]), pd.concat([y, y.head(9).mask([True] * 9)])
    )
    if kind._keeps_unlabelled:  # they take part in its draws
        assert longer.score(X, y) == pytest.approx(model.score(X, y), abs=0.2)
    else:
        assert_allclose(outputs(longer, X), outputs(model, X))


def test_a_row_of_weight_zero_is_as_good_as_absent(kind):
    X, y = table_for(kind)
    kept = np.arange(len(X)) % 4 > 0
    weighted = example(kind).fit(X, y, sample_weight=kept)
    assert_allclose(outputs(weighted, X), outputs(example(kind).fit(X[kept], y[kept]), X))


def test_weights_count(kind, fitted):
    model, X, y = fitted
    favoured = (y == "low") if kind._role == "classifier" else (y > y.median())
    weighted = example(kind).fit(X, y, sample_weight=np.where(favoured, 20.0, 1.0))
    assert not np.allclose(outputs(weighted, X), outputs(model, X))


def test_refitting_forgets(kind, fitted):
    model, X, y = fitted
    other_X, other_y = table_for(kind, seed=5)
    again = example(kind).fit(other_X.iloc[:, ::-1], other_y).fit(X, y)
    assert_array_equal(outputs(again, X), outputs(model, X))


def test_input_is_untouched(kind):
    X, y = table_for(kind)
    numbers, weights = np.asfortranarray(X[["size", "age"]].to_numpy() > 0, float), np.ones(len(X))
    before = X.copy(), y.copy(), numbers.copy()
    example(kind).fit(X, y, weights).predict(X)
    example(kind).fit(numbers, y, weights).predict(numbers)
    assert X.equals(before[0]) and y.equals(before[1]) and (weights == 1).all()
    assert_array_equal(numbers, before[2])


def test_pickling(fitted):
    model, X, _ = fitted
    assert_array_equal(outputs(pickle.loads(pickle.dumps(model)), X), outputs(model, X))


def test_thread_count_changes_nothing(kind, monkeypatch):
    monkeypatch.setattr(threads, "SMALL_JOB", 0)
    X, y = table_for(kind)
    results = []
    for n_threads in (1, 3):
        with threads.using_threads(n_threads):
            results.append(outputs(example(kind).fit(X, y), X))
    assert_allclose(*results, atol=1e-9)


def test_a_prediction_depends_on_its_own_row_alone(fitted):
    model, X, _ = fitted
    X = X.assign(size=3 * X["size"])
    singly = np.concatenate([outputs(model, X.iloc[[i]]) for i in range(12)])
    assert_allclose(singly, outputs(model, X)[:12], atol=1e-9)


def test_columns_are_found_by_name_in_either_library(fitted):
    model, X, _ = fitted
    cells = {name: [None if pd.isna(v) else v for v in X[name]] for name in X.columns[::-1]}
    other = pl.DataFrame(cells).with_columns(extra=pl.lit("x"))
    assert_allclose(outputs(model, other), outputs(model, X))


def test_it_describes_itself(kind, fitted):
    assert len(fitted[0].describe().strip()) > 10
    assert ">>>" in kind.__doc__


def test_its_scheme_round_trips(kind):
    model = example(kind)
    scheme = pukeko.to_weka(model)
    again = pukeko.from_weka(scheme, model._task)
    assert type(again) is kind and pukeko.to_weka(clone(again)) == scheme
