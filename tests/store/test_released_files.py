"""Files that earlier versions wrote. They are never changed, so every later version reads them."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sklearn
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from support import FILTERS, LEARNERS, editing, outputs

import pukeko
from pukeko import filters, functions, meta, simple, trees
from pukeko.core.model.estimator import Estimator

HERE = Path(__file__).parent
MODELS = sorted(HERE.glob("format_*/**/*.pukeko"))
NOT_ALWAYS_THERE = ("coef_", "feature_names_in_", "feature_importances_")


@pytest.mark.parametrize("path", MODELS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_it_predicts_as_it_did(path):
    model = pukeko.load(path, trusted=["numpy.dtype"])  # which scikit-learn's imputer holds
    data = pukeko.read(path.with_name("rows.arff"))
    got = outputs(model, pd.concat([data.X, data.y], axis="columns"))
    assert_allclose(got, np.loadtxt(path.with_suffix(".txt")).reshape(got.shape), 1e-8, 1e-10)
    for name in dir(model) if isinstance(model, Estimator) else ():
        if name.endswith("_") and not name.startswith("_") and name not in NOT_ALWAYS_THERE:
            getattr(model, name)
    assert not hasattr(model, "describe") or model.describe()


def test_every_class_has_one():
    missing = {kind.__name__ for kind in LEARNERS + FILTERS} - {path.stem for path in MODELS}
    assert not missing, "Run tools/regenerate.py."


def test_a_comparison_goes_on_from_its_stored_results(tmp_path):
    path = tmp_path / "results.db"
    path.write_bytes((HERE / "format_1" / "results.sqlite").read_bytes())
    stored = pukeko.read_results(path)
    again = pukeko.compare(["ZeroR", "J48"], ["sample:hikes"], folds=3, runs=2, results=path)
    assert len(stored) == 12 and sorted(again.scores["seconds"]) == sorted(stored["seconds"])


def test_so_does_one_of_meta_learners_and_foreign_estimators(tmp_path):
    members = [("tree", trees.J48()), ("svm", functions.SMO(kernel=functions.RBFKernel(gamma=0.5)))]
    models = {
        "boosted": "AdaBoostM1 -I 3 -W J48 -- -M 3",
        "voted": r'Vote -B J48 -B "SMO -K \"RBFKernel -G 1\""',
        "costs": 'CostSensitiveClassifier -cost-matrix "[0 1 1; 1 0 1; 5 1 0]" -W NaiveBayes',
        "stacked": meta.StackingClassifier(
            members,
            final_estimator=functions.Logistic(ridge=1.0),
            cv=KFold(3, shuffle=True, random_state=0),
        ),
        "by name": meta.FilteredClassifier(
            simple.IBkClassifier(), filter=filters.Remove(["sepal width (cm)"])
        ),
    }
    if sklearn.__version__ == "1.9.1":  # to another version of theirs, these are other learners
        models |= {
            "foreign": LogisticRegression(max_iter=500),
            "bagged foreign": meta.BaggingClassifier(RidgeClassifier(alpha=2.0), n_estimators=2),
            "piped": make_pipeline(filters.Normalize(), functions.SMO(C=2.0)),
        }
    path = tmp_path / "results.db"
    path.write_bytes((HERE / "format_1" / "variants" / "results.sqlite").read_bytes())
    stored = pukeko.read_results(path)
    again = pukeko.compare(models, ["sample:iris"], folds=3, runs=1, results=path)
    assert sorted(again.scores["seconds"]) == sorted(
        stored["seconds"][stored["model"].isin(models)]
    )


def test_stored_averages_keep_their_values_under_their_own_names(tmp_path):
    path, original = tmp_path / "results.db", (HERE / "format_1" / "results.sqlite").read_bytes()
    path.write_bytes(original)
    before = pukeko.read_results(path)
    assert "recall" not in before
    assert_allclose(before["weighted_recall"], before["accuracy"])

    setting = {"models": ["ZeroR", "J48"], "datasets": "sample:hikes", "folds": 3, "runs": 2}
    pukeko.compare(**setting, measure="weighted_precision", results=path)
    assert path.read_bytes() == original
    resumed = pukeko.compare(**setting, measure="recall", results=path)
    fresh = pukeko.compare(**setting, measure="recall")
    pd.testing.assert_frame_equal(resumed.summary, fresh.summary)
    pd.testing.assert_frame_equal(pukeko.read_results(path)[before.columns], before)


def test_a_booster_that_asked_for_more_rounds_than_the_limit_opens(tmp_path):
    with editing(HERE / "format_1" / "AdaBoostM1.pukeko", tmp_path / "model") as (manifest, _):
        manifest["objects"][-1]["fields"]["n_estimators"] = 10**9
    assert pukeko.load(tmp_path / "model").n_estimators == 10**6


@pytest.mark.filterwarnings("ignore::pukeko.DataWarning")
def test_a_model_reads_a_sheet_as_it_did():
    """The sheet has ids, quotes, spellings, per cent and dates, which training now reads anew."""
    folder = HERE / "format_1" / "sheets"
    said = pd.concat(pukeko.predict_file(pukeko.load(folder / "model.bin"), folder / "new.csv"))
    assert_allclose(said, pd.read_csv(folder / "predicted.csv"))


def test_a_member_gets_the_parameters_that_its_version_lacked(tmp_path):
    iris = pukeko.sample("iris")
    member = LogisticRegression(max_iter=500).fit(iris.X, iris.y)
    expected = member.get_params()
    del member.warm_start
    pukeko.save(make_pipeline(member), tmp_path / "m.pukeko")
    assert pukeko.load(tmp_path / "m.pukeko")[0].get_params() == expected
