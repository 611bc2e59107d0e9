"""The short cuts of the growers, each beside the long way."""

from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pukeko
from pukeko.core.runtime.progress import reporting_to
from pukeko.core.runtime.threads import using_threads
from pukeko.trees import J48, RandomTreeClassifier
from pukeko.trees._growing import parts, ranks
from pukeko.trees._growing.counting import Counting
from pukeko.trees._growing.gain_tree import GainTree
from pukeko.trees._growing.pessimistic import Confidence, pessimistic_error
from pukeko.trees._growing.radix import Sorter, sort_items
from pukeko.trees._growing.tree import BY_SOME_LABELS
from pukeko.trees._growing.weighing import _to_x_ln_x


def untidy(n_rows, missing=0.1):
    """Numbers of few and of many values, labels likewise, three noisy classes, and a number."""
    random = np.random.default_rng(3)
    X = pd.DataFrame({"many": random.normal(size=n_rows), "few": random.integers(9, size=n_rows)})
    score = X["many"] + X["few"] / 4 + random.normal(size=n_rows)
    for n_labels in (3, 40):
        codes = random.integers(n_labels, size=n_rows)
        X[f"of{n_labels}"] = pd.Categorical.from_codes(codes, [f"k{k}" for k in range(n_labels)])
        score += random.normal(size=n_labels)[codes]
    return X.mask(random.random(X.shape) < missing), pd.qcut(score, 3, list("abc")), score


@pytest.mark.parametrize("missing", [0, 0.1])
@pytest.mark.parametrize("scheme", ["J48 -C 0.4", "J48 -B", "J48 -U", "REPTree -P", "regression"])
def test_a_tree_grown_in_parts_is_the_same_on_any_threads(scheme, missing, monkeypatch):
    X, y, numbers = untidy(1500, missing)
    model = pukeko.from_weka(*(("REPTree", scheme) if scheme == "regression" else (scheme,)))
    y = numbers if scheme == "regression" else y
    whole = model.fit(X, y).describe()
    for name in ("_LEAST_SHARED_CELLS", "_MOST_SUBTREE_CELLS"):
        monkeypatch.setattr(parts, name, 0)
    monkeypatch.setattr(parts, "_LEAST_JOB_CELLS", 100)
    monkeypatch.setattr(parts, "_LEAST_SUBTREE_ROWS", 60)
    monkeypatch.setattr(parts, "SPELL", 3000)
    for n_threads in (1, 3):
        with using_threads(n_threads):
            assert model.fit(X, y).describe() == whole


@pytest.mark.parametrize("scheme", ["J48", "PART", "Bagging -I 2 -print", "RandomTree"])
def test_counting_whole_weights_gives_the_trees_of_weighing_them(scheme, monkeypatch):
    X, y, _ = untidy(600, missing=0)
    weights = np.random.default_rng(0).integers(1, 4, len(y))
    counted = pukeko.from_weka(scheme).fit(X, y, weights).describe()
    monkeypatch.setattr(Counting, "suits", lambda table: False)
    assert pukeko.from_weka(scheme).fit(X, y, weights).describe() == counted


def test_leaves_that_are_left_out_still_count_print_and_answer(monkeypatch, tmp_path):
    X, y, _ = untidy(500)
    pukeko.save(
        RandomTreeClassifier(max_features=1).fit(X[:300], y[:300]), tmp_path / "tree.pukeko"
    )
    short, grow = pukeko.load(tmp_path / "tree.pukeko"), GainTree._grow
    monkeypatch.setattr(GainTree, "_grow", lambda *arguments: grow(*arguments[:-1]))
    full = RandomTreeClassifier(max_features=1).fit(X[:300], y[:300])
    assert len(short._tree.test) < len(full._tree.test) == short.n_nodes_
    assert short.describe() == full.describe() and short.to_frame().equals(full.to_frame())
    assert_allclose(short.predict_proba(X), full.predict_proba(X), atol=1e-12)
    assert_allclose(short.feature_importances_, full.feature_importances_)


def test_a_branch_for_a_label_that_there_is_not_is_unsound():
    X, y, _ = untidy(300)
    model = RandomTreeClassifier(max_features=1).fit(X, y)
    tree, n_labels = model._tree, model._schema.n_labels
    node = np.flatnonzero(tree.test == BY_SOME_LABELS)[0]
    assert tree.fits(n_labels) and not tree._replace(branch=tree.branch[:0]).fits(n_labels)
    tree.branch[tree.first_child[node] + tree.n_children[node] - 1] = 40
    assert not tree.fits(n_labels)


def test_a_row_without_any_value_gets_the_prior_from_a_deep_tree():
    X, y = np.arange(200.0)[:, None], np.arange(200) % 4 == 0
    answers = RandomTreeClassifier().fit(X, y).predict_proba(np.full((3, 1), np.nan))
    assert_allclose(answers, [[0.75, 0.25]] * 3)


@pytest.mark.parametrize("learner", [J48, RandomTreeClassifier])
def test_a_large_tree_reports_its_progress(learner, monkeypatch):
    steps = []

    @contextmanager
    def listener(label, n_steps):
        yield lambda: steps.append((label, n_steps))

    monkeypatch.setattr(parts, "_LEAST_REPORTED_CELLS", 1000)
    with reporting_to(listener):
        learner().fit(*untidy(100)[:2])
        assert steps == []
        learner().fit(*untidy(500)[:2])
    assert steps == [("Growing", 100)] * 100


def test_more_rows_never_lower_a_pessimistic_estimate():
    """Pruning gives up on raising a branch as soon as its estimate is too high."""
    random = np.random.default_rng(0)
    for level in (0.001, 0.25, 0.5, 0.7):
        confidence = Confidence.at(level)
        for counts, more in 10 ** random.uniform(-3, 2, (300, 2, 3)):
            before = pessimistic_error(counts, confidence)
            assert pessimistic_error(counts + more * (more < 1), confidence) > before - 1e-9


@pytest.mark.parametrize("scale", [1, 0.001, -1e300])
def test_values_on_a_grid_are_ranked_without_a_sort(scale):
    values = scale * np.random.default_rng(0).integers(-30, 30, 200).astype(float)
    values[::7] = np.nan
    found, distinct = np.empty(200, np.int32), np.empty(200)
    expected, inverse = np.unique(values, return_inverse=True)
    assert ranks._rank_on_grid(values, found, distinct) == len(expected) - 1
    assert_array_equal(found, inverse)
    assert_array_equal(distinct[: len(expected) - 1], expected[:-1])
    values[0] = np.nextafter(values[1], 0)
    assert ranks._rank_on_grid(values, found, distinct) == 0


@pytest.mark.parametrize("n", [1, 32, 33, 3000])
@pytest.mark.parametrize("largest", [1, 100, 2**31 - 1])
def test_the_radix_sort_is_stable(n, largest):
    keys, sorter = np.random.default_rng(n).integers(largest + 1, size=n), Sorter.for_rows(n)
    sorter.items[0] = items = keys << 32 | np.arange(n)[::-1]
    line = sort_items(sorter, n, largest)
    assert_array_equal(sorter.items[line], items[keys.argsort(kind="stable")])


def test_the_quick_logarithm_has_13_digits():
    x = 10 ** np.random.default_rng(0).uniform(-12, 12, 1000)
    quick = np.append(x, [0.0, -1e-17])
    _to_x_ln_x(quick, len(quick))
    assert_allclose(quick[:-2] / x, np.log(x), rtol=0, atol=1e-13)
    assert_allclose(quick[-2:], 0, atol=1e-90)
