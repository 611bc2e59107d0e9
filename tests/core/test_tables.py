import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from support import blobs, table_for

import pukeko
from pukeko.core.data import encoding
from pukeko.functions import SMO, Logistic, SMOreg
from pukeko.simple import ZeroRClassifier


@pytest.mark.parametrize(
    "form", [np.ndarray.tolist, pd.DataFrame, pl.DataFrame, sparse.csr_matrix, sparse.coo_array]
)
def test_every_form_of_table_gives_the_same_model(form):
    X, y = blobs()
    expected = Logistic().fit(X, y).predict_proba(X)
    assert_allclose(Logistic().fit(form(X), y).predict_proba(form(X)), expected, atol=1e-5)


@pytest.mark.parametrize(
    "y", [[7, 3, 7], [True, False, True], ["b", "a", "b"], np.array([2.0, 1.0, 2.0], np.float32)]
)
def test_labels_come_back_as_they_came(y):
    predicted = SMO(C=100).fit([[0], [9], [1]], y).predict([[0], [9], [1]])
    assert predicted.tolist() == list(y)
    assert type(predicted.tolist()[0]) is type(np.asarray(y).tolist()[0])


def test_unseen_labels_count_as_missing_with_one_warning():
    X, y = table_for(Logistic)
    model = Logistic().fit(X, y)
    with pytest.warns(pukeko.DataWarning, match="'hail' in column 'sky'") as caught:
        got = model.predict_proba(X.assign(sky="hail", windy="maybe"))
    assert len(caught) == 1
    assert_array_equal(got, model.predict_proba(X.assign(sky=None, windy=None)))


def test_absent_columns_are_named():
    X, y = table_for(Logistic)
    with pytest.raises(pukeko.DataError, match=r"lacks.*'age'"):
        Logistic().fit(X, y).predict(X.drop(columns="age"))


def test_ties_go_to_the_class_declared_first():
    y = pd.Categorical(["a", "z"], categories=["z", "unused", "a"])
    model = ZeroRClassifier().fit([[0], [1]], y)
    assert model.classes_.tolist() == ["a", "z"]
    assert model.predict([[0]]).tolist() == ["z"]
    assert model.predict_proba([[0]]).argmax() == 1


@pytest.mark.parametrize(
    ("model", "X", "y", "weights", "message"),
    [
        (SMO(), [[1], [2], [3]], [0.5, 1.5, 2.7], None, "continuous.*regressor"),
        (SMOreg(), [[1], [2]], ["a", "b"], None, "holds labels.*classifier"),
        (SMO(), [[1], [np.inf]], ["a", "b"], None, "infinite in row 2"),
        (SMO(), [[1, 2], [3]], ["a", "b"], None, "Row 2 has 1 values"),
        (SMO(), [[1], [2]], ["a"], None, "2 rows, but y has 1"),
        (SMO(), [[1], [2]], ["a", "b"], [1, -1], "Row 2 has weight -1"),
        (SMO(), [[1], [2]], [None, None], None, "No training row"),
        (SMO(C=-1), [[1], [2]], ["a", "b"], None, r"C \(-C\) must be a number, above 0"),
    ],
)
def test_bad_input_is_explained(model, X, y, weights, message):
    with pytest.raises(pukeko.PukekoError, match=message):
        model.fit(X, y, weights)


def test_a_large_array_is_copied_whole_and_checked_to_its_end(monkeypatch):
    monkeypatch.setattr(encoding, "_BLOCK", 8)
    monkeypatch.setattr(encoding, "_BLOCKS_PER_JOB", 3)
    X = np.arange(3000.0).reshape(1000, 3)
    assert np.array_equal(encoding.encode(X).matrix, X)
    X[-1, -1] = np.inf
    with pytest.raises(pukeko.DataError, match="'x2' is infinite in row 1000"):
        encoding.encode(X)
