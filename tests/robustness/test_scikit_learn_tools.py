"""pukeko's learners inside scikit-learn's tools, with labels as text and frames of both kinds."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.pipeline import make_pipeline
from support import table_for

import pukeko
from pukeko.filters import NominalToBinary, ReplaceMissingValues
from pukeko.functions import SMO
from pukeko.meta import AdaBoostM1, CostSensitiveClassifier


@pytest.fixture(params=[pd, pl], ids=["pandas", "polars"])
def rows(request):
    X, y = table_for(SMO, 150)
    cells = {name: [None if pd.isna(cell) else cell for cell in X[name]] for name in X}
    return request.param.DataFrame(cells), request.param.Series(y.tolist())


@pytest.fixture(params=["SMO -C 10", "J48", "LogitBoost", "RandomForest -I 10"])
def model(request):
    return pukeko.from_weka(request.param)


def test_pipelines(rows, model):
    for last in model, LogisticRegression():
        assert (
            make_pipeline(ReplaceMissingValues(), NominalToBinary(), last).fit(*rows).score(*rows)
            > 0.8
        )


def test_a_search_reaches_a_default_member_in_other_processes(rows):
    grid = {"n_estimators": [1, 10], "estimator": [SMO()], "estimator__C": [1e-4, 10]}
    search = GridSearchCV(AdaBoostM1(), grid, cv=3, n_jobs=2, error_score="raise").fit(*rows)
    assert search.best_params_["estimator__C"] == 10
    assert set(search.predict(rows[0])) == {"low", "mid", "high"}


def test_calibration(rows, model):
    calibrated = CalibratedClassifierCV(model, cv=3).fit(*rows)
    assert calibrated.classes_.tolist() == ["high", "low", "mid"] and calibrated.score(*rows) > 0.75


def test_held_out_labels_and_probabilities(rows, model):
    labels = cross_val_predict(model, *rows, cv=3)
    shares = cross_val_predict(model, *rows, cv=3, method="predict_proba")
    for predicted in labels, np.array(["high", "low", "mid"])[shares.argmax(axis=1)]:
        assert (predicted == np.asarray(rows[1])).mean() > 0.7


def test_importance_finds_the_columns_that_matter(rows, model):
    found = permutation_importance(model.fit(*rows), *rows, n_repeats=2, random_state=0)
    assert {rows[0].columns[j] for j in found.importances_mean.argsort()[2:]} == {"size", "sky"}


def test_costs_by_label_are_refused_where_a_tool_has_recoded_the_labels(rows):
    model = CostSensitiveClassifier(SMO(), cost={"low": {"high": 5}})
    with pytest.raises(pukeko.OptionError, match="'low'"):
        cross_val_predict(model, *rows, cv=3, method="predict_proba")
