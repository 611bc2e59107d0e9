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
    sqlite3.connect(tmp_path / "newer").execute("PRAGMA user_version = 3").connection.close()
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


def dataset(tmp_path, y):
    x = pd.factorize(pd.Series(y), sort=True)[0] + np.random.default_rng(0).normal(size=len(y))
    pd.DataFrame({"x": x, "y": y}).to_csv(tmp_path / "data.csv", index=False)
    return pukeko.read(tmp_path / "data.csv")


@pytest.mark.parametrize(
    ("measure", "positive", "mean", "title"),
    [
        ("recall", None, 0, "recall of 'yes'"),
        ("precision", None, 0, "precision of 'yes'"),
        ("f_measure", None, 0, "f_measure of 'yes'"),
        ("prc_area", None, 0.1, "prc_area of 'yes'"),
        ("recall", "no", 1, "recall of 'no'"),
        ("f_measure", "no", 18 / 19, "f_measure of 'no'"),
        ("weighted_recall", None, 0.9, "weighted_recall"),
    ],
)
def test_a_measure_of_a_class_is_of_the_rarest_unless_named(
    tmp_path, measure, positive, mean, title
):
    data = dataset(tmp_path, ["yes"] * 10 + ["no"] * 90)
    found = pukeko.compare("ZeroR", data, runs=1, measure=measure, positive=positive)
    assert found.summary["mean"].tolist() == pytest.approx([mean])
    assert f"(classification, {title})" in str(found)


def test_the_positive_class_is_one_of_the_classes(tmp_path):
    data = dataset(tmp_path, [0, 1] * 10)
    assert pukeko.compare("ZeroR", data, **SMALL).summary["positive"][0] == "1"
    for named in (0, "0"):
        assert pukeko.compare("ZeroR", data, positive=named, **SMALL).summary["positive"][0] == "0"
    with pytest.raises(pukeko.OptionError, match="no class 'yes'"):
        pukeko.compare("ZeroR", data, positive="yes")


@pytest.mark.parametrize(
    ("models", "options", "title"),
    [
        (["ZeroR", "LinearRegression"], {"measure": "rmse"}, "regression, rmse"),
        (["ZeroR", "LinearRegression"], {}, "regression, rmse"),
        (["ZeroR", "IBk"], {"measure": "mae"}, "regression, mae"),
        (["ZeroR", "IBk"], {"measure": "correlation"}, "regression, correlation"),
        (["ZeroR", "IBk"], {}, "classification, accuracy"),
        (["ZeroR", "J48"], {"measure": "rmse"}, "classification, rmse of probabilities"),
        (["ZeroR"], {"measure": "mae", "task": "classification"}, "classification, mae of"),
    ],
)
def test_the_measure_and_the_learners_settle_the_task(tmp_path, models, options, title):
    found = pukeko.compare(models, dataset(tmp_path, [1, 2, 3, 4, 5] * 12), **SMALL, **options)
    assert title in str(found) and "failed" not in str(found)
    if title == "regression, rmse":
        assert found.summary["mean"][0] == pytest.approx(2**0.5, rel=0.1)


def test_too_many_folds_are_refused_before_any_fit(fits):
    with pytest.raises(pukeko.DataError, match="iris: 160 folds cannot be cut from 150"):
        pukeko.compare("ZeroR", ["sample:wine", "sample:iris"], folds=160)
    assert not fits


def test_a_stored_fold_is_computed_again_only_if_it_lacks_the_measure(tmp_path, fits):
    def n_fits(**options):
        fits.clear()
        stored = pukeko.compare("ZeroR", "sample:wine", results=tmp_path / "r", **SMALL, **options)
        count = len(fits)
        fresh = pukeko.compare("ZeroR", "sample:wine", **SMALL, **options)
        pd.testing.assert_frame_equal(stored.summary, fresh.summary)
        return count

    assert n_fits() == 6
    assert n_fits(measure="recall") == n_fits(measure="weighted_precision") == 0  # undefined
    assert n_fits(measure="recall", positive="class_1") == 6
    assert n_fits(measure="recall") == 0
    assert pukeko.read_results(tmp_path / "r")["recall"].tolist() == [1] * 6


@pytest.mark.parametrize(("data", "measure"), [("iris", "correlation"), ("diabetes", "recall")])
def test_a_measure_that_the_target_cannot_have_is_refused(data, measure):
    with pytest.raises(pukeko.OptionError, match=f"no measure '{measure}' for"):
        pukeko.compare("ZeroR", f"sample:{data}", measure=measure)


def test_nothing_ties_with_a_baseline_that_failed():
    with pytest.warns(pukeko.FitWarning, match="failed on"):
        found = pukeko.compare(["J48", "ZeroR"], "sample:diabetes", **SMALL)
    assert found.summary["verdict"].tolist() == ["failed", "untested"]
    assert not found.tally.to_numpy().any()


def test_splits_pairs_and_ranking_match_wekas_experimenter():
    models = ["J48", "OneR", "NaiveBayes", "ZeroR"]
    found = pukeko.compare(models, ["sample:iris", "sample:wine"], split=66)
    means = (100 * found.summary["mean"]).round(2).tolist()
    assert means == [94.90, 94.71, 96.27, 33.33, 90.76, 75.97, 96.71, 39.87]
    assert found.pairs.to_numpy().tolist() == [[0, 1, 0, 2], [0, 0, 0, 2], [1, 1, 0, 2], [0] * 4]
    assert found.ranking["lead"].to_dict() == {"NaiveBayes": 4, "J48": 2, "OneR": 0, "ZeroR": -6}
    assert found.ranking.index[0] == "NaiveBayes"


def test_a_stored_split_serves_only_its_own_percentage(tmp_path, fits):
    def run(split):
        return pukeko.compare("ZeroR", "sample:iris", split=split, runs=2, results=tmp_path / "r")

    run(50), run(50)
    assert len(fits) == 2
    with pytest.warns(pukeko.DataWarning, match="other data"):
        assert run(80).scores["n_train"].tolist() == [120, 120]


@pytest.mark.parametrize(
    ("format", "line"),
    [
        ("csv", "'=a_b|<c>%,0,0,0"),
        ("markdown", r"| =a\_b\|\<c\>% | 0 | 0 | 0 |"),
        ("latex", r"=a\_b\textbar{}\textless{}c\textgreater{}\% & 0 & 0 & 0 \\"),
    ],
)
def test_a_name_stays_text_in_each_format(format, line):
    found = pukeko.compare({"=a_b|<c>%": "ZeroR"}, "sample:iris", **SMALL)
    assert line in found.table("ranking", format).splitlines()


def test_the_command_prints_the_table_asked_for(command):
    words = ["compare", "sample:iris", "-m", "ZeroR", "-m", "OneR", "--split", "50"]
    printed = command(*words, "--show", "pairs", "--format", "csv")
    assert printed.splitlines() == ["model,ZeroR,OneR", "ZeroR,0,0", "OneR,1,0"]
    assert "exclude each other" in command(*words, "--folds", "3", fails=True)
