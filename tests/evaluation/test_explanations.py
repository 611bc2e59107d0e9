"""Permutation importance and learning curves."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut
from support import plane

import pukeko
from pukeko.functions import LinearRegression as OwnRegression

pytestmark = pytest.mark.filterwarnings("ignore::pukeko.PukekoWarning")


def importances(model, X, y, *weights, **options):
    model = pukeko.from_weka(model) if isinstance(model, str) else model
    result = pukeko.cross_validate(model, X, y, *weights, importance=True, **options)
    return result.importances["importance"]


@pytest.mark.parametrize("model", [OwnRegression(), LinearRegression()], ids=["own", "foreign"])
def test_the_loss_is_what_theory_says(model):
    """Shuffling a column of slope b adds 2·b²·variance to the squared error."""
    X, y = plane(2000, 3, noise=0)
    expected = 2 * np.arange(1, 4) ** 2 * X.var(axis=0)
    found = importances(model, X, y)
    assert found.index.tolist() == ["x2", "x1", "x0"]
    np.testing.assert_allclose(found.sort_index(), np.sqrt(expected), rtol=0.03)
    by_r2 = importances(model, X, y, measure="r2").sort_index()
    np.testing.assert_allclose(by_r2, expected / y.var(), rtol=0.06)


def test_no_model_is_trained_again_and_no_figure_changes(monkeypatch):
    X, y = plane()
    plain, fits, fit = pukeko.cross_validate(OwnRegression(), X, y), [], OwnRegression._fit
    monkeypatch.setattr(OwnRegression, "_fit", lambda *given: fits.append(fit(*given)))
    result = pukeko.cross_validate(OwnRegression(), X, y, importance=True)
    assert len(fits) == 10 and plain.importances is None
    assert plain.to_dict().items() <= result.to_dict().items()


def test_a_column_that_is_only_memorised_does_not_matter():
    X, _ = plane(400, 2)
    y = (X[:, 0] > 0) ^ (np.arange(400) % 5 == 0)
    found = importances("RandomTree", X, y)
    assert found["x0"] > 0.1 and abs(found["x1"]) < 0.04


def test_weights_decide_which_rows_count():
    X, _ = plane(400, 2)
    is_first = np.arange(400) < 200
    y = np.where(is_first, X[:, 0], X[:, 1])
    X[~is_first, 0] *= 1000  # cells that must not be handed to the rows that count
    found = importances(OwnRegression(), X, y, is_first * np.resize([1.0, 3.0], 400))
    assert found["x0"] == pytest.approx(2**0.5, rel=0.15) and abs(found["x1"]) < 1e-6


def test_a_fold_of_one_row_or_of_one_group_still_shows_what_matters():
    X, y = plane(30, 1, noise=0)
    assert importances(OwnRegression(), X, y, folds=LeaveOneOut())["x0"] > 0.5
    groups = np.repeat(np.arange(10), 3)
    assert importances(OwnRegression(), X[groups], y[groups], groups=groups)["x0"] > 0.5


def test_in_time_a_cell_stays_within_its_stretch():
    X = pd.DataFrame({"day": np.arange(1100.0)})
    found = importances(OwnRegression(), X, X["day"], time="day")
    assert found["day"] == pytest.approx(100 / 6**0.5, rel=0.1)


def test_text_counts_if_it_is_read():
    y = np.random.default_rng(0).choice(["good", "bad"], 120)
    X = pd.DataFrame({"note": [f"visit {i} was {own}" for i, own in enumerate(y)], "x": range(120)})
    assert importances("FilteredClassifier -F StringToWordVector", X, y)["note"] > 0.4
    assert importances("J48", X, y)["note"] == 0


def test_sparse_data_gives_what_dense_data_does():
    X, y = plane(150, 4)
    X[X < 0.5] = 0
    dense, thin = (importances(LinearRegression(), own, y) for own in (X, sparse.csr_matrix(X)))
    pd.testing.assert_series_equal(dense, thin, atol=1e-4)
    assert importances("SMO", sparse.csr_matrix(X), X[:, 2] > 0).index[0] == "x2"


def test_every_method_has_them(command, tmp_path):
    model = tmp_path / "m.pukeko"
    command("train", "sample:iris", "-m", "J48", "-o", model)
    for flags in (["J48"], ["J48", "--split", 50], ["J48", "--test", "sample:iris"], [model]):
        words = ["evaluate", "sample:iris", "--importance", "--measure", "kappa", "-m", *flags]
        found = json.loads(command(*words, "--json"))
        assert found["measure"] == "kappa" and found["importances"][0]["column"].startswith("petal")
    assert "=== Column Importance ===" in command(*words)
    assert "training rows" in command(*words, "--learning-curve", fails=True)


def test_the_decision_is_what_is_measured():
    X, y = plane(n_columns=1)
    assert importances("Logistic", X, y > 3)["x0"] > 0.2
    assert importances("Logistic", X, y > 3, threshold=0, positive=True)["x0"] == 0


def test_a_learning_curve_ends_at_the_result():
    wine = pukeko.sample("wine")
    result = pukeko.cross_validate(pukeko.from_weka("REPTree"), wine.X, wine.y, learning_curve=True)
    curve = result.learning_curve
    assert curve["test"].iloc[-1] == result.accuracy > curve["test"].iloc[0]
    assert curve["rows"].is_monotonic_increasing and curve["rows"].iloc[-1] == 160
    assert (curve["training"] > curve["test"]).all()


def test_a_smaller_share_is_the_latest_rows_or_whole_groups():
    X, mean = pd.DataFrame({"day": np.arange(200.0)}), pukeko.from_weka("ZeroR", "regression")
    options = {"percentage": 50, "learning_curve": True, "measure": "mae"}
    curve = pukeko.evaluate_split(mean, X, X["day"], time="day", **options).learning_curve
    assert curve.loc[0.1, "test"] == pytest.approx(149.5 - 94.5)
    groups = np.arange(200) // 25
    curve = pukeko.evaluate_split(mean, X, X["day"], groups=groups, **options).learning_curve
    assert (curve["rows"] % 25 == 0).all() and curve["rows"].nunique() == 4


def test_a_share_too_small_for_the_learner_is_left_out():
    hikes, model = pukeko.sample("hikes"), pukeko.from_weka("Stacking -B J48")
    result = pukeko.cross_validate(model, hikes.X, hikes.y, folds=2, learning_curve=True)
    assert result.learning_curve.index.tolist() == [0.4, 0.6, 0.8, 1.0]


def test_the_report_has_importances_unasked_and_draws_what_suits(command, tmp_path):
    page = tmp_path / "r.html"
    command("evaluate", "sample:hikes", "-m", "SMO", "--learning-curve", "--report", page)
    titles = ["Lift", "Thresholds", "Cost curve", "Calibration", "Column importance", "Learning"]
    assert all(f'alt="{title}' in page.read_text() for title in titles)
    assert "give it -M" in page.read_text()
    command("evaluate", "sample:digits", "-m", "ZeroR", "--report", page)
    assert "add --importance" in page.read_text() and 'alt="Lift' not in page.read_text()
