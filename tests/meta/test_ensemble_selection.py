import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, log_loss
from support import blobs, plane

import pukeko
from pukeko.core.distributions import best_sharpness, softmax
from pukeko.meta import EnsembleSelectionClassifier
from pukeko.meta._ensemble.blending import greedy_counts
from pukeko.simple import ZeroRClassifier


def rare(n_rows, seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(n_rows, 2))
    return X, np.where(X[:, 0] + random.logistic(size=n_rows) > 2.8, "ill", "well")


def test_members_whose_errors_cancel_are_taken_in_proportion():
    errors = np.array([[1.0, 1.0], [-3.0, -3.0], [9.0, -9.0]])
    assert greedy_counts(errors, lambda means: (means**2).sum(axis=1), 8).tolist() == [6, 2, 0]


def test_sharpness_undoes_a_known_factor():
    random = np.random.default_rng(0)
    scores = random.normal(size=(20_000, 3))
    classes = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
    for factor in 0.1, 5:
        assert best_sharpness(factor * scores, classes, np.ones(20_000)) * factor == pytest.approx(
            1, 0.05
        )


def test_scores_that_are_never_wrong_still_leave_doubt():
    sharpness = best_sharpness(np.eye(2)[[0, 1] * 50], np.arange(100) % 2, np.ones(100))
    assert 0.99 < softmax(sharpness * np.array([1.0, 0.0]))[0] < 0.999


def test_a_blend_of_two_halves_beats_each():
    X, y = plane(400, 2)
    half = 'FilteredClassifier -F \\"Remove -R {}\\" -W LinearRegression'
    X[:, 1] /= 2
    y = X[:, 0] + 2 * X[:, 1]
    scheme = f'EnsembleSelection -B "{half.format(1)}" -B "{half.format(2)}" -B ZeroR'
    blend = pukeko.from_weka(scheme, "regression").fit(X, y)
    assert_allclose(blend.weights_, [0.5, 0.5, 0], atol=0.1)
    assert blend.score_ < 0.75 * blend._losses.min()


def test_it_takes_scikit_learns_members_and_calibrates_a_vote():
    X, y = blobs(1200)
    blend = EnsembleSelectionClassifier([ZeroRClassifier(), LogisticRegression()]).fit(X, y)
    assert blend.weights_[1] > 0.8 and len(blend.estimators_) % 8 == 0
    votes = pukeko.from_weka("EnsembleSelection -B SMO").fit(X[:600], y[:600])
    assert log_loss(y[600:], votes.predict_proba(X[600:])) < 0.6


def test_its_score_comes_from_held_out_rows():
    random = np.random.default_rng(0)
    X, y = random.normal(size=(300, 3)), random.integers(0, 2, 300)
    assert pukeko.from_weka("EnsembleSelection -measure accuracy -B IBk").fit(X, y).score_ < 0.6


def test_the_measure_sets_how_labels_follow_from_shares():
    (X, y), (new, truth) = rare(1500, 0), rare(4000, 1)
    plain, tuned = (
        pukeko.from_weka(f"EnsembleSelection {flags} -B Logistic").fit(X, y)
        for flags in ("", "-measure f_measure")
    )
    found = [f1_score(truth, model.predict(new), pos_label="ill") for model in (plain, tuned)]
    assert found[1] > found[0] + 0.1
    assert "not probabilities" in tuned._probability_caveat(2) and not plain._probability_caveat(2)


def test_with_costs_it_predicts_the_cheapest_class():
    X, y = blobs(600, n_classes=3, spread=3)
    costs = np.array([[0, 1, 2], [6, 0, 1], [1, 9, 0]])
    plain, costed = (
        EnsembleSelectionClassifier([pukeko.from_weka("Logistic")], cost=cost).fit(X, y)
        for cost in (None, costs)
    )
    assert (costed.predict(X) == (plain.predict_proba(X) @ costs).argmin(axis=1)).all()
    assert (costed.predict(X) != plain.predict(X)).any()


@pytest.mark.parametrize(("measure", "winner"), [("rmse", 0), ("mae", 1)])
def test_a_numeric_measure_chooses(measure, winner):
    random = np.random.default_rng(0)
    X, y = random.normal(size=(400, 1)), random.exponential(size=400) ** 3
    scheme = f"EnsembleSelection -measure {measure} -B ZeroR -B LeastAbsoluteRegression"
    assert pukeko.from_weka(scheme, "regression").fit(X, y).weights_.argmax() == winner


def test_an_area_chooses():
    X, y = blobs(300)
    blend = pukeko.from_weka("EnsembleSelection -measure roc_area -B OneR -B Logistic").fit(X, y)
    assert blend.weights_[1] > 0.5 and 0.7 < blend.score_ < 1


def test_groups_keep_a_member_from_recognising_them():
    random, groups = np.random.default_rng(0), np.repeat(np.arange(80), 4)
    X, y = random.normal(size=(80, 3))[groups], random.integers(0, 2, 80)[groups]
    blend = pukeko.from_weka("EnsembleSelection -measure accuracy -B IBk")
    assert blend.fit(X, y).score_ > 0.95 > 0.7 > blend.fit(X, y, groups=groups).score_


def test_in_time_it_learns_from_the_latest_rows_too():
    X, y = pd.DataFrame({"day": np.arange(200.0)}), np.repeat([0.0, 9.0], [190, 10])
    blend = pukeko.from_weka("EnsembleSelection -B IBk", "regression").fit(X, y, time="day")
    assert blend.predict(X.tail(1)) == [9]


def test_counts_must_match_the_members():
    with pytest.raises(pukeko.OptionError, match=r"1 number\(s\) for 2 member"):
        pukeko.from_weka("EnsembleSelection -counts 3 -B J48 -B OneR")
