import sqlite3

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression, Ridge
from support import plane

import pukeko
from pukeko.core.data.encoding import encode
from pukeko.experiment import comparing
from pukeko.experiment.fingerprints import learner_digests
from pukeko.meta import BaggingRegressor

SMALL = {"folds": 3, "runs": 2}


@pytest.fixture
def fits(monkeypatch):
    """The learners that are fitted, one for each fold."""
    seen, original = [], comparing.fit_and_predict

    def counted(learner, *tables):
        seen.append(learner)
        return original(learner, *tables)

    monkeypatch.setattr(comparing, "fit_and_predict", counted)
    return seen


def test_it_matches_wekas_experimenter():
    """The figures and marks are those of Weka 3.9.7's PairedCorrectedTTester."""
    models = ["J48", "OneR", "NaiveBayes", "AdaBoostM1"]
    found = pukeko.compare(models, ["sample:iris", "sample:wine"])
    means, deviations = (100 * found.summary[["mean", "std"]]).round(2).T.to_numpy().tolist()
    assert means == [94.73, 92.53, 95.53, 95.40, 93.20, 78.21, 97.46, 89.37]
    assert deviations == [5.30, 5.47, 5.02, 5.74, 5.90, 8.29, 3.70, 7.54]
    assert found.tally.to_numpy().tolist() == [[0, 1, 1], [0, 2, 0], [0, 2, 0]]


def test_less_error_or_cost_wins():
    numbers = pukeko.compare(["ZeroR", "LinearRegression"], "sample:diabetes", **SMALL)
    costs = pukeko.compare(["ZeroR", "J48"], "sample:iris", cost={}, baseline="trees.J48", **SMALL)
    assert numbers.summary[["measure", "verdict"]].iloc[1].tolist() == ["rmse", "win"]
    assert costs.summary[["measure", "verdict"]].iloc[0].tolist() == ["cost", "loss"]


def test_a_failure_ends_nothing_else():
    models = {"zero": "ZeroR", "needs all values": LogisticRegression(), "pair": "VotedPerceptron"}
    with pytest.warns(pukeko.FitWarning, match="failed on"):
        found = pukeko.compare(models, ["sample:hikes", "sample:diabetes"], **SMALL)
    assert (found.summary["verdict"] == "failed").tolist() == [0, 1, 0, 0, 1, 1]
    assert "failed" in str(found)


def test_a_rerun_does_only_what_is_missing(tmp_path, fits):
    path = tmp_path / "results.db"
    pukeko.compare(["J48"], "sample:iris", folds=3, runs=1, results=path)
    resumed = pukeko.compare(["J48", "OneR"], "sample:iris", results=path, **SMALL)
    assert len(fits) == len(pukeko.read_results(path)) == 12
    fresh = pukeko.compare(["J48", "OneR"], "sample:iris", **SMALL)
    pd.testing.assert_frame_equal(resumed.summary, fresh.summary)


def test_changed_data_options_and_cost_files_are_noticed(tmp_path, fits):
    iris, costs = pukeko.sample("iris"), tmp_path / "costs.txt"

    def run(scheme):
        fits.clear()
        pukeko.compare(
            {"m": f"MetaCost -C {costs} {scheme}"}, iris, results=tmp_path / "r", **SMALL
        )
        return len(fits)

    costs.write_text("[0 1 1; 1 0 1; 1 1 0]")
    assert (run(""), run("-I 10")) == (6, 0)
    with pytest.warns(pukeko.DataWarning, match="for other data, options"):
        assert run("-I 2") == 6
        costs.write_text("[0 1 1; 1 0 1; 9 1 0]")
        assert run("-I 2") == 6
        iris.X.iloc[0, 0] += 0.1
        assert run("-I 2") == 6


def test_other_files_are_not_taken_for_results(tmp_path):
    (tmp_path / "notes").write_text("Do not lose this. " * 9)
    pukeko.compare("ZeroR", "sample:iris", results=tmp_path / "newer", **SMALL)
    sqlite3.connect(tmp_path / "newer").execute("PRAGMA user_version = 2").connection.close()
    for name, message in {"notes": "no results file", "newer": "newer pukeko"}.items():
        with pytest.raises(pukeko.FileError, match=message):
            pukeko.compare("ZeroR", "sample:iris", results=tmp_path / name, **SMALL)
    assert (tmp_path / "notes").read_text() == "Do not lose this. " * 9


def test_the_squared_error_is_bias_and_variance():
    X, y = plane(400)
    figures = pukeko.bias_variance(["ZeroR", "RandomTree", "LinearRegression"], X, y).figures
    np.testing.assert_allclose(figures["bias"] + figures["variance"], figures["error"])
    assert (figures["bias"].idxmax(), figures["variance"].idxmax()) == ("ZeroR", "RandomTree")
    assert figures.loc["ZeroR", "variance"] == pytest.approx(y.var() / 50 / 2, rel=0.5)


def test_the_decomposition_of_classes_is_wekas():
    text = pukeko.run_weka("BVDecompose -t sample:breast_cancer -W J48")
    assert (
        " ".join(text.split()[-12:])
        == "Error : 0.0931 Sigma^2 : 0 Bias^2 : 0.0375 Variance : 0.0545"
    )


def test_a_digest_follows_class_names_and_parameters(monkeypatch):
    def digest(**options):
        return learner_digests(BaggingRegressor(Ridge(**options)), encode([[0.0]]))[0]

    before = digest()
    monkeypatch.setattr(BaggingRegressor, "__module__", "pukeko.elsewhere")
    assert digest() == before != digest(alpha=2.0)
