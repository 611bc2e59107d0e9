"""Boosted trees as pukeko's arrays give what LightGBM itself gives."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import lightgbm
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from support import blobs, mixed_table, plane

import pukeko
from pukeko.core.data.encoding import encode
from pukeko.core.runtime.threads import using_threads
from pukeko.meta import IterativeClassifierOptimizer
from pukeko.trees import GradientBoostedTreesClassifier, GradientBoostedTreesRegressor
from pukeko.trees._boosted.grove import sums
from pukeko.trees._boosted.reading import grove_of


@pytest.mark.parametrize("seed", range(8))
def test_what_is_read_adds_up_as_in_lightgbm(seed):
    """Gaps, sets of labels over several words, and trees that are one leaf."""
    random, n_classes = np.random.default_rng(seed), [1, 1, 3, 4][seed % 4]
    X = np.column_stack([random.normal(size=(600, 2)), random.integers(0, [90, 3], (600, 2))])
    y = X[:, 0] + np.sin(X[:, 2]) + X[:, 3] + random.normal(0, 0.2, 600)
    X[random.random(X.shape) < 0.3] = np.nan
    settings = {"verbosity": -1, "num_threads": 1, "min_data_per_group": 3, "cat_smooth": 2}
    settings |= {"min_data_in_leaf": 10, "min_gain_to_split": [0, 30][seed // 4]}
    if n_classes > 1:
        y = np.clip(np.floor(y), 0, n_classes - 1)
        settings |= {"objective": "multiclass", "num_class": n_classes}
    booster = lightgbm.train(settings, lightgbm.Dataset(X, y, categorical_feature=[2, 3]), 12)
    grove = grove_of(booster.model_to_string())
    assert grove._is_sound() and (seed >= 4 or grove.n_words.max() > 1)
    expected = booster.predict(X, raw_score=True).reshape(600, -1)
    assert_allclose(sums(grove, encode(X), n_classes), expected, atol=1e-12)


@pytest.mark.parametrize("n_classes", [2, 3])
def test_it_is_lightgbms_classifier(n_classes):
    X, y = blobs(300, n_classes=n_classes)
    theirs = lightgbm.LGBMClassifier(n_estimators=15, min_data_in_bin=1, verbose=-1, n_jobs=1)
    ours = GradientBoostedTreesClassifier(n_estimators=15).fit(X, y)
    assert_allclose(ours.predict_proba(X), theirs.fit(X, y).predict_proba(X), atol=1e-9)


def test_a_target_far_from_zero_keeps_its_digits():
    X, y = plane()
    near, far = (GradientBoostedTreesRegressor().fit(X, y + shift) for shift in (0, 1e9))
    assert_allclose(far.predict(X) - 1e9, near.predict(X), atol=0.01)


def test_a_gap_that_training_never_had_takes_the_larger_branch():
    X, y = np.arange(100.0)[:, None] - 10, np.repeat([0.0, 9.0], [25, 75])
    assert GradientBoostedTreesRegressor().fit(X, y).predict([[np.nan]]) == pytest.approx(9, 0.01)


def test_pauses_change_nothing():
    X, y = mixed_table()
    model = GradientBoostedTreesRegressor(n_estimators=20, row_share=0.6, random_cuts=True)
    model_of = model._fresh()._growth(model._encode_examples(X, y, None))
    early, late = model_of(7), model_of(20)
    assert_array_equal(late.predict(X), model.fit(X, y).predict(X))
    assert_array_equal(early.predict(X), model.set_params(n_estimators=7).fit(X, y).predict(X))


def test_it_is_silent_when_another_thread_goes_on(capfd):
    model = GradientBoostedTreesRegressor()
    model_of = model._growth(model._encode_examples(*plane(), None))
    with ThreadPoolExecutor(1) as other:
        other.submit(model_of, 3).result()
    assert capfd.readouterr() == ("", "")


def test_threads_and_sparse_rows_change_nothing():
    X, y = plane(6000, 10)
    found = []
    for n_threads, rows in (1, X), (2, X), (2, sparse.csr_array(X)):
        with using_threads(n_threads):
            found.append(GradientBoostedTreesRegressor(n_estimators=5).fit(rows, y).predict(rows))
    assert_allclose(found[1:], [found[0]] * 2, atol=1e-9)


def test_the_absolute_loss_ignores_outliers():
    X, y = np.zeros((100, 1)), np.repeat([1.0, 1000.0], [90, 10])
    assert GradientBoostedTreesRegressor(loss="absolute").fit(X, y).predict(X[:1]) < 1.1


def test_its_rounds_can_be_searched_for():
    X, y = blobs(200, spread=4)
    search = IterativeClassifierOptimizer(GradientBoostedTreesClassifier(min_leaf=2), cv=3)
    assert search.fit(X, y).estimator_.n_estimators < 100


def test_a_file_needs_neither_trust_nor_lightgbm(tmp_path):
    X, y = blobs()
    model = GradientBoostedTreesClassifier(n_estimators=5).fit(X, y)
    pukeko.save(model, tmp_path / "model.pukeko")
    code = (
        "import sys; sys.modules['lightgbm'] = None; import pukeko; "
        f"print(pukeko.load('model.pukeko').predict_proba({X[:1].tolist()})[0, 0])"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert float(done.stdout) == model.predict_proba(X[:1])[0, 0]


@pytest.mark.parametrize(
    ("field", "value"), [("children", 0), ("children", 10**6), ("column", 9), ("n_words", 10**6)]
)
def test_a_link_that_leads_nowhere_is_refused(field, value, tmp_path):
    X, score = mixed_table()
    model = GradientBoostedTreesClassifier(n_estimators=3).fit(X, pd.qcut(score, 2, ["a", "b"]))
    getattr(model._grove, field)[0] = value
    pukeko.save(model, tmp_path / "model.pukeko")
    with pytest.raises(pukeko.FileError, match="damaged"):
        pukeko.load(tmp_path / "model.pukeko")
