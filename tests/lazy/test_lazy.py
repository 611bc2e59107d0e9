"""The distances, LWL and KStar, against plain implementations."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import brentq
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor
from support import plane

import pukeko
from pukeko.lazy import KStarClassifier, KStarRegressor, LWLClassifier, LWLRegressor
from pukeko.simple import IBkClassifier, IBkRegressor, OneR, ZeroRRegressor

SEARCHES = "weka.core.neighboursearch"


@pytest.mark.parametrize(
    ("metric", "p"), [("euclidean", 2), ("manhattan", 2), ("chebyshev", 2), ("minkowski", 3)]
)
def test_each_distance_finds_scikit_learns_neighbours(metric, p):
    (X, y), (new, _) = plane(500), plane(30, seed=1)
    ours = IBkRegressor(n_neighbors=4, metric=metric, p=p, scale=False, columns=[0, 1, 3])
    theirs = KNeighborsRegressor(4, metric=metric, p=p).fit(X[:, [0, 1, 3]], y)
    assert_allclose(ours.fit(X, y).predict(new), theirs.predict(new[:, [0, 1, 3]]))


def test_identical_rows_can_be_passed_over():
    model = IBkClassifier(skip_identical=True).fit([[0], [0], [1], [5]], list("aabc"))
    assert model.predict([[0], [0.1]]).tolist() == ["b", "a"]


@pytest.mark.parametrize(
    "search",
    [
        f"KDTree -S {SEARCHES}.kdtrees.SlidingMidPointOfWidestSide -W 0.01 -L 40 -N",
        f"BallTree -C {SEARCHES}.balltrees.TopDownConstructor",
        "CoverTree -B 1.3",
    ],
)
def test_a_search_tree_is_only_a_name(search):
    model = pukeko.from_weka(
        rf'IBk -A "{SEARCHES}.{search} -A \"ManhattanDistance -R first-last\""'
    )
    assert model.get_params() == IBkClassifier(metric="manhattan").get_params()


@pytest.mark.parametrize("n_neighbors", [None, 15])
@pytest.mark.parametrize(
    ("weighting", "shape"),
    [
        ("linear", lambda z: 1.0001 - z),
        ("epanechnikov", lambda z: 1.0001 - z**2),
        ("tricube", lambda z: (1.0001 - z**3) ** 3),
        ("inverse_distance", lambda z: 1 / (1 + z)),
        ("gaussian", lambda z: np.exp(-(z**2))),
        ("constant", np.ones_like),
    ],
)
def test_lwl_fits_its_base_to_the_weighted_neighbours(weighting, shape, n_neighbors):
    (X, y), (new, _) = plane(70, 2), plane(3, 2, seed=1)
    expected = []
    for query in new:
        distances = np.linalg.norm((X - query) / np.ptp(X, axis=0), axis=1)
        near = distances.argsort()[:n_neighbors]
        weights = shape(distances[near] / distances[near].max())
        local = LinearRegression().fit(X[near], y[near] ** 2, weights)
        expected.append([local.predict([query])[0], np.average(y[near] ** 2, weights=weights)])
    for base, own in zip([LinearRegression(), ZeroRRegressor()], np.transpose(expected)):
        model = LWLRegressor(base, n_neighbors=n_neighbors, weighting=weighting)
        assert_allclose(model.fit(X, y**2).predict(new), own)


def test_lwl_refuses_a_base_without_weights():
    with pytest.raises(pukeko.OptionError, match="OneR takes no weights"):
        LWLClassifier(OneR()).fit([[0], [1]], ["a", "b"])


@pytest.mark.parametrize("blend", [5, 20, 70])
def test_k_star_makes_its_blend_of_the_rows_count(blend):
    (X, y), query = plane(200, 3), np.array([0.3, -0.2, 1.1])
    votes = np.ones(200)
    for distances in np.abs(X - query).T:

        def excess(s, distances=distances):
            factors = np.exp(-2 * s * distances)
            return factors.sum() ** 2 / (factors**2).sum() - (1 + 199 * blend / 100)

        votes *= np.exp(-2 * brentq(excess, 0.005, 1000) * distances)
    got = KStarRegressor(blend=blend).fit(X, y).predict([query])
    assert got == pytest.approx(np.average(y, weights=votes), rel=1e-3)


def test_k_stars_modes_place_a_missing_value_in_order():
    X = pd.DataFrame({"x": [1, 2, 3, 4, 5, 9, np.nan]})
    shares = [
        KStarClassifier(missing=mode).fit(X, list("aaaaaab")).predict_proba(X[:1] + 0.2)[0, 1]
        for mode in ("delete", "most_different", "average", "neutral")
    ]
    assert shares[0] == 0 and shares == sorted(set(shares))


@pytest.mark.parametrize("blend", [20, 100])
def test_by_entropy_k_star_trusts_a_telling_label_whatever_the_blend(blend):
    X, y = pd.DataFrame({"sky": ["sun", "rain"] * 20}), ["go", "stay"] * 20
    by_entropy, by_blend = (
        KStarClassifier(by_entropy=flag, blend=blend).fit(X, y).predict_proba(X[:1])[0, 0]
        for flag in (True, False)
    )
    assert by_entropy > 0.99 and by_blend < 0.92


def test_lwl_passes_on_that_its_base_gave_no_answer():
    X = pd.DataFrame({"sky": pd.Categorical(["sun", "rain"] * 2, ["sun", "rain", "fog"])})
    model = LWLRegressor(pukeko.trees.RandomTreeRegressor(abstain=True), weighting="constant")
    answers = model.fit(X, [1.0, 5.0] * 2).predict(pd.DataFrame({"sky": ["sun", "fog"]}))
    assert_allclose(answers, [1, np.nan])
