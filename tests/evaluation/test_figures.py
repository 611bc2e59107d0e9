import json

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.tree import DecisionTreeClassifier
from support import blobs, plane

import pukeko
from pukeko.functions import Logistic, SMOreg
from pukeko.simple import ZeroRClassifier, ZeroRRegressor


def test_class_figures_match_scikit_learn():
    X, y = blobs(n_classes=3)
    w = np.random.default_rng(0).uniform(0.5, 2, len(y))
    result = pukeko.cross_validate(Logistic(), X, y, w)
    said, scores, own = result.predictions, result.probabilities[:, 1], result.by_class.loc[1]
    pairs = [
        (result.accuracy, metrics.accuracy_score, y, said),
        (result.kappa, metrics.cohen_kappa_score, y, said),
        (result.confusion.to_numpy(), metrics.confusion_matrix, y, said),
        (own.f_measure, metrics.f1_score, y == 1, said == 1),
        (own.mcc, metrics.matthews_corrcoef, y == 1, said == 1),
        (own.roc_area, metrics.roc_auc_score, y == 1, scores),
        (own.prc_area, metrics.average_precision_score, y == 1, scores),
        (result.rmse**2, metrics.mean_squared_error, np.eye(3)[y], result.probabilities),
    ]
    for ours, measure, truth, predicted in pairs:
        assert ours == pytest.approx(measure(truth, predicted, sample_weight=w)), measure.__name__


def test_number_figures():
    X, y = plane()
    result = pukeko.cross_validate(SMOreg(), X, y)
    assert result.mae == pytest.approx(np.abs(result.predictions - y).mean())
    assert result.correlation == pytest.approx(np.corrcoef(result.predictions, y)[0, 1])
    assert pukeko.cross_validate(ZeroRRegressor(), X, y).relative_absolute_error == pytest.approx(1)


def test_rows_without_a_target_are_predicted_but_not_counted():
    y = pd.Categorical(["a", "b", None] * 10, categories=["b", "a", "unused"])
    result = pukeko.cross_validate(ZeroRClassifier(), np.zeros((30, 1)), y)
    assert (result.total, result.ignored, result.probabilities.shape) == (20, 10, (30, 3))
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["classes"][0] == "b"


def test_a_split_equals_a_test_set_of_the_same_rows():
    X, y = blobs()
    split = pukeko.evaluate_split(Logistic(), X, y, percentage=75, shuffle=False)
    test = pukeko.evaluate_test(Logistic(), X[:150], y[:150], X[150:], y[150:])
    assert split.rows.tolist() == list(range(150, 200)) and split.rmse == test.rmse


def test_the_report_gives_the_weka_line_only_for_our_own_learners():
    X, y = blobs()
    assert "Logistic -x 5 -s 3 -R 1" in str(
        pukeko.cross_validate(Logistic(ridge=1), X, y, None, 5, 3)
    )
    assert "Weka:" not in str(pukeko.cross_validate(DecisionTreeClassifier(), X, y))
